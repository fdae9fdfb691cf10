import { FRESH, MOVED, shareOfKind } from '../pixels/changes.js';
import { fullnessOf } from '../pixels/ink.js';
import { boundsOf } from '../pixels/plane.js';
import { distanceTo } from '../pixels/rect.js';
import { ACTION_TYPES, type Action, type Point } from '../types.js';
import type { Intent } from './intent.js';
import { flag, oneHot, squash } from './place-numbers.js';
import type { Scene } from './scene.js';
import { taskNumbers } from './word-numbers.js';

/** Which way the content goes when the view scrolls in a direction. */
const CONTENT_MOVES = new Map<string | undefined, Point>([
  ['down', { x: 0, y: -1 }],
  ['up', { x: 0, y: 1 }],
  ['right', { x: -1, y: 0 }],
  ['left', { x: 1, y: 0 }],
]);

/** How agents name the kind of an element. A focus ring is an effect on a field, and none on a button. */
const ROLES = [
  /\b(field|input|text ?box|text ?area|search ?(bar|box)|editor|cell)\b/i,
  /\b(check ?box|toggle|switch|radio)\b/i,
  /\b(drop-?down|select(or)?|menu|picker)\b/i,
  /\b(button|link|tab)\b/i,
];

export function actionNumbers(action: Action, { point, box }: Scene, intent: Intent): number[] {
  const key = action.key?.toLowerCase() ?? '';
  return [
    ...oneHot(ACTION_TYPES, action.type),
    flag(point),
    flag(box),
    squash(box?.width ?? 0),
    squash(box?.height ?? 0),
    flag(action.target),
    flag(intent.quoted),
    flag(intent.vague),
    flag(intent.target.list.includes('icon')),
    ...intent.foreign.map(flag),
    squash(intent.label.joined.length * 4),
    squash(intent.target.joined.length * 4),
    squash(intent.text.joined.length * 4),
    flag(key.includes('enter') || key === 'return'),
    flag(key.startsWith('esc')),
    flag(intent.task.joined),
    ...taskNumbers(action.type === 'type' ? intent.text : intent.label, intent),
    ...ROLES.map((role) => flag(role.test(action.target ?? ''))),
  ];
}

/** The step as a whole: how much changed, and where. */
export function changeNumbers(action: Action, scene: Scene): number[] {
  const { after, changes, regions, regionCount, moved, point } = scene;
  const [fresh, shifted] = [FRESH, MOVED].map((kind) => shareOfKind(changes, boundsOf(after), kind));
  const expected = CONTENT_MOVES.get(action.direction) ?? { x: 0, y: 0 };
  const nearest =
    point && regions.length > 0 ? Math.min(...regions.map((region) => distanceTo(point, region))) : undefined;
  return [
    flag(fresh + shifted === 0),
    Math.sqrt(fresh),
    Math.sqrt(shifted),
    squash(fresh * changes.kinds.length),
    squash(regionCount * 4),
    squash(Math.abs(changes.shift.x)),
    squash(Math.abs(changes.shift.y)),
    Math.sign(expected.x * changes.shift.x + expected.y * changes.shift.y),
    flag(point && moved && distanceTo(point, moved) === 0),
    nearest === undefined ? 0 : Math.exp(-nearest / 40),
    squash(nearest ?? 0),
  ];
}

/** How full the screen is, and how much emptier than it was: a page that is still loading has little on it. */
export function fullnessNumbers({ before, after, fresh, moved }: Scene): number[] {
  const now = fullnessOf(after);
  const earlier = (fresh ?? moved) ? fullnessOf(before) : now;
  const growth = (name: 'ink' | 'inkInBody' | 'faintInBody'): number =>
    Math.tanh(Math.log((now[name] + 0.004) / (earlier[name] + 0.004)) / 2);
  return [
    Math.sqrt(now.ink),
    Math.sqrt(now.inkInBody),
    Math.exp(-now.inkInBody / 0.015),
    Math.sqrt(now.faintInBody),
    now.emptyRows,
    now.emptyRows - earlier.emptyRows,
    growth('ink'),
    growth('inkInBody'),
    growth('faintInBody'),
  ];
}
