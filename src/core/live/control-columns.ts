import { centre, distanceTo } from '../pixels/rect.js';
import { similarity } from '../text/match.js';
import { cosine } from '../text/meaning.js';
import { numbersIn, type Words } from '../text/words.js';
import { rowTitleOf, type Account, type Meanings } from './account.js';
import { controlsOf, isSameControl, namesOf, surroundingsOf } from './candidates.js';
import { anchorOf, shareFound, weightFound, wordsOf } from './fit.js';
import { each, type Columns } from './numbers.js';
import { CONTROL_ROLES, type Control } from './signals.js';

const SIDES = ['below', 'above', 'right', 'left'] as const;
const FITS = [
  'nameIsLabel',
  'nameInTarget',
  'labelInName',
  'targetInName',
  'targetExplained',
  'rowInTarget',
  'otherNumber',
  'nameInTask',
  'taskExplained',
  'targetMeaning',
  'labelMeaning',
  'rowMeaning',
  'taskMeaning',
  'taskRowMeaning',
  'side',
  'rank',
] as const;

/** The ways in which a control can fit the agent's words. */
export type Fit = Record<(typeof FITS)[number], number>;

export interface Candidate {
  account: Account;
  control: Control;
  fit: Fit;
  /** Of the control that was hit. */
  hitFit?: Fit;
}

function fitOf(control: Control, account: Account, meaningOf: Meanings): Fit {
  const { intent, step } = account;
  const [target, label, task] = [intent.target, intent.label, intent.task].map(wordsOf);
  const names = [control.name, control.caption].map(wordsOf);
  const best = (measure: (name: Words) => number): number => Math.max(...names.map(measure));
  const around = wordsOf(`${namesOf(control)} ${surroundingsOf(control)}`);
  const [meant, name, row] = [intent.target, control.name, rowTitleOf(control, account)].map(meaningOf);
  const { place } = meant;
  const shown = numbersIn(around);
  const anchorFit = (side: (typeof SIDES)[number]): number =>
    place[side] < 0.02 ? 0 : shareFound(wordsOf(anchorOf(control, side, controlsOf(step))?.name ?? ''), target);
  const isLast = control.rank > 0 && control.rank === control.among;
  return {
    nameIsLabel: best((words) => similarity(words, label) ** 2),
    nameInTarget: best((words) => shareFound(words, target)),
    labelInName: best((words) => shareFound(label, words)),
    targetInName: Math.tanh(best((words) => weightFound(target, words)) / 16),
    targetExplained: Math.tanh(weightFound(target, around) / 24),
    rowInTarget: Math.max(...[...control.row, control.group].map((text) => shareFound(wordsOf(text), target))),
    otherNumber: Number(shown.length > 0 && numbersIn(target).some((number) => !shown.includes(number))),
    nameInTask: best((words) => shareFound(words, task)),
    taskExplained: Math.tanh(weightFound(task, around) / 24),
    targetMeaning: cosine(meant, name),
    labelMeaning: Math.max(...[intent.label, intent.longLabel].map((text) => cosine(meaningOf(text), name))),
    rowMeaning: cosine(meant, row),
    taskMeaning: cosine(meaningOf(intent.task), name),
    taskRowMeaning: cosine(meaningOf(intent.task), row),
    side: SIDES.reduce((sum, side) => sum + place[side] * anchorFit(side), 0),
    rank: ([0, place.first, place.second, place.third][control.rank] ?? 0) + (isLast ? place.last : 0),
  };
}

/** The control that was hit, if one was, and then its rivals. */
export function candidatesOf(account: Account, meaningOf: Meanings): Candidate[] {
  const { hit, rivals } = account;
  const hitFit = hit && fitOf(hit, account, meaningOf);
  return [
    ...(hit && hitFit ? [{ account, control: hit, fit: hitFit, hitFit }] : []),
    ...rivals.map((control) => ({ account, control, fit: fitOf(control, account, meaningOf), hitFit })),
  ];
}

export const CONTROL_COLUMNS: Columns<Candidate> = {
  isHit: ({ account, control }) => control === account.hit,
  isAimed: ({ account, control }) => isSameControl(control, account.step.outset.aimed),
  ...each('role', CONTROL_ROLES, ({ control }: Candidate, role) => control.role === role),
  hasName: ({ control }) => /\p{L}/u.test(control.name),
  hasRow: ({ control }) => control.row.length > 0,
  hasHitsRole: ({ account, control }) => control.role === account.hit?.role,
  hasHitsName: ({ account, control }) => control.name === account.hit?.name,
  isInHitsRow: ({ account, control }) => control.row.length > 0 && control.row[0] === account.hit?.row[0],
  nearHit: ({ account: { hit }, control }) => hit && Math.exp(-distanceTo(centre(hit.box), control.box) / 200),
  holdsHit: ({ account: { hit }, control }) => hit && control !== hit && distanceTo(centre(hit.box), control.box) === 0,
  ...each('fit', FITS, ({ fit }: Candidate, name) => fit[name]),
  // Compare, do not threshold: a poor fit may be a paraphrase, but a better one elsewhere is a miss.
  ...each('lead', FITS, ({ fit, hitFit }: Candidate, name) => hitFit && Math.tanh(3 * (fit[name] - hitFit[name]))),
};
