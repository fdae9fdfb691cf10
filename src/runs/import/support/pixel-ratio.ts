import type { Size } from '../importer.js';

/** What a run tells of its viewport, in CSS pixels. */
export interface ViewportClue {
  /** A point that lay inside it. */
  reached?: { x: number; y: number };
  height?: number;
}

/** The scales that systems and phones offer. */
const DENSE_RATIOS = [1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.625, 2.75, 3, 3.5, 4];
/** In CSS pixels. A fractional ratio on a wide screen is a desktop's own scaling, and no desktop is narrower. */
const NARROWEST = { upright: 320, window: 700, desktop: 1200 };
/** Room for a scroll bar, which the page's own height leaves out. */
const HEIGHT_SLACK = 20;

/** Pixels of the screenshot for each CSS pixel, if only one ratio fits its size and the clues. */
export async function inferPixelRatio(picture: Size, clues: AsyncIterable<ViewportClue>): Promise<number | undefined> {
  const isUpright = picture.height > picture.width;
  const isPlausible = (ratio: number): boolean =>
    picture.width / ratio >= NARROWEST[isUpright ? 'upright' : Number.isInteger(ratio) ? 'window' : 'desktop'];
  let ratios = [1, ...DENSE_RATIOS.filter(isPlausible)];
  for await (const { reached, height = NaN } of clues) {
    const measured = [1, ...DENSE_RATIOS].filter((ratio) => {
      const spare = picture.height / ratio - height;
      return spare > -1 && spare < HEIGHT_SLACK;
    });
    if (measured.length > 0) return measured.at(-1);
    if (!reached) continue;
    const fits = (ratio: number): boolean => reached.x * ratio <= picture.width && reached.y * ratio <= picture.height;
    ratios = ratios.filter((ratio) => ratio === 1 || fits(ratio));
  }
  return ratios.length === 1 ? 1 : undefined;
}
