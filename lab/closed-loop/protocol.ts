// With apps/ and page.ts, all that was fixed before any verdict was seen.
import { Random } from '../support/random.js';

export const SEEDS = 3;
export const ATTEMPTS_PER_STEP = 4;
/** For every attempt at a step that can go wrong. The kind is drawn evenly from those that the step can meet. */
const FAULT_CHANCE = 0.35;

const REFUSALS = [
  'Thanks for your patience. Changes are paused while we take a backup.',
  'Sorry, we could not save that just now.',
  'You have used up the edits on your plan for this minute.',
  'Only the owner of this list can do that.',
  'Someone else is working on this, so we have left it as it was.',
  'We are a little busy. Please try again in a moment.',
  'This workspace is read-only during maintenance.',
  'Nearly there! Please confirm your email address first.',
];

export type FaultKind = 'wrong-row' | 'refusal' | 'rollback' | 'dropped';

export interface Fault {
  kind: FaultKind;
  /** When the refusal shows, or the change is taken back. */
  delayMs: number;
  message: string;
  isToast: boolean;
}

/** The same attempt at the same step meets the same fault under every critic. */
export function faultAt(place: string, kinds: readonly FaultKind[]): Fault | undefined {
  const random = new Random(place);
  if (kinds.length === 0 || !random.chance(FAULT_CHANCE)) return undefined;
  const kind = random.pick(kinds);
  const delayMs = kind === 'rollback' ? random.int(300, 1200) : random.int(50, 400);
  return { kind, delayMs, message: random.pick(REFUSALS), isToast: random.chance(0.5) };
}
