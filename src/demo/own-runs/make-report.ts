import type { Critic } from '../../browser/index.js';
import { blobFile } from '../../runs/blob-file.js';
import { nameOf } from '../../runs/folder.js';
import { importRuns } from '../../runs/import/import-runs.js';
import { listedFolder } from '../../runs/listed-folder.js';
import { FrameStore } from '../../runs/report/frame-store.js';
import { formatRecord } from '../../runs/report/html.js';
import { prepare } from '../../runs/report/prepare.js';
import { createRecorder } from '../../runs/report/recorder.js';
import { REPORT_FORMAT } from '../../runs/report/records.js';
import { addToSummary, emptySummary, type Summary } from '../../runs/report/summary.js';
import { survey } from '../../runs/report/survey.js';
import type { DroppedFile } from './dropped-files.js';

/** A page knows no file's path, so corrections can only hold the pictures themselves. A tab still opens this much. */
const ROOM_FOR_ORIGINALS = 250_000_000;

/** The report that `viscritic report` writes, from files in the browser and the critic in its worker. */
export async function makeReport(
  critic: Critic<Blob>,
  files: DroppedFile[],
  { rescore, onProgress }: { rescore: boolean; onProgress: (done: number, total: number) => void },
): Promise<{ report: Blob; title: string; summary: Summary }> {
  const tops = new Set(files.map(([path]) => path.split('/')[0]));
  const prefix = tops.size === 1 ? '' : 'files/';
  const root = tops.size === 1 ? [...tops][0]! : 'files';
  const folder = listedFolder(files.map(([path, file]) => [prefix + path, () => blobFile(file)]));

  const end = await survey(importRuns(folder, root));
  const record = createRecorder(
    { critic, decode: async ({ bytes }) => new Blob([bytes as BlobPart]), shrink },
    new FrameStore(end.entries, ROOM_FOR_ORIGINALS),
  );
  const title = nameOf(root);
  const summary = emptySummary();
  const parts: BlobPart[] = [formatRecord({ kind: 'job', format: REPORT_FORMAT, title, threshold: critic.threshold })];
  for await (const entry of importRuns(folder, root)) {
    onProgress(parts.length - 1, end.entries);
    const made = await record(await prepare(entry, { rescore }))();
    addToSummary(summary, made.record);
    // A Blob leaves the page's heap, and the browser may keep it on disk.
    parts.push(new Blob([...made.frames, made.record].map(formatRecord)));
  }
  return { report: new Blob([...parts, formatRecord(end)], { type: 'text/html' }), title, summary };
}

async function shrink(picture: Blob, scale: number): Promise<Uint8Array> {
  const bitmap = await createImageBitmap(picture);
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = Object.assign(canvas.getContext('2d')!, { imageSmoothingQuality: 'high' });
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return new Uint8Array(await (await canvas.convertToBlob({ type: 'image/webp', quality: 0.6 })).arrayBuffer());
}
