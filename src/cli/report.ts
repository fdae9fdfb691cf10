import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { CriticError } from '../core/errors.js';
import { plural } from '../core/text/plural.js';
import { diskFolder, diskPath } from '../node/disk-folder.js';
import { modelDigest } from '../node/model-folder.js';
import { isReport, ReportFile } from '../node/report-file.js';
import { folderOf, pathFrom, shardPicture } from '../node/report-paths.js';
import { nodeReportPlatform } from '../node/report-platform.js';
import { nameOf } from '../runs/folder.js';
import { importRuns } from '../runs/import/import-runs.js';
import type { Entry } from '../runs/import/importer.js';
import { FrameStore, spareRoom } from '../runs/report/frame-store.js';
import { mergeShards, type ShardFile } from '../runs/report/merge.js';
import { prepare, type Prepared } from '../runs/report/prepare.js';
import { createRecorder } from '../runs/report/recorder.js';
import { REPORT_FORMAT, type JobRecord, type Shard } from '../runs/report/records.js';
import { addToSummary, emptySummary, headlineOf, type Summary } from '../runs/report/summary.js';
import { survey } from '../runs/report/survey.js';
import { ahead, withBulkCritic } from './bulk.js';
import type { CriticOptions } from './critic-options.js';
import { EXIT } from './exit-code.js';
import { print, printable, warn } from './output.js';
import { refuseToOverwrite } from './overwrite.js';
import { startProgress } from './progress.js';

export interface ReportOptions extends CriticOptions {
  out: string;
  shard?: Shard;
  pixelRatio?: number;
  rescore?: boolean;
  json?: boolean;
}

const MOST_FAILURES_LISTED = 10;

export async function reportCommand(runs: string[], options: ReportOptions): Promise<number> {
  await checkOutput(options.out, runs);
  const areReports = await Promise.all(runs.map(isReport));
  if (areReports.includes(true) && (areReports.includes(false) || options.shard)) {
    throw new CriticError('bad-input', "To merge, give only the shards' reports, and no --shard.");
  }
  const summary = emptySummary();
  const resumed = areReports[0] ? await merge(runs, options.out, summary) : await scoreRuns(runs, options, summary);

  for (const { id, reason } of summary.skipped) warn(`${id}  skipped  ${reason}`);
  for (const { id, error } of summary.errors) warn(`${id}  error  ${error}`);
  if (resumed > 0) warn(`Resumed after ${plural(resumed, 'step')} of an interrupted job.`);
  await print(
    options.json ? JSON.stringify({ report: options.out, resumed, ...summary }) : describe(summary, options.out),
  );
  // A gate in CI must not pass because nothing was looked at. A shard may rightly be empty.
  if (summary.errors.length > 0 || (summary.steps === 0 && !options.shard)) return EXIT.error;
  return summary.failed.length > 0 ? EXIT.rejected : EXIT.accepted;
}

/** A report may be written into a run's folder, but not over one of the run's files. */
async function checkOutput(out: string, runs: string[]): Promise<void> {
  await refuseToOverwrite('--out', out, runs);
  const liesInRun = runs.some((run) => diskPath(out).startsWith(`${diskPath(run)}/`));
  const holdsSomething = ((await stat(out).catch(() => undefined))?.size ?? 0) > 0;
  if (holdsSomething && (liesInRun || !/\.html?$/i.test(out)) && !(await isReport(out))) {
    throw new CriticError('bad-input', `--out ${out} exists and is not a report. Choose another name.`);
  }
}

/** Returns how many steps an interrupted job had already scored. */
async function scoreRuns(runs: string[], options: ReportOptions, summary: Summary): Promise<number> {
  const { out, pixelRatio, rescore } = options;
  const entries = (): AsyncGenerator<Entry> => importRuns(diskFolder, runs.map(diskPath), { pixelRatio });
  const end = await survey(entries());
  const { index: shardIndex, count: shards } = options.shard ?? { index: 1, count: 1 };
  const steps = Math.ceil((end.entries - shardIndex + 1) / shards);

  return withBulkCritic(options, steps, async ({ critic, window }) => {
    const job: JobRecord = {
      kind: 'job',
      format: REPORT_FORMAT,
      title: nameOf(diskPath(runs[0]!)) + (runs.length > 1 ? ` and ${runs.length - 1} more` : ''),
      model: await modelDigest(options.model),
      threshold: critic.threshold,
      shard: options.shard,
      folder: options.shard && folderOf(out),
    };
    const file = await ReportFile.open(out, job);
    const store = new FrameStore(end.entries, spareRoom(end.entries) / shards);
    const progress = startProgress('Scoring', steps);
    let resumed = 0;
    async function* unscored(): AsyncGenerator<Prepared> {
      let position = 0;
      for await (const entry of entries()) {
        if (position++ % shards !== shardIndex - 1) continue;
        const prepared = await prepare(entry, { rescore, pathOf: (picture) => pathFrom(out, picture) });
        const earlier = await file.resume(prepared.key);
        if (!earlier) {
          yield prepared;
          continue;
        }
        store.beginStep();
        for (const frame of earlier.frames) store.add(frame);
        addToSummary(summary, earlier.record);
        resumed++;
        progress.advance();
      }
    }
    for await (const finish of ahead(unscored(), window, createRecorder(nodeReportPlatform(critic), store))) {
      const { frames, record } = await finish();
      await file.append(...frames, record);
      addToSummary(summary, record);
      progress.advance();
    }
    progress.clear();
    await file.finish(end);
    return resumed;
  });
}

async function merge(reports: string[], out: string, summary: Summary): Promise<number> {
  const shards = reports.map((name): ShardFile => ({
    name,
    chunks: createReadStream(name),
    movePath: (path, job) => pathFrom(out, shardPicture(name, job, path)),
  }));
  let file: ReportFile | undefined;
  try {
    for await (const record of mergeShards(shards)) {
      if (record.kind === 'job') file = await ReportFile.open(out, record);
      else await (record.kind === 'end' ? file!.finish(record) : file!.append(record));
      if ('episode' in record) addToSummary(summary, record);
    }
  } catch (error) {
    await file?.discard();
    throw error;
  }
  return 0;
}

function describe({ steps, live, failed, errors, skipped }: Summary, out: string): string {
  const lines = failed.slice(0, MOST_FAILURES_LISTED).map(({ id, outcome, reason }) => `${id}  ${outcome}  ${reason}`);
  if (failed.length > lines.length) lines.push(`and ${failed.length - lines.length} more`);
  if (live > 0) lines.push(`${plural(live, 'verdict')} came from the live recording, not from the pictures.`);
  const others =
    errors.length + skipped.length > 0
      ? ` (${skipped.length}${steps > 0 ? ' more' : ''} skipped, ${errors.length} unreadable)`
      : '';
  return printable([...lines, `${headlineOf(failed.length, steps)}${others}. Wrote ${out}`].join('\n'));
}
