import { CriticError, messageOf } from '../../core/errors.js';
import { chunksOf, joinPath, nameOf, parentOf, type Folder, type FolderItem } from '../folder.js';
import { readSteps } from '../step-file.js';
import { finishDraft } from './finish.js';
import { agentNet } from './formats/agentnet.js';
import { aitw } from './formats/aitw.js';
import { androidWorld } from './formats/android-world.js';
import { browserUse } from './formats/browser-use.js';
import { midsceneReport } from './formats/midscene-report.js';
import { midscene } from './formats/midscene.js';
import { mind2Web } from './formats/mind2web.js';
import { onlineMind2Web } from './formats/online-mind2web.js';
import { osWorld } from './formats/osworld.js';
import { playwright } from './formats/playwright.js';
import { webArena } from './formats/webarena.js';
import { webVoyager } from './formats/webvoyager.js';
import type { Entry, Importer, Source } from './importer.js';
import { openZip } from './support/zip-folder.js';

const IMPORTERS: Importer[] = [
  playwright,
  browserUse,
  midscene,
  webVoyager,
  agentNet,
  webArena,
  osWorld,
  mind2Web,
  onlineMind2Web,
  aitw,
  androidWorld,
  midsceneReport,
];

const HEAD_BYTES = 65_536;
/** In a folder, only these are opened. A file that is named by itself always is. */
const MAY_BE_A_RUN = /\.(?:jsonl?|ndjson|html?|zip|trace|gz|parquet)$|\.tfrecord|-\d{5}-of-\d{5}$/i;
/** Files that every run calls the same, so that the run is better known by its folder. */
const USUAL_FILE =
  /\/(?:(?:\d+-)?trace\.(?:zip|trace)|(?:history|interact_messages|result)\.json|(?:traj|steps)\.jsonl)$/;
