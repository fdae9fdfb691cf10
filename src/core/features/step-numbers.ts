import { FRESH, MOVED, shareOfKind } from '../pixels/changes.js';
import { fullnessOf } from '../pixels/ink.js';
import { boundsOf } from '../pixels/plane.js';
import { distanceTo } from '../pixels/rect.js';
import { ACTION_TYPES, type Action, type Point } from '../types.js';
import { flag, oneHot, squash, type Numbers } from './numbers.js';
import type { Scene } from './scene.js';
import type { Sought } from './sought.js';
import { taskNumbers } from './word-numbers.js';

/** Which way the content goes when the view scrolls in a direction. */
const CONTENT_MOVES = new Map<string | undefined, Point>([
  ['down', { x: 0, y: -1 }],
  ['up', { x: 0, y: 1 }],
  ['right', { x: -1, y: 0 }],
  ['left', { x: 1, y: 0 }],
]);

/** How agents name the kind of an element. A focus ring is an effect on a field, and none on a button. */
const ROLES = Object.entries({
  field: /\b(field|input|text ?box|text ?area|search ?(bar|box)|editor|cell)\b/i,
  toggle: /\b(check ?box|toggle|switch|radio)\b/i,
  menu: /\b(drop-?down|select(or)?|menu|picker)\b/i,
  button: /\b(button|link|tab)\b/i,
});

export function actionNumbers(action: Action, { point, box }: Scene, sought: Sought): Numbers {
  const key = action.key?.toLowerCase() ?? '';
  const { unreadable } = sought;
  return {
    type: oneHot(ACTION_TYPES, action.type),
    hasPoint: flag(point),
    hasBox: flag(box),
    boxWidth: squash(box?.width ?? 0),
    boxHeight: squash(box?.height ?? 0),
    hasTarget: flag(action.target),
    quoted: flag(sought.isQuoted),
    vague: flag(sought.isVague),
    icon: flag(sought.target.list.includes('icon')),
    unreadableLabel: flag(unreadable.label),
    unreadableText: flag(unreadable.text),
    labelLength: squash(sought.label.joined.length * 4),
    targetLength: squash(sought.target.joined.length * 4),
    textLength: squash(sought.text.joined.length * 4),
    enter: flag(key.includes('enter') || key === 'return'),
    escape: flag(key.startsWith('esc')),
    hasTask: flag(sought.task.joined),
    inTask: taskNumbers(action.type === 'type' ? sought.text : sought.label, sought.task),
    role: Object.fromEntries(ROLES.map(([role, words]) => [role, flag(words.test(action.target ?? ''))])),
  };
}

/** The step as a whole: how much changed, and where. */
export function changeNumbers(action: Action, scene: Scene): Numbers {
  const { after, changes, regions, regionCount, moved, point } = scene;
  const [fresh, shifted] = [FRESH, MOVED].map((kind) => shareOfKind(changes, boundsOf(after), kind));
  const expected = CONTENT_MOVES.get(action.direction) ?? { x: 0, y: 0 };
  const nearest =
    point && regions.length > 0 ? Math.min(...regions.map((region) => distanceTo(point, region))) : undefined;
  return {
    none: flag(fresh + shifted === 0),
    fresh: Math.sqrt(fresh),
    moved: Math.sqrt(shifted),
    blocks: squash(fresh * changes.kinds.length),
    regions: squash(regionCount * 4),
    shiftX: squash(Math.abs(changes.shift.x)),
    shiftY: squash(Math.abs(changes.shift.y)),
    shiftAsAsked: Math.sign(expected.x * changes.shift.x + expected.y * changes.shift.y),
    movedAtPoint: flag(point && moved && distanceTo(point, moved) === 0),
    nearPoint: nearest === undefined ? 0 : Math.exp(-nearest / 40),
    distanceToPoint: squash(nearest ?? 0),
  };
}

/** How full the screen is, and how much emptier than it was: a page that is still loading has little on it. */
export function fullnessNumbers({ before, after, fresh, moved }: Scene): Numbers {
  const now = fullnessOf(after);
  const earlier = (fresh ?? moved) ? fullnessOf(before) : now;
  const growth = (name: 'ink' | 'inkInBody' | 'faintInBody'): number =>
    Math.tanh(Math.log((now[name] + 0.004) / (earlier[name] + 0.004)) / 2);
  return {
    ink: Math.sqrt(now.ink),
    inkInBody: Math.sqrt(now.inkInBody),
    emptyBody: Math.exp(-now.inkInBody / 0.015),
    faintInBody: Math.sqrt(now.faintInBody),
    emptyRows: now.emptyRows,
    emptiedRows: now.emptyRows - earlier.emptyRows,
    inkGrowth: growth('ink'),
    bodyGrowth: growth('inkInBody'),
    faintGrowth: growth('faintInBody'),
  };
}
