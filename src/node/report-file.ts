import { createReadStream } from 'node:fs';
import { mkdir, open, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { CriticError } from '../core/errors.js';
import { formatRecord, readRecords, REPORT_OPENING } from '../runs/report/html.js';
import type { EndRecord, FrameRecord, JobRecord, ReportRecord, TimelineRecord } from '../runs/report/records.js';
import { diskFolder } from './disk-folder.js';
import { causeOf } from './files.js';

export function isReport(path: string): Promise<boolean> {
  return diskFolder
    .open(path)
    .then((file) => file.read(0, REPORT_OPENING.length))
    .then(
      (head) => new TextDecoder().decode(head) === REPORT_OPENING,
      () => false,
    );
}

/** The system's error for a full disk names no file. */
async function writing<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  return work().catch((cause: unknown) => {
    if (cause instanceof CriticError) throw cause;
    throw new CriticError('bad-input', `Cannot write the report ${path}: ${causeOf(cause)}.`, { cause });
  });
}

/** A report that grows in `<path>.part` and takes its name only when it is whole. */
export class ReportFile {
  /** What an interrupted job left, for as long as it matches this one. */
  private earlier?: ReturnType<typeof readRecords>;
  private keptBytes = 0;

  private constructor(
    private readonly path: string,
    private readonly handle: FileHandle,
    private readonly earlierBytes: number,
  ) {}

  static async open(path: string, job: JobRecord): Promise<ReportFile> {
    return writing(path, async () => {
      if ((await stat(path).catch(() => undefined))?.isFile() === false) throw new Error('it is not a regular file');
      await mkdir(dirname(path), { recursive: true });
      const handle = await open(`${path}.part`, 'a');
      const file = new ReportFile(path, handle, (await handle.stat()).size);
      await file.begin(job);
      return file;
    });
  }

  /** The next entry of the interrupted job, if it was made from the same input. Otherwise the rest is dropped. */
  async resume(key: string): Promise<{ frames: FrameRecord[]; record: TimelineRecord } | undefined> {
    const frames: FrameRecord[] = [];
    for (let next = await this.nextEarlier(); next; next = await this.nextEarlier()) {
      const { record, end } = next;
      if (record.kind === 'frame') {
        frames.push(record);
      } else if ('key' in record && record.key === key) {
        this.keptBytes = end;
        return { frames, record };
      } else break;
    }
    await writing(this.path, () => this.dropEarlier());
    return undefined;
  }

  append(...records: ReportRecord[]): Promise<void> {
    return writing(this.path, async () => {
      await this.dropEarlier();
      await this.handle.appendFile(records.map(formatRecord).join(''));
    });
  }

  async finish(end: EndRecord): Promise<void> {
    await this.append(end);
    await writing(this.path, async () => {
      await this.handle.close();
      await rename(`${this.path}.part`, this.path);
    });
  }

  async discard(): Promise<void> {
    await this.handle.close();
    await rm(`${this.path}.part`);
  }

  private async begin(job: JobRecord): Promise<void> {
    this.earlier = readRecords(createReadStream(`${this.path}.part`));
    // The text is compared, not the record: it also holds the viewer's hashes, which a new version changes.
    const opening = Buffer.from(formatRecord(job));
    const first = await this.nextEarlier();
    const found =
      first?.end === opening.length && (await (await diskFolder.open(`${this.path}.part`)).read(0, first.end));
    if (found && opening.equals(found)) this.keptBytes = opening.length;
    else await this.append(job);
  }

  /** A line that lacks only its line feed is not whole either. */
  private async nextEarlier(): Promise<{ record: ReportRecord; end: number } | undefined> {
    const next = await this.earlier?.next();
    return next && !next.done && next.value.end <= this.earlierBytes ? next.value : undefined;
  }

  private async dropEarlier(): Promise<void> {
    if (!this.earlier) return;
    await this.earlier.return(undefined);
    this.earlier = undefined;
    await this.handle.truncate(this.keptBytes);
  }
}
