// What the browser knows of a step. All of it is plain data, so it can leave the page and enter the worker.
import type { Line } from '../text/line.js';
import type { Action, Rect, Size, Verdict } from '../types.js';

export const CONTROL_ROLES = ['button', 'link', 'field', 'select', 'toggle', 'file', 'pane', 'other'] as const;
export type ControlRole = (typeof CONTROL_ROLES)[number];

/** Something that can take an action, as it was when the probe first met it. */
export interface Control {
  /** The same element keeps its id through a step. */
  id: number;
  role: ControlRole;
  /** Its accessible name; '' if it has none. */
  name: string;
  /** What is written on it, where that is not its name. */
  caption: string;
  /** The other texts of its row or card. */
  row: string[];
  /** The heading of the part of the page that it is in. */
  group: string;
  /** Its row's place among the rows like it, from 1, and their number; 0 without a row. */
  rank: number;
  among: number;
  box: Rect;
  isDisabled: boolean;
}

/** The pointer came down somewhere, or input arrived there. */
export interface Touch {
  by: 'pointer' | 'input';
  /** The control, or else the row or tile, which a script may have made clickable. */
  control?: Control;
  /** The siblings of a row or tile. */
  peers: Control[];
  /** It reached the control at the action's point or locator, or something inside or around it. */
  isOnAim: boolean;
  /** It reached no control, and nothing with text or a picture of its own. */
  isBlank: boolean;
  /** A control that lies hidden under what took the pointer, and the words of what covers it. */
  covered?: { control: Control; by: string };
}

/** A field, list or toggle that the action aimed at, reached or changed. */
export interface Field extends Control {
  before: string;
  now: string;
  isSecret: boolean;
  /** Still in the page, and large enough to show its own text, unlike the hidden inputs of code editors. */
  isVisible: boolean;
  gotInput: boolean;
  /** It was marked invalid during the step. */
  isInvalid: boolean;
  /** The browser gives its value in a form of its own, as for a date. */
  isParsed: boolean;
}

export interface Pane extends Control {
  isPage: boolean;
  hasMoved: boolean;
  /** A modal dialog is open, and this lies outside it. */
  isBehindDialog: boolean;
}

/** How a line of the page is set. */
export interface Setting {
  /** In pixels. */
  size: number;
  colour: 'red' | 'green' | 'plain';
  /** It lies over the page, as a toast or a dialog does. */
  isFloating: boolean;
  /** In one of several like rows, or in preformatted text. */
  isListed: boolean;
  isOnScreen: boolean;
}

export interface PageLine extends Line, Setting {
  /** The action's own handlers, timers or requests brought it. */
  isCaused: boolean;
  /** The same words stood there before, and were drawn again. */
  isRepeated: boolean;
}

/** What the JSON body of a response says of its request. */
export interface Answer {
  /** By the conventions of APIs, such as GraphQL's `errors`. */
  refuses: boolean;
  /** It has a code that is neither 0 nor a good HTTP status. */
  hasOddCode: boolean;
  message: string;
}

export interface PageRequest {
  url: string;
  method: string;
  /** An HTTP status once the answer has begun. */
  state: 'pending' | 'failed' | 'cancelled' | number;
  answer?: Answer;
}

/** The page as the agent saw it, just before the action. */
export interface Outset {
  url: string;
  /** The control or row at the action's point, or the one that its locator names. */
  aimed?: Control;
  /** The controls on screen, if the action has words to compare them with. */
  controls: Control[];
}

