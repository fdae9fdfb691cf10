import { readPictureHeader } from '../../core/picture-header.js';
import { toBase64 } from '../bytes.js';
import { MAX_LINE_BYTES } from '../lines.js';
import type { PictureBytes } from '../pictures.js';
import type { FrameRecord, FrameUse } from './records.js';

/** In characters of base64: 500 steps get 50 MB, and fewer steps may each take more. */
const REPORT_BUDGET = 50_000_000;
const LEAST_PER_STEP = 100_000;
const MOST_PER_STEP = 1_000_000;
/** A copy has the first of these sizes, in pixels; the next for each `LEEWAY` that the report is over its budget. */
const COPY_PIXELS = [1280 * 800, 960 * 600, 720 * 450, 480 * 300];
const LEEWAY = 1_000_000;
/** A correction holds two pictures on one line. */
const LARGEST_ORIGINAL = 0.45 * MAX_LINE_BYTES;

/** What is left of the budget when every step has its least. */
export function spareRoom(steps: number): number {
  return Math.max(0, REPORT_BUDGET - steps * LEAST_PER_STEP);
}

/** Decides how a report holds each picture: once, and as it is if the budget allows. */
export class FrameStore {
  private readonly stored = new Set<string>();
  private readonly perStep: number;
  private overBudget = 0;

  /** `room` is for large pictures that are no files: a correction cannot name them, so it needs their own bytes. */
  constructor(
    steps: number,
    private room: number,
  ) {
    this.perStep = Math.min(MOST_PER_STEP, Math.max(LEAST_PER_STEP, REPORT_BUDGET / steps));
  }

  beginStep(): void {
    this.overBudget -= this.perStep;
  }

  /** Notes a frame that the report now holds. */
  add({ id, url, exact }: FrameRecord): void {
    this.stored.add(id);
    const length = url.length - url.indexOf(',') - 1;
    if (exact && length > this.perStep / 2) this.room -= length;
    else this.overBudget += length;
  }

  /** Nothing if the report holds this picture already. `shrink` encodes it at a scale of at most 1. */
  async recordOf(
    { id, path }: FrameUse,
    picture: PictureBytes,
    shrink: (scale: number) => Promise<Uint8Array>,
  ): Promise<FrameRecord | undefined> {
    if (this.stored.has(id)) return undefined;
    const pixels = COPY_PIXELS[Math.max(0, Math.floor(this.overBudget / LEEWAY))] ?? COPY_PIXELS.at(-1)!;
    const length = 4 * Math.ceil(picture.bytes.length / 3);
    const exact = length <= this.perStep / 2 || (!path && length <= Math.min(this.room, LARGEST_ORIGINAL));
    const bytes = exact
      ? picture.bytes
      : await shrink(Math.min(1, Math.sqrt(pixels / (picture.width * picture.height))));
    const url = `data:image/${readPictureHeader(bytes).format};base64,${toBase64(bytes)}`;
    return { kind: 'frame', id, exact, url };
  }
}
