import { Director } from './director.js';
import { offerLanguages } from './language-switch.js';
import { ModelSwitch } from './model-switch.js';
import { acceptOwnPictures } from './own-pictures.js';
import { acceptOwnRuns } from './own-runs/own-runs.js';
import { offerRace } from './race.js';
import { createStage, openShopFrame, type Stage } from './stage.js';
import { showFailure } from './verdict-card.js';

const director = new Director();
const models = new ModelSwitch();

const loading = Promise.resolve(models.critic);
acceptOwnPictures(models.critic);
acceptOwnRuns(loading);
offerRace(models.critic, () => director.pause());

async function openStage(): Promise<void> {
  let stage: Stage | undefined = undefined;
  const frame = await openShopFrame();
  offerLanguages(frame, () => stage?.idle());
  stage = await createStage(models.critic, frame);
  await models.ready;
  director.begin(frame, stage);
}

openStage().catch(showFailure);