const STEP_LINE = /^[ \t]*\{.*"(?:before|after)"\s*:\s*"/m;
/** An archive of traces is two deep. */
const MAX_ARCHIVE_DEPTH = 2;
const byName = new Intl.Collator('en', { numeric: true });

export interface ImportOptions {
  /** A folder to leave out of the search: the output, where it lies inside the run. */
  except?: string;
  /** Pixels of a screenshot for each CSS pixel, for the formats that do not record it. */
  pixelRatio?: number;
  /** Told the format of each file that holds a run. */
  onFormat?: (format: string) => void;
}

interface Search extends ImportOptions {
  folder: Folder;
  /** Runs are named by their path from here. */
  base: string;
  archiveDepth: number;
}

/**
 * Every step of the runs in files, or in folders and their subfolders, in a fixed order and one at a time.
 * Give all of a job's paths in one call, so that runs of one name are told apart.
 * A damaged file gives a `BadStep` and the search goes on. Throws if a path holds no run at all.
 */
export async function* importRuns(
  folder: Folder,
  paths: string | string[],
  options: ImportOptions = {},
): AsyncGenerator<Entry> {
  for (const [path, base] of basesOf([paths].flat()))
    yield* importPath({ ...options, folder, base, archiveDepth: 0 }, path);
}

/** For each path, the nearest folder above it from which its name is its own. */
function basesOf(paths: string[]): Map<string, string> {
  const bases = new Map(paths.map((path) => [path, parentOf(path.replace(USUAL_FILE, ''))]));
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    const namesakes = new Map<string, string[]>();
    for (const [path, base] of bases) {
      const name = runName({ base }, path);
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

async function* importPath(search: Search, path: string): AsyncGenerator<Entry> {
  const { folder } = search;
  const items = await folder.list(path);
  if (items.length === 0) {
    await folder.open(path).catch((cause: unknown) => {
      const reason = messageOf(cause).replace('it is a folder', 'it is an empty folder');
      throw new CriticError('bad-input', `Cannot read the run ${path}: ${reason}.`, { cause });
    });
  }
  let found = false;
  for await (const entry of items.length > 0 ? searchFolder(search, path, items) : importFile(search, path)) {
    found = true;
    yield entry;
  }
  if (!found) {
    const known = ['step file', ...IMPORTERS.map(({ name }) => name)].join(', ');
    throw new CriticError('bad-input', `Found no run in ${path || 'these files'}. The known formats are: ${known}.`);
  }
}

async function* searchFolder(search: Search, path: string, items: FolderItem[]): AsyncGenerator<Entry> {
  // Beside a trace's events lie only its own pictures and the pages that it saved.
  const isTrace = items.some(({ name }) => name.endsWith('.trace'));
  for (const { name, isFolder } of items.toSorted((a, b) => byName.compare(a.name, b.name))) {
    const child = joinPath(path, name);
    if (name.startsWith('.') || name === 'node_modules' || child === search.except) continue;
    try {
      if (isFolder && !isTrace) yield* searchFolder(search, child, await search.folder.list(child));
      else if (!isFolder && MAY_BE_A_RUN.test(name)) yield* importFile(search, child);
    } catch (error) {
      yield unreadable(search, child, error);
    }
  }
}

async function* importFile(search: Search, path: string): AsyncGenerator<Entry> {
  const { folder, archiveDepth, pixelRatio } = search;
  try {
    const file = await folder.open(path);
    const head = new TextDecoder().decode(await file.read(0, HEAD_BYTES));
    if (head.startsWith('PK\x03\x04')) {
      if (archiveDepth === MAX_ARCHIVE_DEPTH) throw new Error(`it lies inside ${archiveDepth} other archives`);
      const archive = await openZip(file, path);
      yield* searchFolder(
        { ...search, folder: archive, archiveDepth: archiveDepth + 1 },
        path,
        await archive.list(path),
      );
    } else {
      yield* importSource(search, { folder, path, file, head, name: runName(search, path), pixelRatio });
    }
  } catch (error) {
    yield unreadable(search, path, error);
  }
}

async function* importSource(search: Search, source: Source): AsyncGenerator<Entry> {
  const { folder, path, file, head, name } = source;
  const hasStepLine = STEP_LINE.test(head) && !/^\s*</.test(head);
  // A step file may carry any other format's fields along, so its extension settles the matter.
  const importer = hasStepLine && /\.jsonl$/i.test(path) ? undefined : await importerOf(source);
  if (importer) {
    search.onFormat?.(importer.name);
    let isEmpty = true;
    for await (const draft of importer.read(source)) {
      isEmpty = false;
      yield finishDraft(draft, source);
    }
    if (isEmpty) yield { id: name, episode: name, skipped: `This ${importer.name} file holds no actions.` };
  } else if (hasStepLine) {
    search.onFormat?.('step file');
    for await (const step of readSteps(chunksOf(file), { name: nameOf(path), folder, base: parentOf(path) })) {
      yield { ...step, episode: step.episode ?? name };
    }
  }
}

async function importerOf(source: Source): Promise<Importer | undefined> {
  for (const importer of IMPORTERS) if (await importer.recognises(source)) return importer;
  return undefined;
}

function runName({ base }: Pick<Search, 'base'>, path: string): string {
  const relative = path.slice(base.length).replace(/^\//, '');
  return relative
    .replace(USUAL_FILE, '')
    .replace(USUAL_FILE, '')
    .replace(/\.(?:jsonl?|html?|zip|pkl\.gz|parquet)$/i, '');
}

function unreadable(search: Search, path: string, cause: unknown): Entry {
  const name = runName(search, path);
  // An importer that meets a field of the wrong kind fails with a TypeError, whose text would help nobody.
  const reason = cause instanceof TypeError ? 'its fields are not as its format has them' : messageOf(cause);
  const message = `Cannot read all of ${path}: ${reason.replace(/\.$/, '')}.`;
  return { id: name, episode: name, error: new CriticError('bad-input', message, { cause }) };
}
