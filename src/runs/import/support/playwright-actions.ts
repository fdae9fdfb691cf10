import type { ActionFields } from '../importer.js';
import type { Loose } from './json.js';

export interface CallParameters {
  selector: string;
  source: string;
  x: number;
  y: number;
  value: string;
  text: string;
  key: string;
  url: string;
  deltaX: number;
  deltaY: number;
  viewportSize: { width: number };
  options: { label: string; value: string; valueOrLabel: string }[];
}

/** The action of one of Playwright's protocol calls, without its point; nothing for a call that is no action. */
export function actionOfCall(method: string, given: Loose<CallParameters>): ActionFields | undefined {
  const target = wordsOfSelector(given.selector ?? given.source ?? '');
  switch (method) {
    case 'click':
    case 'dblclick':
    case 'tap':
    case 'check':
    case 'uncheck':
    case 'mouseClick':
    case 'touchscreenTap':
      return { type: 'click', target };
    case 'fill':
    case 'type':
    case 'keyboardType':
    case 'keyboardInsertText':
      return { type: 'type', target, text: given.value ?? given.text };
    case 'selectOption': {
      const [option] = given.options ?? [];
      return { type: 'select', target, text: option?.label ?? option?.valueOrLabel ?? option?.value };
    }
    case 'press':
    case 'keyboardPress':
      return { type: 'key', target, key: given.key };
    case 'hover':
      return { type: 'hover', target };
    case 'dragAndDrop':
      return { type: 'drag', target };
    case 'mouseWheel': {
      const { deltaX = 0, deltaY = 0 } = given;
      const vertical = deltaY < 0 ? 'up' : 'down';
      return {
        type: 'scroll',
        direction: Math.abs(deltaY) >= Math.abs(deltaX) ? vertical : deltaX < 0 ? 'left' : 'right',
      };
    }
    case 'goto':
    case 'reload':
    case 'goForward':
      return { type: 'navigate', url: given.url };
    case 'goBack':
      return { type: 'back' };
    case 'setInputFiles':
      return { type: 'upload', target };
    case 'drop':
      return { type: 'other', target };
    default:
      return undefined;
  }
}

/** `internal:role=button[name="Save"i]` is "Save button". A CSS selector or a test id is not words on the screen. */
function wordsOfSelector(selector: string): string | undefined {
  const last = selector.split(' >> ').findLast((part) => !/^(?:nth|visible)=/.test(part)) ?? '';
  const quoted = /(?:^internal:(?:text|label|has-text)=|\[(?:name|placeholder|alt|title)=|text\()"((?:[^"\\]|\\.)+)"/;
  const isCss = !/^internal:|text[=(]/.test(last);
  const words = isCss ? undefined : (quoted.exec(last)?.[1] ?? /^text="?([^"]+)/.exec(last)?.[1]);
  const role = /^internal:role=(\w+)/.exec(last)?.[1];
  return words && [words.replace(/\\(.)/g, '$1'), role].join(' ').trim();
}
