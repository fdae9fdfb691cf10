import { createHash } from 'node:crypto';

/** Everything that is fixed before measuring. None of these tasks is in the training data. */
export const TASKS = [
  'choose-list',
  'click-button',
  'click-button-sequence',
  'click-checkboxes',
  'click-collapsible-nodelay',
  'click-dialog-2',
  'click-link',
  'click-option',
  'click-tab',
  'copy-paste',
  'enter-password',
  'enter-text',
  'enter-text-2',
  'enter-text-dynamic',
  'login-user',
  'read-table',
  'simple-arithmetic',
] as const;
export type Task = (typeof TASKS)[number];

export const SEEDS = 6;
export const BEST_OF_N = { candidates: 3 };

/** The chance of each fault, for every attempt at a step. */
export const FAULT_MIX = { 'no-op': 0.1, 'wrong-target': 0.1, 'page-error': 0.1, timeout: 0.1 } as const;
export type FaultKind = keyof typeof FAULT_MIX;
export const SPINNER_MS = 1500;

/** The one policy that every critic drives. */
export const RECOVERY = { retries: 1, waits: 2 };
export const ATTEMPTS_PER_STEP = 3;
/** Shorter than the defaults, to keep the run short. Nothing moves by itself in these tasks. */
export const TIMING = { deadlineMs: 1000, patienceMs: 300, observeMs: 0, quietMs: 150 };

export interface Fault {
  kind: FaultKind;
  /** From 0 to 1: picks the fault's look. */
  variant: number;
}

/** The same place in the same episode meets the same fault under every critic. */
export function faultAt(...place: (string | number)[]): Fault | undefined {
  const bytes = createHash('sha256').update(place.join('/')).digest();
  let draw = bytes.readUInt32BE(0) / 2 ** 32;
  for (const [kind, chance] of Object.entries(FAULT_MIX) as [FaultKind, number][]) {
    if ((draw -= chance) < 0) return { kind, variant: bytes.readUInt32BE(4) / 2 ** 32 };
  }
  return undefined;
}
