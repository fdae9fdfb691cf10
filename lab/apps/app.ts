import type { Page } from 'playwright-core';

/** Apps are split whole, so that figures come from sites the model never saw. */
export type Split = 'train' | 'validation' | 'test';

export interface RunningApp {
  /** Such as `http://127.0.0.1:4100`. */
  origin: string;
  /** Paths at which an episode may begin. */
  entries: string[];
  stop(): Promise<void>;
}

/** A real web app, installed from a package registry. */
export interface App {
  name: string;
  split: Split;
  kind: 'shop' | 'mail' | 'editor' | 'dashboard' | 'forms' | 'documentation' | 'gallery' | 'wiki' | 'tool';
  /** Package, version and licence, for the model card. */
  credit: string;
  /** Those that it takes from the browser, beside English. */
  languages?: string[];
  /** Fills the app's own empty folder. Called once; the caller remembers that it finished. */
  install(folder: string): Promise<void>;
  /** Serves the app on loopback with freshly seeded data, and resolves once it answers. */
  start(folder: string): Promise<RunningApp>;
  signIn?(page: Page, origin: string): Promise<void>;
}
