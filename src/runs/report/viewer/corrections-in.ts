import type { Action } from '../../../core/types.js';
import { blobFile } from '../../blob-file.js';
import { chunksOf } from '../../folder.js';
import { listedFolder } from '../../listed-folder.js';
import { readSteps } from '../../step-file.js';
import type { RunStep } from '../../types.js';
import { SIDES, type StepRecord } from '../records.js';
import { originalOf } from './corrections-out.js';
import { steps } from './data.js';
import type { Labelling } from './labels.js';

export interface LoadedLabels {
  labelling: Labelling;
  /** Labelled lines that are about no step of this report. */
  strangers: number;
  /** Why lines could not be read. */
  problems: string[];
}

/** The labels that a step file gives to this report's steps. */
export async function readCorrections(file: File): Promise<LoadedLabels> {
  const unclaimed = new Map<string, StepRecord[]>();
  for (const step of steps) {
    const name = nameOf(step);
    if (!unclaimed.has(name)) unclaimed.set(name, []);
    unclaimed.get(name)!.push(step);
  }
  const loaded: LoadedLabels = { labelling: [], strangers: 0, problems: [] };
  const options = { name: file.name, folder: listedFolder([]), base: '', withFields: true };
  for await (const line of readSteps(chunksOf(blobFile(file)), options)) {
    if ('error' in line) loaded.problems.push(line.error.message);
    if ('error' in line || !line.label) continue;
    const namesakes = unclaimed.get(nameOf(line)) ?? [];
    const step = stepFor(line, namesakes);
    if (step) loaded.labelling.push([namesakes.splice(namesakes.indexOf(step), 1)[0]!, line.label]);
    else loaded.strangers++;
  }
  return loaded;
}

/** Leaves out the point, which a line with reduced pictures has at another scale. */
function nameOf({ id, action }: { id: RunStep['id']; action: Action }): string {
  const { type, target, text, key, direction, url } = action;
  return JSON.stringify([String(id), type, target, text, key, direction, url]);
}

/** Ids may repeat, even within a run, and then the pictures tell which step is meant. */
function stepFor(line: RunStep, namesakes: StepRecord[]): StepRecord | undefined {
  const ofRun = namesakes.filter(({ episode }) => episode === (line.episode ?? episode));
  const hasPictures = (step: StepRecord): boolean =>
    SIDES.every((side) => originalOf(step[side]) === line.fields![side]);
  const hasPoint = ({ action }: StepRecord): boolean => action.x === line.action.x && action.y === line.action.y;
  const alike = ofRun.filter(hasPoint);
  return alike.find(hasPictures) ?? alike[0] ?? ofRun[0];
}
