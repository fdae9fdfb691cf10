import { canvasOf, heatPatches } from '../browser/overlay/heat.js';
import type { Attention } from '../core/types.js';

/** A picture shrunk to at most `width` pixels, under its attention map if one is given. */
export function frameView(picture: ImageBitmap, width: number, attention?: Attention): HTMLElement {
  const scale = Math.min(1, width / picture.width);
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  const context = canvas.getContext('2d')!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);

  const view = Object.assign(document.createElement('span'), { className: 'frame' });
  view.style.setProperty('--ratio', String(picture.width / picture.height));
  view.append(canvas);
  for (const patch of attention ? heatPatches(attention) : []) {
    const heat = view.appendChild(Object.assign(canvasOf(patch), { className: 'heat' }));
    const [left, top, width] = [patch.bounds.x, patch.bounds.y, patch.bounds.width].map((share) => `${share * 100}%`);
    Object.assign(heat.style, { left, top, width, height: `${patch.bounds.height * 100}%` });
  }
  return view;
}
