import { CriticError, messageOf } from '../../core/errors.js';
import { chunksOf, nameOf, parentOf } from '../folder.js';
import { readLines } from '../lines.js';
import { readSteps } from '../step-file.js';
import type { BadStep } from '../types.js';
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

export const STEP_FILE = 'step file';
export const KNOWN_FORMATS = [STEP_FILE, ...IMPORTERS.map(({ name }) => name)];
const STEP_LINE = /(?:^|\n)[ \t]*\{[^\n]*"(?:before|after)"\s*:\s*"/;

/** A file whose format is known. */
export interface Run {
  source: Source;
  /** Absent for a step file. */
  importer?: Importer;
}

export async function recognise(source: Source): Promise<Run | undefined> {
  const isJsonLines = /\.jsonl$/i.test(source.path);
  const hasStepLine = (text: string): boolean => STEP_LINE.test(text) && !/^\s*</.test(text);
  // A step file may carry any other format's fields along, so its extension settles the matter.
  if (isJsonLines && hasStepLine(source.head)) return { source };
  for (const importer of IMPORTERS) if (await importer.recognises(source)) return { source, importer };
  if (hasStepLine(source.head)) return { source };
  if (isJsonLines && /^\uFFFD\uFFFD\0?[{\r\n]/.test(source.head)) throw new Error('it is UTF-16; save it as UTF-8');
  // A long field may come before the pictures.
  const first = isJsonLines && !source.head.includes('\n') && (await readLines(chunksOf(source.file)).next()).value;
  return first && hasStepLine(new TextDecoder().decode(first.bytes)) ? { source } : undefined;
}

/** A damaged place gives a `BadStep`, after the steps that could be read. */
export async function* entriesOf({ source, importer }: Run): AsyncGenerator<Entry> {
  const { folder, path, file, name } = source;
  try {
    if (!importer) return yield* readSteps(chunksOf(file), { name: nameOf(path), folder, base: parentOf(path) });
    let isEmpty = true;
    for await (const draft of importer.read(source)) {
      isEmpty = false;
      yield finishDraft(draft, source);
    }
    if (isEmpty) yield { id: name, episode: name, skipped: `This ${importer.name} file holds no actions.` };
  } catch (error) {
    yield unreadable(name, path, error);
  }
}

export function unreadable(name: string, path: string, cause: unknown): BadStep {
  // An importer that meets a field of the wrong kind fails with a TypeError, whose text would help nobody.
  const reason = cause instanceof TypeError ? 'its fields are not as its format has them' : messageOf(cause);
  const message = `Cannot read all of ${path}: ${reason.replace(/\.$/, '')}.`;
  return { id: name, episode: name, error: new CriticError('bad-input', message, { cause }) };
}
