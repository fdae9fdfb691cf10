import { digestOf } from '../bytes.js';
import type { Entry } from '../import/importer.js';
import type { EndRecord } from './records.js';

/** A pass without scoring, so that the size of the job is known from its start. */
export async function survey(entries: AsyncIterable<Entry>): Promise<EndRecord> {
  const end: EndRecord = { kind: 'end', entries: 0, digest: '' };
  for await (const entry of entries) {
    end.entries++;
    end.digest = await digestOf(JSON.stringify([end.digest, entry.id, 'action' in entry && entry.action]));
  }
  return end;
}
