export { CriticError, type CriticErrorCode } from '../core/errors.js';
export type {
  Action,
  ActionType,
  Attention,
  Backend,
  Changes,
  Critic,
  Evidence,
  Frame,
  LoadProgress,
  Outcome,
  Region,
  Step,
  Verdict,
} from '../core/types.js';
export type { Expectation } from '../core/watch/expectation.js';
export type { Finding } from '../core/watch/fuse.js';
export type { StepResult, Validator, Watcher } from '../core/watch/watcher.js';
export type { Camera } from './cameras/camera.js';
export { domCamera } from './cameras/dom-camera.js';
export { shareTab } from './cameras/share-tab.js';
export { loadCritic, type BrowserLoadOptions as LoadOptions } from './load-critic.js';
export { createOverlay, type Overlay } from './overlay/overlay.js';
export { watch, type PageWatchOptions as WatchOptions } from './watch.js';
export type { Picture } from './worker/parcel.js';
