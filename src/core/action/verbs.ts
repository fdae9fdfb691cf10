import { ACTION_TYPES, type ActionType } from '../types.js';

/** Agents' names for each type, in lower case and without separators. */
const SYNONYMS: Record<ActionType, string> = {
  click:
    'tap leftclick rightclick middleclick doubleclick dblclick tripleclick doubletap longpress check uncheck tick untick toggle',
  type: 'fill fillin input inputtext typetext write typewrite enter',
  select: 'choose pick selectoption',
  scroll: 'swipe wheel',
  key: 'press keypress presskey hotkey hit',
  hover: 'mousemove moveto mouseover',
  drag: 'dragto draganddrop leftclickdrag',
  navigate: 'goto visit gotourl openurl',
  back: 'goback navigateback',
  wait: 'sleep pause',
  upload: 'uploadfile fileupload setinputfiles',
  look: 'screenshot takescreenshot takeascreenshot readpage getpagetext cursorposition',
  other: '',
};

const TYPE_BY_VERB = new Map(
  ACTION_TYPES.flatMap((type) => `${type} ${SYNONYMS[type]}`.match(/\w+/g)!.map((verb) => [verb, type] as const)),
);

/** `double_click`, `Double Click` and `doubleClick` are one verb. */
export function actionTypeOf(verb: string): ActionType | undefined {
  return TYPE_BY_VERB.get(verb.toLowerCase().replace(/[\s_-]/g, ''));
}

/** A finger that swipes up scrolls the page down. */
export function scrollDirectionOf(verb: string, direction: string): string {
  const opposites: Record<string, string> = { up: 'down', down: 'up', left: 'right', right: 'left' };
  return /^swipe$/i.test(verb) ? opposites[direction.toLowerCase()]! : direction;
}

export const DIRECTION = /\b(up|down|left|right)(?:wards?)?\b/i;
