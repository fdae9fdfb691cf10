import { pageControlsOf } from '../appearance/controls.js';
import type { Sight } from '../live/signals.js';
import type { Action, Critic, Rect, Verdict } from '../types.js';
import type { Aftermath, Moment } from './aftermath.js';
import { pixelsPerUnit, type Film } from './film.js';
import type { Finding } from './fuse.js';
import type { Shot, Witness } from './platform.js';
import { aimOf, cluster, grow, overlaps, overlapsAny, totalArea } from '../pixels/rect.js';
import { guard } from './time.js';

/** Past this share of the viewport the page has scrolled or been replaced, and old ambient regions mean nothing. */
const WHOLE_PAGE = 0.25;
/** How far a pressed style or a ripple reaches from the action's aim. */
const PRESS_REACH = 48;
const LARGEST_SPINNER = 128;

export const STILL_MOVING: Finding = {
  source: 'timing',
  detail: 'the page was still moving at the deadline',
  doubt: true,
};

/** The critic's view of a step: its verdict, the frame that it judged, and what timing adds. */
export interface Review<Picture> extends Omit<Sight, 'area'> {
  after: Shot<Picture>;
  findings: Finding[];
}

/** Chooses the frame that tells what the action did, and has the critic score it. */
export class Reviewer<Picture> {
  private readonly scored = new WeakMap<Moment<Picture>, { masking: string; pixels: Verdict }>();

  constructor(
    private readonly critic: Critic<Picture>,
    private readonly film: Film<Picture>,
    private readonly aftermath: Aftermath<Picture>,
    private readonly step: { action: Action; task?: string },
    private readonly witness?: Witness,
  ) {}

  /** `stillMoving`: the deadline came before the page settled. */
  async review(stillMoving: boolean): Promise<Review<Picture>> {
    const last = await this.view(this.aftermath.latest);
    if (stillMoving) return { ...last, isMoving: true };
    return (await this.briefEffect(last)) ?? last;
  }

  /** What the motion at the deadline says. It names a timeout only by its own shape, never on the model's word alone. */
  unsettled({ pixels, differences }: Review<Picture>): Finding {
    const spots = cluster(this.aftermath.lastMotion, 24);
    const isSmall = ({ width, height }: Rect): boolean => Math.max(width, height) <= LARGEST_SPINNER;
    // A timer or a video that the action started also moves for ever, but comes with other changes.
    const isAllThatChanged = pixels.outcome === 'no-op' && cluster(differences, 24).every(isSmall);
    if (spots.length === 1 && isSmall(spots[0]) && (isAllThatChanged || pixels.outcome === 'timeout')) {
      return {
        source: 'timing',
        detail: 'the page was still loading at the deadline',
        outcome: 'timeout',
        confidence: 0.8,
      };
    }
    return STILL_MOVING;
  }

  private async view(moment: Moment<Picture>): Promise<Review<Picture>> {
    const { shot, differences } = moment;
    const changes = this.aftermath.ownChanges(differences);
    const viewportArea = shot.viewport.width * shot.viewport.height;
    const ambient =
      totalArea(changes) > WHOLE_PAGE * viewportArea
        ? []
        : this.aftermath.ambient.filter((region) => overlapsAny(region, differences));
    const pixels = await this.score(moment, ambient);

    const findings: Finding[] = [];
    if (ambient.length > 0) {
      const aim = aimOf(this.step.action);
      const mayHideEffect =
        totalArea(cluster(ambient, 0)) > WHOLE_PAGE * viewportArea ||
        (aim !== undefined && overlapsAny(grow(aim, PRESS_REACH), ambient));
      findings.push({
        source: 'timing',
        detail: 'motion that goes on without the action was ignored',
        doubt: mayHideEffect && pixels.outcome === 'no-op',
      });
    }
    return { pixels, differences: changes, isMoving: false, after: shot, findings };
  }

  private async score(moment: Moment<Picture>, ambient: Rect[]): Promise<Verdict> {
    const masking = JSON.stringify(ambient);
    const known = this.scored.get(moment);
    if (known?.masking === masking) return known.pixels;

    // Copying keeps both frames natural, where a flat fill would look like a skeleton. The after frame keeps its own
    // ambient regions, since an error or a spinner may have appeared over them.
    const after = await this.film.patch(moment.shot, this.aftermath.before, this.aftermath.masks);
    const before = await this.film.patch(this.aftermath.before, after, ambient);
    const { signal } = this.film;
    const action = inPicturePixels(this.step.action, before);
    const { witness } = this;
    const controls = witness && pageControlsOf(witness.signals(), action, pixelsPerUnit(before), witness.origin);
    const pixels = await guard(
      this.critic.score(
        { before: before.picture, after: after.picture, action, task: this.step.task, controls },
        { signal },
      ),
      signal,
    );
    this.scored.set(moment, { masking, pixels });
    return pixels;
  }

  /** A message that came and went is the action's result. Input that came and went is not. */
  private async briefEffect(last: Review<Picture>): Promise<Review<Picture> | undefined> {
    const transient = this.aftermath.transient();
    if (!transient) return undefined;
    const aim = aimOf(this.step.action);
    if (aim && transient.gone.every((rect) => overlaps(rect, grow(aim, PRESS_REACH)))) return undefined;

    const brief = await this.view(transient.moment);
    const isInput = ['type', 'select', 'scroll', 'drag'].includes(this.step.action.type);
    const showedError = brief.pixels.outcome === 'page-error' && (brief.pixels.sure || !last.pixels.ok);
    const showedSuccess = brief.pixels.ok && last.pixels.outcome === 'no-op' && !isInput;
    if (!showedError && !showedSuccess) return undefined;
    const note: Finding = { source: 'timing', detail: 'judged on a change that showed only briefly' };
    return { ...brief, findings: [note, ...brief.findings] };
  }
}

export function inPicturePixels(action: Action, shot: Shot<unknown>): Action {
  const by = pixelsPerUnit(shot);
  const { x, y, box } = action;
  return {
    ...action,
    ...(x !== undefined && y !== undefined && { x: x * by.x, y: y * by.y }),
    ...(box && { box: [box[0] * by.x, box[1] * by.y, box[2] * by.x, box[3] * by.y] as const }),
  };
}
