// The fixed test steps. A before frame is stored whole, and an after frame as what differs from it.
import { fileURLToPath } from 'node:url';
import type { Sample } from '../samples/steps.js';

export const ARCHIVE = fileURLToPath(new URL('steps.zip', import.meta.url));
export const STEPS_ENTRY = 'steps.jsonl';

export interface FixedStep extends Sample {
  /** From `lab/figures/recorded-facts.ts`, which needs the recording itself. */
  kind: string;
  domChanged: boolean;
}
