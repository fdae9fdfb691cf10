import { CriticError } from '../../core/errors.js';
import { readRecords } from './html.js';
import { READABLE_FORMATS, REPORT_FORMAT, SIDES, type JobRecord, type ReportRecord } from './records.js';

export interface ShardFile {
  name: string;
  chunks: AsyncIterable<Uint8Array>;
  /** Turns a picture's path from this shard into its path from the merged report. */
  movePath?(path: string, job: JobRecord): string;
}

interface OpenShard {
  name: string;
  job: JobRecord;
  next(): Promise<ReportRecord>;
}

/** The records of one report, from those of all its shards. Throws unless they are the whole of one job. */
export async function* mergeShards(reports: ShardFile[]): AsyncGenerator<ReportRecord> {
  const shards: OpenShard[] = [];
  for (const report of reports) shards.push(await openShard(report));
  shards.sort((a, b) => (a.job.shard?.index ?? 1) - (b.job.shard?.index ?? 1));
  checkOneJob(shards);
  yield { ...shards[0]!.job, format: REPORT_FORMAT, shard: undefined, folder: undefined };

  const frames = new Set<string>();
  const ends = new Map<OpenShard, ReportRecord>();
  // Steps were dealt to the shards in turn, so taking them in turn restores their order.
  while (ends.size < shards.length) {
    for (const shard of shards.filter((shard) => !ends.has(shard))) {
      let record = await shard.next();
      for (; record.kind === 'frame'; record = await shard.next()) {
        if (!frames.has(record.id)) yield record;
        frames.add(record.id);
      }
      if (record.kind === 'end') ends.set(shard, record);
      else yield record;
    }
  }
  const end = ends.get(shards[0]!)!;
  const stranger = shards.find((shard) => JSON.stringify(ends.get(shard)) !== JSON.stringify(end));
  if (stranger) throw refusal(`${stranger.name} and ${shards[0]!.name} were made from different steps`);
  yield end;
}

async function openShard({ name, chunks, movePath }: ShardFile): Promise<OpenShard> {
  const records = readRecords(chunks);
  const read = async (): Promise<ReportRecord> => {
    const { done, value } = await records.next();
    if (done) throw refusal(`${name} is cut short; run that shard again`);
    return value.record;
  };
  const job = await read();
  if (job.kind !== 'job' || !READABLE_FORMATS.includes(job.format)) {
    throw refusal(`${name} is from a later version of viscritic`);
  }
  const next = async (): Promise<ReportRecord> => {
    const record = await read();
    for (const frame of 'episode' in record ? SIDES.map((side) => record[side]) : []) {
      if (frame?.path && movePath) frame.path = movePath(frame.path, job);
    }
    return record;
  };
  return { name, job, next };
}

function checkOneJob(shards: OpenShard[]): void {
  const first = shards[0]!;
  const count = first.job.shard?.count ?? 1;
  for (const [place, { name, job }] of shards.entries()) {
    if (job.model !== first.job.model || job.threshold !== first.job.threshold) {
      throw refusal(`${name} and ${first.name} were made with different models or thresholds`);
    }
    const { index, count: ownCount } = job.shard ?? { index: 1, count: 1 };
    if (ownCount !== count) throw refusal(`${name} is one of ${ownCount} shards, and ${first.name} one of ${count}`);
    if (index <= place) throw refusal(`${name} and ${shards[place - 1]!.name} are both shard ${index}/${count}`);
    if (index > place + 1) throw refusal(`shard ${place + 1}/${count} is missing`);
  }
  if (shards.length < count) throw refusal(`shard ${shards.length + 1}/${count} is missing`);
}

function refusal(cause: string): CriticError {
  return new CriticError('bad-input', `Cannot merge the reports: ${cause}.`);
}
