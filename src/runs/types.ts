import type { CriticError } from '../core/errors.js';
import type { Action, Outcome, Verdict } from '../core/types.js';

/** A picture that is read only when it is needed. */
export interface RunPicture {
  /** For messages. */
  name: string;
  /** Its absolute path, if it is a file of its own on this machine's disk. */
  path?: string;
  read(): Promise<Uint8Array>;
}

export type StepId = string | number;

/** One line of a step file, or one step of an imported run. */
export interface RunStep {
  id: StepId;
  /** `file:line`, if it comes from a step file. */
  place?: string;
  before: RunPicture;
  after: RunPicture;
  action: Action;
  task?: string;
  label?: Outcome;
  tags?: string[];
  episode?: string;
  passed?: boolean;
  app?: string;
  /** Something that a reader should know about the recording, such as a second action between the frames. */
  note?: string;
  /** What a watcher said while the page was live, with facts that the two pictures do not hold. */
  verdict?: Verdict;
  /** Everything on its line of a step file, if that was asked for. */
  fields?: Record<string, unknown>;
}

/** A step that should be there but cannot be read. */
export interface BadStep {
  id: StepId;
  error: CriticError;
  episode?: string;
}

/** A step that a sound recording leaves nothing to judge in, such as the agent's final answer. */
export interface SkippedStep extends Partial<Pick<RunStep, 'action' | 'task' | 'before' | 'after'>> {
  id: StepId;
  /** Why. Of the other fields it keeps what was recorded; a picture may still turn out to be unreadable. */
  skipped: string;
  episode?: string;
}
