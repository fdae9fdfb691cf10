import { readPictureHeader } from '../../core/picture-header.js';
import { toBase64 } from '../bytes.js';
import type { PictureBytes } from '../pictures.js';
import type { FrameRecord } from './records.js';

/** In characters of base64: 500 steps get 50 MB, and fewer steps may each take more. */
const REPORT_BUDGET = 50_000_000;
const LEAST_PER_STEP = 100_000;
const MOST_PER_STEP = 1_000_000;
/** A copy has the first of these sizes, in pixels; the next for each `LEEWAY` that the report is over its budget. */
const COPY_PIXELS = [1280 * 800, 960 * 600, 720 * 450, 480 * 300];
const LEEWAY = 1_000_000;

/** Decides how a report holds each picture: once, and as it is if the budget allows. */
export class FrameStore {
  private readonly stored = new Set<string>();
  private readonly perStep: number;
  private overBudget = 0;

  constructor(steps: number) {
    this.perStep = Math.min(MOST_PER_STEP, Math.max(LEAST_PER_STEP, REPORT_BUDGET / steps));
  }

  beginStep(): void {
    this.overBudget -= this.perStep;
  }

  /** Notes a frame that the report now holds. */
  add({ id, url }: FrameRecord): void {
    this.stored.add(id);
    this.overBudget += url.length;
  }

  /** Nothing if the report holds this picture already. `shrink` encodes it at a scale of at most 1. */
  async recordOf(
    id: string,
    picture: PictureBytes,
    shrink: (scale: number) => Promise<Uint8Array>,
  ): Promise<FrameRecord | undefined> {
    if (this.stored.has(id)) return undefined;
    const pixels = COPY_PIXELS[Math.max(0, Math.floor(this.overBudget / LEEWAY))] ?? COPY_PIXELS.at(-1)!;
    const fits = (picture.bytes.length * 4) / 3 <= this.perStep / 2;
    const bytes = fits
      ? picture.bytes
      : await shrink(Math.min(1, Math.sqrt(pixels / (picture.width * picture.height))));
    return { kind: 'frame', id, url: `data:image/${readPictureHeader(bytes).format};base64,${toBase64(bytes)}` };
  }
}
