import type { Rect } from '../types.js';
import type { Film } from './film.js';
import type { Glimpse, Shot } from './platform.js';
import { cluster, grow, overlaps, overlapsAny, union } from '../pixels/rect.js';
import { sleep } from './time.js';

const LOOK_EVERY_MS = 100;
/** Longer than a transition, so that a fade which is just ending does not count as lasting motion. */
const LASTING_MS = 550;
/** A clock's next change is often one digit further along. */
const MARGIN = 12;
/** Two frames far apart may be alike by chance, so each vouches for no longer than this. */
const GLIMPSE_WORTH_MS = 400;

/** What moved while nobody acted, in CSS pixels. */
export interface Motion {
  lasting: Rect[];
  /** Moved once: a late image, or an advert that turns more slowly than the page was observed. */
  passing: Rect[];
}

interface Spot {
  rect: Rect;
  firstMoved: number;
  lastMoved: number;
}

interface IdleSettings<Picture> {
  ms: number;
  masks: readonly Rect[];
  /** The last step's lasting motion. Seeing all of it again ends the observation early. */
  known: readonly Rect[];
  /** If these show the page as it is now, the time since counts as observed. */
  glimpses: readonly Glimpse<Picture>[];
}

/** For how long the page is known to have looked as it does in `shot`. */
async function stillFor<Picture>(
  film: Film<Picture>,
  shot: Shot<Picture>,
  { glimpses, masks }: IdleSettings<Picture>,
): Promise<number> {
  let ms = 0;
  for (const [newer, { picture, at }] of [...glimpses].reverse().entries()) {
    const changes = await film.changes({ ...shot, picture, width: picture.width, height: picture.height }, shot);
    if (changes.some((rect) => !overlapsAny(rect, masks))) break;
    ms = Math.min(performance.now() - at, (newer + 1) * GLIMPSE_WORTH_MS);
  }
  return ms;
}

/** Watches the idle page to learn what moves by itself. Its last frame is the step's before frame. */
export async function observeIdle<Picture>(
  film: Film<Picture>,
  settings: IdleSettings<Picture>,
): Promise<{ before: Shot<Picture>; motion: Motion }> {
  const { ms, masks, known } = settings;
  let shot = await film.capture();
  const stillMs = ms > 0 && known.length === 0 ? await stillFor(film, shot, settings) : 0;
  let spots: Spot[] = [];
  const started = performance.now();
  const lasts = (spot: Spot): boolean =>
    spot.lastMoved - spot.firstMoved >= Math.min(LASTING_MS, ms / 2) || overlapsAny(spot.rect, known);
  const seenEnough = (now: number): boolean => {
    if (now - started >= 2 * ms) return true;
    if (spots.some((spot) => !lasts(spot) && now - spot.lastMoved < ms)) return false;
    const allSeenAgain = known.length > 0 && known.every((rect) => spots.some((spot) => overlaps(spot.rect, rect)));
    return allSeenAgain || now - started + (spots.length === 0 ? stillMs : 0) >= ms;
  };

  while (!seenEnough(performance.now())) {
    await sleep(Math.min(LOOK_EVERY_MS, ms), film.signal);
    const next = await film.capture();
    const changes = (await film.changes(shot, next)).filter((rect) => !overlapsAny(rect, masks));
    for (const rect of cluster(changes, MARGIN)) spots = withMovement(spots, rect, performance.now());
    shot = next;
    film.keepOnly([shot]);
  }
  const rectsOf = (chosen: Spot[]): Rect[] => chosen.map((spot) => grow(spot.rect, MARGIN));
  return {
    before: shot,
    motion: { lasting: rectsOf(spots.filter(lasts)), passing: rectsOf(spots.filter((spot) => !lasts(spot))) },
  };
}

function withMovement(spots: readonly Spot[], rect: Rect, now: number): Spot[] {
  const touched = spots.filter((spot) => overlaps(grow(spot.rect, MARGIN), rect));
  const merged: Spot = {
    rect: touched.map((spot) => spot.rect).reduce(union, rect),
    firstMoved: Math.min(now, ...touched.map((spot) => spot.firstMoved)),
    lastMoved: now,
  };
  return [...spots.filter((spot) => !touched.includes(spot)), merged];
}
