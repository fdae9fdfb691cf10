const layers = new Set<HTMLElement>();
let captures = 0;
let leftTheScreen = Promise.resolve();

/** Resolves once what the DOM holds now has been painted. A hidden page neither paints nor runs frame callbacks. */
export function nextPaint(): Promise<void> {
  if (document.hidden) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = (): void => {
      document.removeEventListener('visibilitychange', finish);
      resolve();
    };
    document.addEventListener('visibilitychange', finish);
    requestAnimationFrame(() => requestAnimationFrame(finish));
  });
}

function applyVisibility(): void {
  for (const layer of layers) layer.style.visibility = captures > 0 ? 'hidden' : '';
}

export function layerShown(layer: HTMLElement): void {
  layers.add(layer);
  applyVisibility();
}

export function layerHidden(layer: HTMLElement): void {
  if (layers.delete(layer)) leftTheScreen = nextPaint();
}

/** Runs a capture with every overlay of the page off the screen. Otherwise the overlay would be the change. */
export async function withoutOverlays<Result>(capture: () => Promise<Result>): Promise<Result> {
  captures++;
  if (captures === 1 && layers.size > 0) leftTheScreen = nextPaint();
  applyVisibility();
  try {
    await leftTheScreen;
    return await capture();
  } finally {
    captures--;
    applyVisibility();
  }
}
