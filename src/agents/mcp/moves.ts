import { basename } from 'node:path';
import type { Locator } from 'playwright-core';
import { quote } from '../../core/text/quote.js';
import type { Action } from '../../core/types.js';
import type { Validator } from '../../core/watch/watcher.js';
import type { PageOptions } from '../playwright/watch-page.js';
import type { Params, Tab } from './playwright-mcp.js';

/** What one tool call does to the page, as the watcher takes it. */
export interface Move extends Pick<PageOptions, 'observeMs' | 'patienceMs' | 'validators'> {
  action: Action & { locator?: Locator };
}

type Describe = (params: Params, tab: Tab) => Move | Promise<Move>;

/** The page is about to go, so what moves on it is not worth learning. */
const LEAVING = { observeMs: 0 };

/** For an action that may ask nothing of the page, and is then no no-op. */
function needsNoEffect(detail: string, isSo = async (): Promise<boolean> => true): Omit<Move, 'action'> {
  const excuse: Validator = async ({ verdict }) =>
    verdict.outcome === 'no-op' && (await isSo()) ? { source: 'action', detail, outcome: 'success' } : undefined;
  return { patienceMs: 0, validators: [excuse] };
}

async function aimed(tab: Tab, { element, target }: Partial<Params>, action: Action): Promise<Move> {
  const { locator } = await tab.targetLocator({ target: target! });
  return { action: { ...action, target: element, locator } };
}

const namesOf = (paths: string[] = []): string | undefined =>
  paths.map((path) => basename(path)).join(', ') || undefined;

const navigate: Describe = ({ url }) => ({ action: { type: 'navigate', url }, ...LEAVING });

const fillField: Describe = async ({ fields: [{ name, element = name, target, type, value }] }, tab) => {
  const { locator } = await tab.targetLocator({ target });
  const aim = { target: element, locator };
  if (type === 'textbox') return { action: { type: 'type', text: value, ...aim } };
  if (type === 'combobox') return { action: { type: 'select', text: value, ...aim } };
  // These may have their value already, and a slider shows its value in no words.
  const isSlider = type === 'slider';
  const wanted = isSlider ? value : value === 'true' ? 'on' : 'off';
  const read = async (): Promise<string> =>
    isSlider ? locator.inputValue() : (await locator.isChecked()) ? 'on' : 'off';
  const action: Move['action'] = { type: isSlider ? 'drag' : 'click', ...aim };
  return { action, ...needsNoEffect(`${quote(element)} is ${wanted}`, async () => (await read()) === wanted) };
};

/** The tools that are judged. The others only look, run the agent's own code, or do not act on a page. */
export const MOVES: Record<string, Describe> = {
  browser_click: (params, tab) => aimed(tab, params, { type: 'click' }),
  browser_hover: (params, tab) => aimed(tab, params, { type: 'hover' }),
  browser_type: (params, tab) =>
    aimed(tab, params, { type: 'type', text: params.text, key: params.submit ? 'Enter' : undefined }),
  // A list that takes several choices is judged by the first.
  browser_select_option: (params, tab) => aimed(tab, params, { type: 'select', text: params.values[0] }),
  browser_fill_form: fillField,
  browser_press_key: ({ key }) => ({ action: { type: 'key', key } }),
  browser_drag: ({ startElement, startTarget }, tab) =>
    aimed(tab, { element: startElement, target: startTarget }, { type: 'drag' }),
  browser_drop: (params, tab) =>
    aimed(tab, params, { type: params.paths ? 'upload' : 'drag', text: namesOf(params.paths) }),
  browser_file_upload: ({ paths }) => ({
    action: { type: 'upload', text: namesOf(paths) },
    ...(!paths?.length && needsNoEffect('the file chooser was closed')),
  }),
  browser_handle_dialog: ({ accept }) => ({ action: { type: 'other', target: accept ? 'OK' : 'Cancel' } }),
  browser_navigate: navigate,
  browser_tabs: navigate,
  browser_navigate_back: () => ({ action: { type: 'back' }, ...LEAVING }),
  browser_mouse_click_xy: ({ x, y }) => ({ action: { type: 'click', x, y } }),
  browser_mouse_drag_xy: ({ startX, startY }) => ({ action: { type: 'drag', x: startX, y: startY } }),
  browser_mouse_wheel: ({ deltaX, deltaY }) => {
    const isSideways = Math.abs(deltaX) > Math.abs(deltaY);
    const direction = isSideways ? (deltaX < 0 ? 'left' : 'right') : deltaY < 0 ? 'up' : 'down';
    return { action: { type: 'scroll', direction } };
  },
};

/** Whether a call acts on a page. Of what `browser_tabs` does, only opening an address is judged. */
export function isAction(name: string, { action, url }: Partial<Params>): boolean {
  return name === 'browser_tabs' ? action === 'new' && !!url : Object.hasOwn(MOVES, name);
}

/** A form is filled field by field, and each field is an action of its own. */
export function partsOf(name: string, params: Params): Params[] {
  return name === 'browser_fill_form' ? params.fields.map((field) => ({ ...params, fields: [field] })) : [params];
}
