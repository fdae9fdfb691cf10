import { Director } from './director.js';
import { find } from './dom.js';
import { loadChosenCritic } from './model-switch.js';
import { acceptOwnPictures } from './own-pictures.js';
import { acceptOwnRuns } from './own-runs/own-runs.js';
import { offerRace } from './race/race.js';
import { openShop } from './shop/shop.js';
import { createStage } from './stage.js';
import { showFailure } from './verdict-card.js';

const BACKEND_NAMES = { webgpu: 'WebGPU', wasm: 'WebAssembly' };

const shop = openShop(find('#shop'));
const director = new Director(shop);
const badge = find('#backend');

const loading = loadChosenCritic();
acceptOwnPictures(loading);
acceptOwnRuns(loading);
offerRace(loading, () => director.pause());

try {
  const critic = await loading;
  const play = await createStage(critic, shop);
  badge.dataset.backend = critic.backend;
  badge.textContent = `Live on ${BACKEND_NAMES[critic.backend]}`;
  director.begin(play);
} catch (error) {
  badge.textContent = 'The model did not load';
  showFailure(error);
}
