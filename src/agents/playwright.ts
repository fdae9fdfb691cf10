export type { Expectation } from '../core/watch/expectation.js';
export type { Finding } from '../core/watch/fuse.js';
export type { StepResult, Validator } from '../core/watch/watcher.js';
export { rehearse, type Rehearsal } from './playwright/rehearse.js';
export { watchPage, type PageAction, type PageOptions, type PageWatcher } from './playwright/watch-page.js';
