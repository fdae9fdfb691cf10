import type { Locator } from 'playwright-core';
import { asCriticError } from '../../core/errors.js';
import { isRecord } from '../../core/input.js';
import type { Rect } from '../../core/types.js';
import { guard } from '../../core/watch/time.js';

export function isLocator(value: unknown): value is Locator {
  return isRecord(value) && typeof value.elementHandle === 'function';
}

interface Limits {
  timeout: number;
  signal?: AbortSignal;
}

/** The box of the one element that a locator names, unless it is hidden. */
export async function locate(
  locator: Locator,
  { timeout, signal, reveal }: Limits & { reveal: boolean },
): Promise<Rect | undefined> {
  const find = async (): ReturnType<typeof locate> => {
    const element = await locator.elementHandle({ timeout });
    try {
      // Playwright's action would scroll to it, and that scroll would pass for the action's effect.
      if (reveal) {
        await element
          .evaluate((node) => node.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' }))
          // A page that has replaced its globals can break `evaluate`.
          .catch(() => element.scrollIntoViewIfNeeded({ timeout: timeout / 2 }))
          .catch(() => {});
      }
      // The page may have drawn it afresh meanwhile.
      return (await element.boundingBox()) ?? (await locator.boundingBox({ timeout })) ?? undefined;
    } finally {
      element.dispose().catch(() => {});
    }
  };
  try {
    return await guard(find(), signal, { ms: timeout + 1000, what: 'Finding the element' });
  } catch (error) {
    if (locator.page().isClosed()) throw asCriticError(error, 'capture-failed', 'The page was closed');
    throw asCriticError(error, 'bad-action', `${String(locator)} does not match exactly one element`);
  }
}

/** A locator masks every element that it matches now, which may be none. */
export async function rectsOf(mask: readonly (Rect | Locator)[], { timeout, signal }: Limits): Promise<Rect[]> {
  const boxesOf = async (locator: Locator): Promise<Rect[]> => {
    const boxes = await Promise.all((await locator.all()).map((one) => one.boundingBox({ timeout })));
    return boxes.filter((box) => box !== null);
  };
  try {
    const finding = Promise.all(mask.map(async (item) => (isLocator(item) ? boxesOf(item) : [item])));
    return (await guard(finding, signal, { ms: timeout + 1000, what: 'Finding the masks' })).flat();
  } catch (error) {
    throw asCriticError(error, 'bad-input', 'Cannot find the masked elements');
  }
}
