import type { Page } from 'playwright-core';
import type { Size } from '../../core/types.js';
import { guard } from '../../core/watch/time.js';
import { VIEWPORT_MODULE } from '../../witness/probe.generated.js';
import { PageDialogs } from './dialogs.js';
import { worldsOf } from './worlds.js';

const ANSWER_MS = 2000;
const USUAL: Size = { width: 1280, height: 720 };

/** For a page that cannot be asked. */
export const nominalViewport = (page: Page): Size => page.viewportSize() ?? USUAL;

/** In CSS pixels. A phone shows a page without a viewport tag zoomed out, so that more of them fit than its size says. */
export async function viewportOf(page: Page): Promise<Size> {
  const ask = async (): Promise<Size> => {
    const module = await (await worldsOf(page.mainFrame())).apart(VIEWPORT_MODULE);
    return module.call('shownSize').finally(() => module.release()) as Promise<Size>;
  };
  if (PageDialogs.of(page).open) return nominalViewport(page);
  return guard(ask(), undefined, { ms: ANSWER_MS, what: 'Reading the page' }).catch(() => nominalViewport(page));
}
