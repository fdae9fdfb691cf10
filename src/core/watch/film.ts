import { asCriticError } from '../errors.js';
import type { Point, Rect } from '../types.js';
import type { Platform, Shot } from './platform.js';
import { cluster, encloses, grow, scaleRect } from '../pixels/rect.js';
import { guard } from './time.js';

/** How long a capture or a question to the page may take past the end of its phase. */
const GRACE_MS = 4000;

export function pixelsPerUnit({ width, height, viewport }: Shot<unknown>): Point {
  return { x: width / viewport.width, y: height / viewport.height };
}

export function sameSize(a: Shot<unknown>, b: Shot<unknown>): boolean {
  return a.width === b.width && a.height === b.height;
}

/** One step's use of the platform: bounds each call in time, speaks CSS pixels, and owns the pictures. */
export class Film<Picture> {
  private readonly held = new Set<Shot<Picture>>();
  private readonly stop = new AbortController();
  private phaseEnd = performance.now();

  constructor(
    private readonly platform: Platform<Picture>,
    readonly signal: AbortSignal | undefined,
  ) {}

  /** Starts a phase that should be over in `ms`. */
  allow(ms: number): void {
    this.phaseEnd = performance.now() + ms;
  }

  async bounded<Value>(what: string, work: () => Promise<Value>): Promise<Value> {
    const ms = Math.max(0, this.phaseEnd - performance.now()) + GRACE_MS;
    try {
      return await guard(work(), this.signal, { ms, what });
    } catch (error) {
      throw asCriticError(error, 'capture-failed', `${what} failed`);
    }
  }

  capture(): Promise<Shot<Picture>> {
    return this.bounded('Capturing the page', async () => this.hold(await this.platform.capture(this.stop.signal)));
  }

  /** What differs, in CSS pixels, apart from a blinking caret. */
  async changes(first: Shot<Picture>, second: Shot<Picture>): Promise<Rect[]> {
    if (!sameSize(first, second)) return [{ x: 0, y: 0, ...second.viewport }];
    const found = await this.bounded('Comparing frames', () => this.platform.compare(first.picture, second.picture));
    const { x, y } = pixelsPerUnit(second);
    const rects = found.map((rect) => scaleRect(rect, 1 / x, 1 / y));
    const carets = cluster(rects, 2).filter(({ width, height }) => width <= 2 && height >= 8 && height <= 64);
    return rects.filter((rect) => !carets.some((caret) => encloses(grow(caret, 1), rect)));
  }

  /** `base`, with `rects` (CSS pixels) taken from `source`. */
  async patch(base: Shot<Picture>, source: Shot<Picture>, rects: readonly Rect[]): Promise<Shot<Picture>> {
    if (rects.length === 0 || !sameSize(base, source)) return base;
    const { x, y } = pixelsPerUnit(base);
    const scaled = rects.map((rect) => scaleRect(rect, x, y));
    return this.bounded('Masking a frame', async () =>
      this.hold({ ...base, picture: await this.platform.patch(base.picture, source.picture, scaled) }),
    );
  }

  /** Releases every picture but these. */
  keepOnly(shots: readonly (Shot<Picture> | undefined)[]): void {
    for (const shot of this.held) {
      if (shots.includes(shot)) continue;
      this.held.delete(shot);
      this.platform.release?.(shot.picture);
    }
  }

  close(handedOver: readonly Shot<Picture>[]): void {
    this.stop.abort();
    this.keepOnly(handedOver);
  }

  private hold(shot: Shot<Picture>): Shot<Picture> {
    // A picture can arrive after the step has given up on it.
    if (this.stop.signal.aborted) this.platform.release?.(shot.picture);
    else this.held.add(shot);
    return shot;
  }
}
