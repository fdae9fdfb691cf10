import type { Folder, RunFile } from '../folder.js';
import type { BadStep, RunPicture, RunStep, SkippedStep } from '../types.js';

/** One file that may be a recorded run. */
export interface Source {
  folder: Folder;
  path: string;
  file: RunFile;
  /** The start of the file as text, for recognising it. */
  head: string;
  /** What the run is called in ids and in the report. */
  name: string;
  /** Pixels of a screenshot for each CSS pixel, if the user has said. */
  pixelRatio?: number;
}

export interface Size {
  width: number;
  height: number;
}

/** The fields of an `Action`, not yet checked. */
export type ActionFields = Record<string, unknown>;

/** A step as a format gives it. A side without a picture was never recorded. */
export interface Draft {
  /** Its number in its run. */
  number: number;
  /** From 1, where several actions share that number. */
  part?: number;
  /** Where one file holds several runs. */
  episode?: string;
  before?: RunPicture;
  after?: RunPicture;
  /** A function, where the points depend on the size of the before picture. */
  action?: ActionFields | ((size: Size) => ActionFields);
  task?: string;
  passed?: boolean;
  note?: string;
  /** Why there is nothing to judge. */
  skipped?: string;
  /** Why this part of the file cannot be read. */
  damaged?: string;
}

export interface Importer {
  /** As users know the format. */
  name: string;
  recognises(source: Source): boolean | Promise<boolean>;
  /** May throw at a cut or damaged place; the drafts before it are kept. */
  read(source: Source): AsyncIterable<Draft>;
}

export type Entry = RunStep | BadStep | SkippedStep;

export const ENDS_THE_RUN = 'It ends the run and does nothing on screen.';
export const NO_ACTION = 'The agent took no action on screen.';

/** The notes that apply, as one. */
export function joinNotes(...notes: (string | false | undefined)[]): string | undefined {
  return notes.filter(Boolean).join(' ') || undefined;
}

export function bundleNote(actions: number): string | undefined {
  return actions > 1 ? `${actions} actions lie between these frames. The first is judged.` : undefined;
}
