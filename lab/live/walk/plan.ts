import { centre, distanceTo } from '../../../src/core/pixels/rect.js';
import { chooseMove, type Situation } from '../../record/moves.js';
import type { Move } from '../../record/scene.js';
import type { Screen } from '../../samples/wording.js';
import type { Random } from '../../support/random.js';
import { DISMISSES } from './oracle.js';
import type { Control } from './page/targets.js';
import { confirmingWords } from './words.js';

export interface WalkMove extends Move {
  target?: Control;
}

/** A kind that no control on the page suits is drawn again, and many real steps get no label, so both weigh extra. */
const KINDS = {
  real: 85,
  swallowed: 4,
  covered: 3,
  'dropped-text': 4,
  neighbour: 6,
  'other-row': 5,
  'failed-request': 6,
  'error-message': 5,
  confirmation: 9,
  'held-request': 3,
  spinner: 3,
};
export type Kind = keyof typeof KINDS;

export interface Plan {
  kind: Kind;
  move: WalkMove;
  /** What the words and the task name, where that is not what the move hits. */
  meant?: Control;
}

const wordsOf = ({ name }: Control): string[] => name.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
const isPressable = ({ role }: Control): boolean => ['link', 'button', 'tab', 'option'].includes(role);
const isIdle = (control: Control): boolean => isPressable(control) && !control.isOn;

/** Whether using one could not pass for using the other. */
function areRivals(hit: Control, other: Control): boolean {
  const isAlike = hit.role === other.role || (isPressable(hit) && isPressable(other));
  if (!isAlike || ['text', 'select', 'slider'].includes(hit.role) || other.isOn) return false;
  const [first, second] = [hit, other].map(({ href }) => href.replace(/#.*/, ''));
  return distanceTo(centre(hit.box), other.box) > 4 && (first === '' || first !== second);
}

function isNeighbour(hit: Control, other: Control): boolean {
  if (!hit.name || !other.written || wordsOf(other).length === 0) return false;
  if (distanceTo(centre(hit.box), other.box) > 200 || !areRivals(hit, other)) return false;
  // An icon beside a label often does what the label does.
  if (!hit.written && isPressable(hit) && !hit.href) return false;
  const bothDismiss = DISMISSES.test(hit.name) && DISMISSES.test(other.name);
  return !bothDismiss && !wordsOf(other).some((word) => wordsOf(hit).includes(word));
}

function isTwin(hit: Control, other: Control): boolean {
  if (!hit.row || !other.row || hit.row.includes(other.row) || other.row.includes(hit.row)) return false;
  return hit.name === other.name && (!!hit.name || hit.role === 'checkbox') && areRivals(hit, other);
}

function rivalsOf(kind: Kind, hit: Control, controls: Control[]): Control[] {
  const distance = ({ box }: Control): number => distanceTo(centre(hit.box), box);
  return controls
    .filter((other) => (kind === 'neighbour' ? isNeighbour(hit, other) : kind === 'other-row' && isTwin(hit, other)))
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, 3);
}

function suits(kind: Kind, control: Control, controls: Control[]): boolean {
  switch (kind) {
    case 'real':
      return true;
    case 'swallowed':
    case 'covered':
      return isIdle(control) || control.role === 'checkbox';
    case 'dropped-text':
      return control.role === 'field';
    case 'neighbour':
    case 'other-row':
      return rivalsOf(kind, control, controls).length > 0;
    case 'failed-request':
    case 'held-request':
      return isIdle(control) && (control.href !== '' || control.submitsForm);
    case 'confirmation':
      return confirmingWords(control) !== undefined;
    case 'error-message':
    case 'spinner':
      return isIdle(control);
  }
}

function plain(move: Move): WalkMove {
  // Enter is a step of its own, and a hover has no effect that the DOM could vouch for.
  return { ...move, type: move.type === 'hover' ? 'click' : move.type, submits: false } as WalkMove;
}

export function choosePlan(random: Random, situation: Situation, controls: Control[], screen: Screen): Plan {
  const corner = { x: screen.width, y: screen.height };
  for (;;) {
    const kind = random.choose(KINDS);
    let targets = controls.filter((control) => suits(kind, control, controls));
    // Forms get sent, and errors answer the same buttons as confirmations do, more often than chance would have it.
    const favoured = targets.filter((control) => control.submitsForm || confirmingWords(control));
    if (favoured.length > 0 && random.chance(kind === 'error-message' ? 0.7 : 0.15)) targets = favoured;
    const last = kind === 'real' ? situation.last : undefined;
    const move = plain(chooseMove(random, { ...situation, targets, last }, corner));
    if (kind === 'real') return { kind, move };
    if (!move.target || (kind === 'dropped-text' && move.type !== 'type')) continue;
    return { kind, move, meant: random.pick(rivalsOf(kind, move.target, controls)) };
  }
}
