import { JSONParser } from '@streamparser/json';
import { messageOf } from '../../../core/errors.js';
import { chunksOf, type Folder, type RunFile } from '../../folder.js';
import { readLines, recordOf } from '../../lines.js';

/** Of a part of a run that has to be in memory at once. */
export const MAX_PART_BYTES = 500_000_000;

/** Every field of a stranger's file may be missing. What is taken from it is checked when a draft becomes a step. */
export type Loose<Shape> = Shape extends object ? { [Key in keyof Shape]?: Loose<Shape[Key]> } : Shape;

export function checkPartSize(bytes: number): void {
  if (bytes > MAX_PART_BYTES) throw new Error(`one part of it is past the limit of ${MAX_PART_BYTES / 1e6} MB`);
}

export async function readText(file: RunFile, start = 0, end = file.size): Promise<string> {
  checkPartSize(end - start);
  return new TextDecoder().decode(await file.read(start, end));
}

/** The text of a file beside the run that only adds detail, such as the task. The steps do not depend on it. */
export function readCompanion(folder: Folder, path: string): Promise<string | undefined> {
  return folder
    .open(path)
    .then(readText)
    .catch(() => undefined);
}

export function parseCompanion<Shape>(text: string | undefined): Loose<Shape> | undefined {
  try {
    return JSON.parse(text ?? '') as Loose<Shape>;
  } catch {
    return undefined;
  }
}

/** The values at JSON paths such as `$.history.*`, one at a time. A cut file gives its whole values, then throws. */
export async function* jsonValues<Shape>(file: RunFile, ...paths: string[]): AsyncGenerator<Loose<Shape>> {
  const parser = new JSONParser({ paths, keepStack: false, stringBufferSize: 1 << 16 });
  const ready: Loose<Shape>[] = [];
  let failure: unknown;
  let heldBytes = 0;
  parser.onValue = ({ value }) => ready.push((value ?? {}) as Loose<Shape>);
  parser.onError = (error) => (failure ??= error);
  for await (const chunk of chunksOf(file)) {
    parser.write(chunk);
    heldBytes = ready.length > 0 ? 0 : heldBytes + chunk.length;
    checkPartSize(heldBytes);
    yield* ready.splice(0);
    if (failure) throw new Error(`its JSON is damaged (${messageOf(failure).slice(0, 120)})`);
  }
  if (!parser.isEnded) throw new Error('its JSON is cut short');
}

export interface JsonLine<Shape> {
  number: number;
  value?: Loose<Shape>;
  damaged?: string;
}

export async function* jsonLines<Shape>(file: RunFile): AsyncGenerator<JsonLine<Shape>> {
  for await (const line of readLines(chunksOf(file))) {
    try {
      const value = recordOf(line) as Loose<Shape> | undefined;
      if (value) yield { number: line.number, value };
    } catch (error) {
      yield { number: line.number, damaged: `line ${line.number}: ${messageOf(error)}` };
    }
  }
}

export function hasKeys(text: string, ...keys: string[]): boolean {
  return /^\s*[[{]/.test(text) && keys.every((key) => new RegExp(`"${key}"\\s*:`).test(text));
}
