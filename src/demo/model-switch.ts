import { CriticError, loadCritic, type Critic, type Picture } from '../browser/index.js';
import { find } from './dom.js';
import { showProgress } from './verdict-card.js';

/** Without a GPU, SigLIP takes seconds a verdict, and far more on a phone. */
const SIGLIP_TIMEOUT_MS = 180_000;
const HOW_TO_GET_SIGLIP =
  'This site has no usable SigLIP folder. In a clone, run "npm run viscritic -- pull siglip" and reload. ' +
  'For a built site, add "--out demo-dist/siglip".';

/** Loads the model that the address names. The switch is two links, so a choice can be shared and survives a reload. */
export async function loadChosenCritic(): Promise<Critic<Picture>> {
  const isSiglip = new URLSearchParams(location.search).get('model') === 'siglip';
  find(`#models [data-model=${isSiglip ? 'siglip' : 'small'}]`).ariaCurrent = 'true';
  if (!isSiglip) return loadCritic({ onProgress: showProgress });
  return loadCritic({ model: 'siglip', timeoutMs: SIGLIP_TIMEOUT_MS, onProgress: showProgress }).catch(
    (cause: unknown) => {
      if (!(cause instanceof CriticError && cause.code === 'bad-model')) throw cause;
      throw new CriticError('bad-model', `${HOW_TO_GET_SIGLIP} (${cause.message.split('\n')[0]})`, { cause });
    },
  );
}
