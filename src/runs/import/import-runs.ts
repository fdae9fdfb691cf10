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
 * Every step of the runs in a file, or in a folder and its subfolders, in a fixed order and one at a time.
 * A damaged file gives a `BadStep` and the search goes on. Throws if it finds no run at all.
 */
export async function* importRuns(folder: Folder, path: string, options: ImportOptions = {}): AsyncGenerator<Entry> {
  const items = await folder.list(path);
  if (items.length === 0) {
    await folder.open(path).catch((cause: unknown) => {
      const reason = messageOf(cause).replace('it is a folder', 'it is an empty folder');
      throw new CriticError('bad-input', `Cannot read the run ${path}: ${reason}.`, { cause });
    });
  }
  const search = { ...options, folder, base: parentOf(path.replace(USUAL_FILE, '')), archiveDepth: 0 };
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
  const { folder, archiveDepth } = search;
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
      yield* importSource(search, { folder, path, file, head, name: runName(search, path) });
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

function runName({ base }: Search, path: string): string {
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
