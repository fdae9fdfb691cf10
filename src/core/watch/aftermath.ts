import type { Activity } from '../live/activity.js';
import type { Rect } from '../types.js';
import type { Motion } from './ambient.js';
import type { Film } from './film.js';
import type { Shot } from './platform.js';
import { cluster, encloses, grow, overlapsAny, totalArea } from '../pixels/rect.js';

const KEPT_FRAMES = 6;

/** A frame seen after the action. */
export interface Moment<Picture> {
  shot: Shot<Picture>;
  /** Everything in which it differs from the before frame, masks and ambient motion included. */
  differences: Rect[];
}

/** The frames since the action, and what moved in them beyond the motion that was there already. */
export class Aftermath<Picture> {
  latest: Moment<Picture>;
  lastMotionAt = performance.now();
  /** Where the page last moved. */
  lastMotion: Rect[] = [];
  private earlier: Moment<Picture>[] = [];
  private activity: Activity | undefined;
  private looks = 0;
  private lasting: Rect[];
  private passing: Rect[];

  constructor(
    private readonly film: Film<Picture>,
    readonly before: Shot<Picture>,
    readonly masks: readonly Rect[],
    motion: Motion,
  ) {
    this.latest = { shot: before, differences: [] };
    this.lasting = motion.lasting;
    this.passing = motion.passing;
  }

  /** The regions that move by themselves and in which the action did nothing. */
  get ambient(): Rect[] {
    const { ambient = [], affected = [] } = this.activity ?? {};
    const regions = [...this.lasting, ...ambient.map((rect) => grow(rect, 2))];
    return regions.filter((region) => !affected.some((rect) => encloses(grow(region, 8), rect)));
  }

  /** Drops the changes that lie in a mask or in ambient motion. */
  ownChanges(rects: readonly Rect[]): Rect[] {
    const ignored = [...this.masks, ...this.ambient].map((region) => grow(region, 1));
    return rects.filter((rect) => !overlapsAny(rect, ignored));
  }

  /** Takes one more frame. A frame that shows nothing new leaves `latest` as it is. */
  async look(activity: Activity | undefined): Promise<void> {
    this.activity = activity;
    const lookedAt = performance.now();
    const shot = await this.film.capture();
    const isFirst = this.looks++ === 0;
    const moved = await this.film.changes(this.latest.shot, shot);
    this.noteRecurrence(moved, isFirst);
    const motion = this.ownChanges(moved);
    if (isFirst || motion.length > 0) {
      if (!isFirst) this.remember(this.latest);
      this.latest = { shot, differences: isFirst ? moved : await this.film.changes(this.before, shot) };
      this.lastMotionAt = lookedAt;
      this.lastMotion = motion;
    }
    this.film.keepOnly([this.before, this.latest.shot, ...this.earlier.map((moment) => moment.shot)]);
  }

  /** The earlier frame that shows most of what has gone again, such as a toast, and where it shows it. */
  transient(): { moment: Moment<Picture>; gone: Rect[] } | undefined {
    const remaining = cluster(this.ownChanges(this.latest.differences), 4).map((rect) => grow(rect, 4));
    return this.earlier
      .map((moment) => ({
        moment,
        gone: this.ownChanges(moment.differences).filter((rect) => !overlapsAny(rect, remaining)),
      }))
      .filter(({ gone }) => gone.length > 0)
      .sort((a, b) => totalArea(b.gone) - totalArea(a.gone))[0];
  }

  /** A spot that moved once before the action, sat still through it and then moves again is on its own clock. */
  private noteRecurrence(moved: readonly Rect[], isFirst: boolean): void {
    const movedAgain = this.passing.filter((spot) => overlapsAny(spot, moved));
    this.passing = this.passing.filter((spot) => !movedAgain.includes(spot));
    // A witness knows better what caused a late change.
    if (!isFirst && !this.activity) this.lasting = [...this.lasting, ...movedAgain];
  }

  private remember(moment: Moment<Picture>): void {
    const shown = ({ differences }: Moment<Picture>): number => totalArea(this.ownChanges(differences));
    this.earlier = [moment, ...this.earlier].sort((a, b) => shown(b) - shown(a)).slice(0, KEPT_FRAMES);
  }
}
