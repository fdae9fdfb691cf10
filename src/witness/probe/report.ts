import type { Rect } from '../../core/types.js';

export type Role = 'button' | 'link' | 'field' | 'select' | 'toggle' | 'file' | 'other';

export interface Control {
  /** The same element keeps its id through a step. */
  id: number;
  role: Role;
  /** Its label, text, placeholder and so on, the most telling first. */
  names: string[];
  rect: Rect;
}

/** The page as the agent saw it, just before the action. */
export interface Scene {
  /** The control at the action's point, or the one that its locator names. */
  aimed?: Control;
  /** The row or tile there, if there is no control. */
  aimedItem?: Control;
  /** The controls on screen. */
  controls: Control[];
  /** Messages that already looked like errors. */
  standingErrors: string[];
}

export interface Press {
  /** Absent when the pointer came down on something that is not a control. */
  control?: Control;
  /** The row or tile that it came down on instead. */
  item?: Control;
  /** The siblings of that control or item. */
  peers: Control[];
  /** It came down on the aimed control, or on something inside or around it. */
  isOnAim: boolean;
  /** What took it shows no text or picture of its own, as a backdrop does not. */
  isBlank: boolean;
  /** Another control lies hidden under what took it. */
  coversControl: boolean;
}

/** A field, list or toggle that the action aimed at, reached or changed. */
export interface Field extends Control {
  before: string;
  now: string;
  isSecret: boolean;
  /** Still in the page, and large enough to show its own text, unlike the hidden inputs of code editors. */
  isVisible: boolean;
  /** Keys or input events arrived here. */
  gotInput: boolean;
  isInvalid: boolean;
}

export interface Scroller {
  names: string[];
  isPage: boolean;
  /** Its share of the viewport. */
  size: number;
  moved: boolean;
  /** A modal dialog is open, and this lies outside it. */
  isBehindDialog: boolean;
}

/** Text that was not visible before the action. */
export interface Message {
  text: string;
  isGone: boolean;
  isAlert: boolean;
  isRed: boolean;
  hasErrorClass: boolean;
  isInControl: boolean;
  isOnScreen: boolean;
}

export interface PageRequest {
  url: string;
  method: string;
  /** An HTTP status once the answer has begun. */
  state: 'pending' | 'failed' | 'cancelled' | number;
}

/** What the page has done since the action began. Plain data, so it can leave the page. */
export interface Report {
  url: string;
  viewport: { width: number; height: number };
  /** A hash of the address, the text, the fields and the scroll position. */
  state: string;
  presses: Press[];
  fields: Field[];
  focus?: { control: Control; isNew: boolean };
  /** Enter was pressed, or a form submitted. */
  submitted: boolean;
  /** The browser's own message for a form that it refused to send. */
  refusal?: string;
  /** Effects that leave no mark in the page. */
  unseen: ('copy' | 'file-chooser')[];
  scrollers: Scroller[];
  messages: Message[];
  /** How many characters appeared in all: many mean a new view rather than a message. */
  newTextLength: number;
  /** What shows that the page is loading, as its text or as '' when it has none. */
  loading?: string;
  /** Elements that the action changed, and that have stayed changed. */
  changed: Rect[];
  /** Elements that the action touched, even if they are as before again. */
  affected: Rect[];
  ambient: Rect[];
  /** Where hover and focus styles may have come or gone. */
  styled: Rect[];
  /** The page's scripts or controls answered the action in some way. */
  reacted: boolean;
  /** The action may have gone into a frame, a canvas or a closed component, where the probe cannot follow. */
  isOpaque: boolean;
  hasPendingTimer: boolean;
  /** Milliseconds since a change that neither the action nor known motion explains. */
  unexplainedFor?: number;
  requests: PageRequest[];
  /** Requests that the page made of its own accord. */
  backgroundUrls: string[];
  secrets: string[];
}