/** What the page has done since the action began. */
export interface Report {
  url: string;
  viewport: Size;
  /** As the document declares it; '' if it does not. */
  language: string;
  /** A hash of the address, the text, the fields and the scroll position. */
  state: string;
  touches: Touch[];
  fields: Field[];
  /** A password field has come on screen. */
  asksPassword: boolean;
  focus?: { control: Control; isNew: boolean };
  /** Of a hover: something that shows because of where the pointer is, and whether it was there already. */
  hover?: { shows: Control; wasThere: boolean };
  /** Enter was pressed, or a form submitted. */
  submitted: boolean;
  /** The browser's own message for a form that it refused to send. */
  refusal?: string;
  /** Effects that leave no mark in the page. */
  unseen: ('copy' | 'file-chooser' | 'socket')[];
  /** The page and what scrolls in it, for a scroll. */
  panes: Pane[];
  hasScrolled: boolean;
  /** The driver scrolled to the element before it pressed it, so the frames differ whatever the click did. */
  wasRevealed?: boolean;
  /** The most prominent of the lines that came or went. */
  lines: PageLine[];
  lineCounts: Record<Line['change'], number>;
  /** What has come on screen and is marked as busy, turns for ever, or is otherwise animated for ever. */
  indicators: { busy: number; turning: number; pulsing: number };
  /** Elements that the action changed, and that have stayed changed. */
  changed: Rect[];
  /** Elements that the action touched, even if they are as before again. */
  affected: Rect[];
  ambient: Rect[];
  /** Where hover and focus styles may have come or gone. */
  styled: Rect[];
  /** The page's scripts or controls answered the action in some way. */
  reacted: boolean;
  /** The action may have gone where the probe cannot follow: a canvas, a closed component, another origin's frame. */
  isOpaque: boolean;
  hasPendingTimer: boolean;
  /** Milliseconds since a change that neither the action nor known motion explains. */
  unexplainedFor?: number;
  requests: PageRequest[];
  /** Requests that the page made of its own accord. */
  backgroundUrls: string[];
  /** Uncaught exceptions. */
  exceptions: string[];
  secrets: string[];
}

/** All the text that a page shows at one moment, also far off the screen. Each block is a line. */
export interface PageText {
  body: string;
  /** Those lines of `body` that are headings. */
  headings: string;
  /** What the fields hold, but for secret ones. */
  fields: string;
}

export interface NativeDialog {
  type: string;
  message: string;
  state?: 'open' | 'accepted' | 'dismissed';
}

/** What only the browser, not the page, can tell. */
export interface BrowserEvents {
  /** The action's request for a new document in this tab. */
  navigation?: PageRequest;
  /** The document was replaced, so the report describes the new one. */
  hasNavigated: boolean;
  tabs: { url: string; state?: PageRequest['state'] }[];
  downloads: { name: string; hasFailed: boolean; isPending?: boolean }[];
  dialogs: NativeDialog[];
  /** The dialog that was open already when the action began. */
  standingDialog?: NativeDialog;
  /** The page has closed itself, so the report is its last. */
  hasClosed?: boolean;
  exceptions: string[];
  consoleErrors: string[];
}

/** Everything but the pixels that is known about one step. Boxes are in CSS pixels of the viewport. */
export interface Signals extends BrowserEvents {
  outset: Outset;
  page: Report;
  /** The requests to the page's own site that the action's scripts made. */
  requests: PageRequest[];
  /** The action made a request of any kind. */
  hasRequested: boolean;
  /** Navigations kept the page from answering the last question, so the report is an older one. */
  isInTransit?: boolean;
  /** The page gave no answer before the action, so nothing is known of how it stood. */
  wasUnread?: boolean;
  /** Text that must not appear in a verdict. */
  secrets: string[];
}

/** What the watch loop saw. */
export interface Sight {
  /** The verdict on the frames alone. */
  pixels: Verdict;
  /** What differs between the judged frames, in CSS pixels, apart from carets, masks and ambient motion. */
  differences: Rect[];
  /** The deadline came while something that the action started was still moving. */
  isMoving: boolean;
  /** The part of the viewport that the frames show. */
  area: Rect;
}

/** A step on a live page: all that the judge is given. */
export interface LiveStep extends Signals, Sight {
  action: Action;
  task?: string;
}
