import type { LiveStep } from './live/signals.js';

/** Decoded pixels: RGBA, row by row. */
export interface Frame {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

export const ACTION_TYPES = [
  'click',
  'type',
  'select',
  'scroll',
  'key',
  'hover',
  'drag',
  'navigate',
  'back',
  'wait',
  'upload',
  'look',
  'other',
] as const;
export type ActionType = (typeof ACTION_TYPES)[number];

/** What the agent did. Give a point, words for the element, or both. */
export interface Action {
  type: ActionType;
  /** Pixels of the before picture; in `watch` and `watchPage`, CSS pixels of the viewport. */
  x?: number;
  y?: number;
  /** `[x, y, width, height]`, in the same units. */
  box?: readonly [number, number, number, number];
  /** Words for the element that the agent meant. */
  target?: string;
  text?: string;
  key?: string;
  direction?: string;
  url?: string;
}

export const OUTCOMES = ['success', 'no-op', 'wrong-target', 'page-error', 'timeout'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A place that changed, in pixels of the after picture. */
export interface Region extends Rect {
  weight: number;
}

/** The paper's alpha (`weights`) and M (`magnitude`), row by row, on a grid stretched over the after picture. */
export interface Attention {
  rows: number;
  cols: number;
  weights: number[];
  magnitude: number[];
}

export interface Evidence {
  source: string;
  detail: string;
}

/** What the action did to the page's words. Every text is cut to one short line. */
export interface Changes {
  /** Text that came, also briefly; the most telling first. */
  added: string[];
  removed: string[];
  /** The new address, without its query. */
  url?: string;
  /** The control that took the action, with its row or group. */
  hit?: string;
}

export interface Verdict {
  /** `success >= threshold`. */
  ok: boolean;
  /** The calibrated probability that the action worked. */
  success: number;
  /** From -1 to 1. */
  progress: number;
  /** `'success'` exactly when `ok`. */
  outcome: Outcome;
  outcomes: Record<Outcome, number>;
  /** When false, do not act on this verdict without another look. */
  sure: boolean;
  /** One sentence for a person or a language model. */
  reason: string;
  changes: Changes;
  /** What changed, strongest first. */
  regions: Region[];
  attention: Attention;
  /** What decided. */
  evidence: Evidence[];
}

export type Backend = 'webgpu' | 'wasm';

/** What a live page says of its controls, in pixels of the before picture. */
export interface PageControls {
  /** The one that took the action, and whether only its look tells what it is. */
  hit: Rect;
  needsLook: boolean;
  others: Rect[];
}

export interface Step<Picture> {
  before: Picture;
  after: Picture;
  /** An object, or a string such as `CLICK(412, 88)` or `click the Save button`. */
  action: Action | string;
  task?: string;
  /** For watchers. Its shape may change. */
  controls?: PageControls;
}

export interface Critic<Picture = Frame | Uint8Array> {
  /** What really runs. */
  readonly backend: Backend;
  /** The least `success` that counts as `ok`. */
  readonly threshold: number;
  score(step: Step<Picture>, options?: { signal?: AbortSignal }): Promise<Verdict>;
  /** For watchers: judges the frames' verdict together with what the browser reported. Its argument may change. */
  weigh?(step: LiveStep, options?: { signal?: AbortSignal }): Promise<Verdict>;
  close(): Promise<void>;
}

export interface LoadProgress {
  stage: 'download' | 'compile' | 'ready';
  /** Bytes of the model so far. */
  loaded: number;
  total: number;
}

export interface LoadOptions {
  /** `'siglip'`, or a model folder: a path in Node, a URL in a browser. The small shipped critic by default. */
  model?: string | URL;
  /** `auto` takes WebGPU on a hardware adapter and WASM otherwise. `webgpu` never falls back. */
  backend?: Backend | 'auto';
  /** 0.5 by default. */
  threshold?: number;
  threads?: number;
  signal?: AbortSignal;
  onProgress?: (progress: LoadProgress) => void;
}
