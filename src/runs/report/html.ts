import { isRecord } from '../../core/input.js';
import { readLines } from '../lines.js';
import type { ReportRecord } from './records.js';
import { VIEWER_HTML, VIEWER_POLICY } from './viewer.generated.js';

export const REPORT_OPENING = '<!doctype html><html lang="en" data-viscritic-report>';
const RECORD_OPENING = '<script type="application/json"';
const RECORD_CLOSING = '</script>';

/** The policy lets the page run its own viewer and show its own pictures, and load nothing. */
const HEAD = [
  REPORT_OPENING,
  '<meta charset="utf-8">',
  `<meta http-equiv="Content-Security-Policy" content="${VIEWER_POLICY}">`,
  '<meta name="viewport" content="width=device-width, initial-scale=1">',
  '<title>VisCritic report</title>\n',
].join('');

/** A record's part of the file. With every `<` escaped, a run's text cannot end its element. */
export function formatRecord(record: ReportRecord): string {
  const json = JSON.stringify(record).replaceAll('<', '\\u003c');
  const mark = record.kind === 'frame' ? `id="frame-${record.id.replace(/\W/g, '')}"` : 'data-record';
  const line = `${RECORD_OPENING} ${mark}>${json}${RECORD_CLOSING}\n`;
  return record.kind === 'job' ? HEAD + line : record.kind === 'end' ? line + VIEWER_HTML : line;
}

/** The records of a report, each with the byte at which its line ends. Stops where the report is cut. */
export async function* readRecords(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<{ record: ReportRecord; end: number }> {
  const decoder = new TextDecoder();
  let end = 0;
  for await (const { number, bytes } of readLines(chunks)) {
    if (!bytes) return;
    end += bytes.length + 1;
    if (number === 1) continue;
    const record = recordOfLine(decoder.decode(bytes).trimEnd());
    if (!record) return;
    yield { record, end };
  }
}

function recordOfLine(line: string): ReportRecord | undefined {
  if (!line.startsWith(RECORD_OPENING) || !line.endsWith(RECORD_CLOSING)) return undefined;
  try {
    const value: unknown = JSON.parse(line.slice(line.indexOf('>') + 1, -RECORD_CLOSING.length));
    return isRecord(value) ? (value as unknown as ReportRecord) : undefined;
  } catch {
    return undefined;
  }
}
