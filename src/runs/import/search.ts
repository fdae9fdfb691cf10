import { CriticError, messageOf } from '../../core/errors.js';
import { joinPath, parentOf, type Folder, type FolderItem } from '../folder.js';
import type { BadStep } from '../types.js';
import { KNOWN_FORMATS, recognise, unreadable, type Run } from './run.js';
import { openZip } from './support/zip-folder.js';

const HEAD_BYTES = 65_536;
/** In a folder, only these are opened. A file that is named by itself always is. */
const MAY_BE_A_RUN = /\.(?:jsonl?|ndjson|html?|zip|trace|gz|parquet)$|\.tfrecord|-\d{5}-of-\d{5}$/i;
/** Files that every run calls the same, so that the run is better known by its folder. */
const USUAL_FILE =
  /\/(?:(?:\d+-)?trace\.(?:zip|trace)|(?:history|interact_messages|result)\.json|(?:traj|steps)\.jsonl)$/;
/** An archive of traces is two deep. */
const MAX_ARCHIVE_DEPTH = 2;
const byName = new Intl.Collator('en', { numeric: true });

export interface SearchOptions {
  /** A folder to leave out of the search: the output, where it lies inside the run. */
  except?: string;
  /** Pixels of a screenshot for each CSS pixel, for the formats that do not record it. */
  pixelRatio?: number;
  /** Opens only such files, wherever they lie, and accepts that there is none. */
  only?: (path: string, archiveDepth: number) => boolean;
}

interface Search extends SearchOptions {
  folder: Folder;
  /** Runs are named by their path from here. */
  base: string;
  archiveDepth: number;
}

/** Each run once, in a fixed order and under a name of its own; or the reason why a file cannot be read. */
export async function* findRuns(
  folder: Folder,
  paths: string[],
  options: SearchOptions,
): AsyncGenerator<Run | BadStep> {
  const [seen, names] = [new Set<string>(), new Set<string>()];
  for (const [path, base] of basesOf(paths)) {
    let holdsRun = false;
    for await (const found of searchPath({ ...options, folder, base, archiveDepth: 0 }, path)) {
      holdsRun = true;
      if ('source' in found) {
        const { source } = found;
        if (seen.has(source.path)) continue;
        // Such as `run.zip` beside `run/`, or the traces of a test's two contexts.
        if (names.has(source.name)) source.name = relativeTo(base, source.path);
        seen.add(source.path);
        names.add(source.name);
      }
      yield found;
    }
    if (!holdsRun && !options.only) {
      const known = KNOWN_FORMATS.join(', ');
      throw new CriticError('bad-input', `Found no run in ${path || 'these files'}. The known formats are: ${known}.`);
    }
  }
}

/** For each path, the nearest folder above it from which its name is its own. */
function basesOf(paths: string[]): Map<string, string> {
  const bases = new Map(paths.map((path) => [path, parentOf(path.replace(USUAL_FILE, ''))]));
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    const namesakes = new Map<string, string[]>();
    for (const [path, base] of bases) {
      const name = runName(base, path);
      namesakes.set(name, [...(namesakes.get(name) ?? []), path]);
    }
    for (const group of namesakes.values()) {
      if (group.every((path) => bases.get(path) === bases.get(group[0]!))) continue;
      for (const path of group) {
        const above = parentOf(bases.get(path)!);
        hasMoved ||= above !== bases.get(path);
        bases.set(path, above);
      }
    }
  }
  return bases;
}

async function* searchPath(search: Search, path: string): AsyncGenerator<Run | BadStep> {
  const items = await search.folder.list(path);
  if (items.length > 0) return yield* searchFolder(search, path, items);
  await search.folder.open(path).catch((cause: unknown) => {
    const reason = messageOf(cause).replace('it is a folder', 'it is an empty folder');
    throw new CriticError('bad-input', `Cannot read the run ${path}: ${reason}.`, { cause });
  });
  yield* searchFile(search, path);
}

async function* searchFolder(search: Search, path: string, items: FolderItem[]): AsyncGenerator<Run | BadStep> {
  // Beside a trace's events lie only its own pictures and the pages that it saved.
  const isTrace = items.some(({ name }) => name.endsWith('.trace'));
  for (const { name, isFolder } of items.toSorted((a, b) => byName.compare(a.name, b.name))) {
    const child = joinPath(path, name);
    if (name.startsWith('.') || name === 'node_modules' || child === search.except) continue;
    try {
      if (isFolder && !isTrace) yield* searchFolder(search, child, await search.folder.list(child));
      else if (!isFolder && MAY_BE_A_RUN.test(name)) yield* searchFile(search, child);
    } catch (error) {
      yield unreadable(runName(search.base, child), child, error);
    }
  }
}

async function* searchFile(search: Search, path: string): AsyncGenerator<Run | BadStep> {
  const { folder, base, archiveDepth, pixelRatio, only } = search;
  if (only && !only(path, archiveDepth)) return;
  const name = runName(base, path);
  try {
    const file = await folder.open(path);
    const head = new TextDecoder().decode(await file.read(0, HEAD_BYTES));
    // An archive may be cut before its signature is whole.
    if (head.startsWith('PK\x03\x04') || (/\.zip$/i.test(path) && file.size < 4)) {
      if (archiveDepth === MAX_ARCHIVE_DEPTH) throw new Error(`it lies inside ${archiveDepth} other archives`);
      const archive = await openZip(file, path);
      yield* searchFolder(
        { ...search, folder: archive, archiveDepth: archiveDepth + 1 },
        path,
        await archive.list(path),
      );
    } else {
      const run = await recognise({ folder, path, file, head, name, pixelRatio });
      if (run) yield run;
    }
  } catch (error) {
    yield unreadable(name, path, error);
  }
}

function relativeTo(base: string, path: string): string {
  return path.slice(base.length).replace(/^\//, '');
}

function runName(base: string, path: string): string {
  return relativeTo(base, path)
    .replace(USUAL_FILE, '')
    .replace(USUAL_FILE, '')
    .replace(/\.(?:jsonl?|html?|zip|pkl\.gz|parquet)$/i, '');
}
