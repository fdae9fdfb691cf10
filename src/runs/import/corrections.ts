import type { Outcome } from '../../core/types.js';
import { nameOf, parentOf } from '../folder.js';
import type { BadStep, RunPicture, RunStep, SkippedStep } from '../types.js';
import { entriesOf, type Run } from './run.js';
import type { SearchOptions } from './search.js';

/** What the files that reports have saved do to a job's steps. Both go by `placeOf`. */
export interface Corrections {
  labels: Map<string, Outcome>;
  /** Their own lines that only label another step. */
  absorbed: Set<string>;
}

/** What tells a step from the others, without its pictures' bytes. */
interface Known {
  place: string;
  /** Of the file that holds it. */
  path: string;
  id: string;
  episode: string;
  /** The episode as a report shows it if another folder has taken the name. */
  longEpisode: string;
  /** Whether its episode comes from its path, and so changes with the folder that is reported on. */
  isNamedByPath: boolean;
  /** The action without its point, which a report's smaller pictures would scale, and the task. */
  deed: string;
  /** Empty where a picture is not a file. */
  pictures: string[];
  label?: Outcome;
}

interface LabelFile {
  path: string;
  /** How many names in an episode stand for this file's folder. */
  depth: number;
  steps: Known[];
}

type Search = (only?: SearchOptions['only']) => AsyncIterable<Run | BadStep>;

const AS_SAVED = /corrections[^/]*$/i;
const byName = new Intl.Collator('en', { numeric: true });

export function placeOf({ source }: Run, index: number): string {
  return `${index} ${source.path}`;
}

/**
 * A step file may be a reviewer's if it has that name, or a label and an episode on every line.
 * Those of its steps that another file holds too only label that file's.
 */
export async function findCorrections(search: Search): Promise<Corrections> {
  const corrections: Corrections = { labels: new Map(), absorbed: new Set() };
  const files: LabelFile[] = [];
  for await (const found of search(
    (path, depth) => /\.(?:jsonl?|ndjson)$/i.test(path) || (depth === 0 && /\.zip$/i.test(path)),
  )) {
    const file = 'source' in found && !found.importer && (await labelFileOf(found));
    if (file) files.push(file);
  }
  if (files.length === 0) return corrections;

  const index = new StepIndex();
  const labelPaths = new Set(files.map(({ path }) => path));
  for await (const found of search()) {
    if ('error' in found || labelPaths.has(found.source.path)) continue;
    let place = 0;
    for await (const entry of entriesOf(found)) {
      if (!('error' in entry)) index.add(knownOf(found, place, entry));
      place++;
    }
  }
  for (const file of files.sort(byPrecedence)) {
    const matches = index.match(file);
    for (const step of file.steps) {
      const match = matches.get(step);
      if (!match) index.add(step);
      else {
        if (step.label) corrections.labels.set(match.place, step.label);
        corrections.absorbed.add(step.place);
      }
    }
  }
  return corrections;
}

async function labelFileOf(run: Run): Promise<LabelFile | undefined> {
  const { path, name } = run.source;
  // That is what `import` and the watchers call a run.
  if (nameOf(path) === 'steps.jsonl') return undefined;
  const steps: Known[] = [];
  let place = 0;
  for await (const entry of entriesOf(run)) {
    if ('label' in entry) {
      if (!(entry.label && entry.episode) && !AS_SAVED.test(path)) return undefined;
      steps.push({ ...knownOf(run, place, entry), label: entry.label });
    }
    place++;
  }
  return { path, depth: name.split('/').length - 1, steps };
}

/** The later file wins: a run comes before what was saved from it, and `corrections` before `corrections (1)`. */
function byPrecedence(a: LabelFile, b: LabelFile): number {
  const [aIsSaved, bIsSaved] = [a, b].map(({ path }) => Number(AS_SAVED.test(path)));
  const [aName, bName] = [a, b].map(({ path }) => path.replace(/\.\w+$/, ''));
  return aIsSaved! - bIsSaved! || (aIsSaved ? 0 : b.steps.length - a.steps.length) || byName.compare(aName!, bName!);
}

function knownOf(run: Run, index: number, step: RunStep | SkippedStep): Known {
  const { path, name } = run.source;
  const { id, episode = name, action, task, before, after } = step;
  const fileOf = (picture?: RunPicture): string => (/\.\w+$/.test(picture?.name ?? '') ? picture!.name : '');
  return {
    place: placeOf(run, index),
    path,
    id: String(id),
    episode,
    longEpisode: `${name}/${episode}`,
    isNamedByPath: run.importer !== undefined || step.episode === undefined,
    deed: JSON.stringify([{ ...action, x: undefined, y: undefined, box: undefined }, task]),
    pictures: [before, after].map(fileOf),
  };
}

class StepIndex {
  private readonly buckets = new Map<string, Known[]>();

  add(step: Known): void {
    // A report puts into its lines the pictures that it knows no path to.
    for (const pictures of new Set([pictureNamesOf(step), '/'])) {
      const keys = [step.episode, step.longEpisode].map((episode) => exactKey({ ...step, episode }, pictures));
      if (step.isNamedByPath) keys.push(looseKey(step, pictures));
      for (const key of keys) if (!this.buckets.get(key)?.push(step)) this.buckets.set(key, [step]);
    }
  }

  /** By id and episode; or, if the folder was renamed or another one is reported on, by what is left of them. */
  match(file: LabelFile): Map<Known, Known> {
    const exact = this.matchBy(exactKey, file);
    return exact.size > 0 ? exact : this.matchBy(looseKey, file);
  }

  private matchBy(keyOf: typeof exactKey, file: LabelFile): Map<Known, Known> {
    const matches = new Map<Known, Known>();
    const taken = new Set<Known>();
    for (const line of file.steps) {
      const fitOf = (step: Known): number => {
        if (taken.has(step)) return 0;
        const hasSameFiles = line.pictures.every((path, side) => path && path === step.pictures[side]);
        const liesBelow = step.path.startsWith(parentOf(file.path).replace(/[^/]$/, '$&/'));
        const renamed = liesBelow ? Math.max(file.depth, 1) : 1;
        const shared = sharedEnding(line.episode, step.episode);
        const isSameRun = keyOf === exactKey || shared >= step.episode.split('/').length - renamed;
        if (!hasSameFiles && !(isSameRun && (liesBelow || AS_SAVED.test(file.path)))) return 0;
        return 1 + shared + Number(line.deed === step.deed) + 100 * Number(liesBelow) + 1000 * Number(hasSameFiles);
      };
      let [best, bestFit] = [line, 0];
      for (const step of this.buckets.get(keyOf(line, pictureNamesOf(line))) ?? []) {
        const fit = fitOf(step);
        if (fit > bestFit) [best, bestFit] = [step, fit];
      }
      if (bestFit > 0) matches.set(line, best);
      taken.add(best);
    }
    return matches;
  }
}

/** The folders do not count: a file that is put elsewhere than it was meant for has paths that lead nowhere. */
function pictureNamesOf({ pictures }: Known): string {
  return pictures.map(nameOf).join('/');
}

function exactKey({ episode, id }: Known, pictures: string): string {
  return JSON.stringify(['exact', episode, id, pictures]);
}

function looseKey({ id, deed }: Known, pictures: string): string {
  return JSON.stringify(['loose', nameOf(id), deed, pictures]);
}

/** How many names two episodes end in alike. */
function sharedEnding(a: string, b: string): number {
  const [first, second] = [a, b].map((episode) => episode.split('/').reverse());
  const differs = first!.findIndex((name, place) => name !== second![place]);
  return differs < 0 ? first!.length : differs;
}
