export type { Expectation } from '../core/watch/expectation.js';
export type { Finding } from '../core/watch/fuse.js';
export type { StepResult, Validator } from '../core/watch/watcher.js';
export { watchBrowser, type BrowserAction, type BrowserOptions, type BrowserWatcher } from './cdp/watch-browser.js';
