import { CriticError, messageOf } from '../core/errors.js';
import { describeValue, isRecord } from '../core/input.js';
import { concatBytes } from './bytes.js';

/** Room for two large screenshots as data URLs. */
export const MAX_LINE_BYTES = 32_000_000;
const LINE_FEED = 0x0a;

export interface FileLine {
  /** From 1. */
  number: number;
  /** Without its line feed; absent if the line is past the limit. */
  bytes?: Uint8Array;
}

/** Gives each line as soon as it is complete, and holds no more than one. */
export async function* readLines(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<FileLine> {
  let pieces: Uint8Array[] = [];
  let length = 0;
  let number = 1;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const feed = chunk.indexOf(LINE_FEED, start);
      const end = feed < 0 ? chunk.length : feed;
      const wasTooLong = length > MAX_LINE_BYTES;
      length += end - start;
      if (length <= MAX_LINE_BYTES) {
        pieces.push(chunk.subarray(start, end));
        if (feed >= 0) yield { number, bytes: concatBytes(pieces) };
      } else if (!wasTooLong) {
        pieces = [];
        yield { number };
      }
      if (feed >= 0) [pieces, length, number] = [[], 0, number + 1];
      start = end + 1;
    }
  }
  if (pieces.length > 0) yield { number, bytes: concatBytes(pieces) };
}

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The object on a line of JSON Lines, or nothing for a blank line. */
export function recordOf({ bytes }: FileLine): Record<string, unknown> | undefined {
  if (!bytes) throw new CriticError('too-large', `The line is longer than the limit of ${MAX_LINE_BYTES / 1e6} MB.`);
  let value: unknown;
  try {
    const text = utf8.decode(bytes).trim();
    if (!text) return undefined;
    value = JSON.parse(text);
  } catch (error) {
    throw new CriticError('bad-input', `The line is not one whole JSON object in UTF-8 (${messageOf(error)}).`);
  }
  if (!isRecord(value)) throw new CriticError('bad-input', `The line must be an object, not ${describeValue(value)}.`);
  return value;
}
