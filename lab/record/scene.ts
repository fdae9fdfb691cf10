import type { ActionType, Outcome, Rect } from '../../src/core/types.js';

export type Role = 'link' | 'button' | 'tab' | 'option' | 'checkbox' | 'radio' | 'field' | 'select' | 'slider' | 'text';

/** Something on the page that an agent could aim at. */
export interface Target {
  role: Role;
  /** Its label, or for an icon its accessible name. */
  name: string;
  /** Whether the name is written on the screen. */
  written: boolean;
  box: Rect;
  /** The heading or row that it belongs to. */
  context: string;
  /** A field's input type. */
  input?: string;
  /** The options that a select does not have chosen. */
  options?: string[];
}

/** What was done, in CSS pixels. */
export interface Move {
  type: ActionType;
  x?: number;
  y?: number;
  target?: Target;
  text?: string;
  /** Typing that also presses Enter. */
  submits?: boolean;
  key?: string;
  direction?: 'up' | 'down';
  url?: string;
}

/** One pair of frames and its exact outcome. */
export interface Take {
  before: string;
  after: string;
  outcome: Outcome;
  /** `real` when the app did it all by itself; otherwise what was injected. */
  cause: string;
  /** Where the DOM changed because of the action. */
  effect: Rect[];
  /** Where distractors and agents' marks lie. */
  noise: Rect[];
  tags: string[];
  /** Replaces the scene's move, when the frames show another action. */
  move?: Move;
}

/** One action on one page, filmed as it really went and with injected faults. */
export interface FilmedMove {
  move: Move;
  /** Other targets close by, which an agent might have meant. */
  neighbours: Target[];
  takes: Take[];
}

export interface Episode {
  app: string;
  /** English if absent. */
  language?: string;
  /** The viewport, in CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
  scenes: FilmedMove[];
}
