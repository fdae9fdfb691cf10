import { COLD, heatPixels } from '../../../core/heat.js';
import { fromBase64 } from '../../bytes.js';
import type { StepRecord } from '../records.js';
import { urlOf } from './data.js';
import { find } from './dom.js';

const frames = find('#frames');
const slider = find<HTMLInputElement>('#slider');
const attention = find<HTMLInputElement>('#attention');
const sideBySide = find<HTMLInputElement>('#side-by-side');

function update(): void {
  frames.style.setProperty('--split', `${slider.value}%`);
  frames.classList.toggle('with-attention', attention.checked);
  frames.classList.toggle('side-by-side', sideBySide.checked);
}
for (const control of [slider, attention, sideBySide]) control.addEventListener('input', update);
update();

export const toggleAttention = (): void => attention.click();
export const toggleSideBySide = (): void => sideBySide.click();

/** Shows all of one frame, then all of the other: the quickest way to see a small change. */
export function flip(): void {
  slider.value = slider.value === '100' ? '0' : '100';
  sideBySide.checked = false;
  update();
}

export function showFrames({ before, after, action, heat }: StepRecord): void {
  // Frames of two sizes lie on one stage at one scale, from its top left corner.
  const width = Math.max(before.width, after.width);
  const height = Math.max(before.height, after.height);
  frames.style.setProperty('--shape', String(width / height));
  frames.classList.toggle('tall', height > 2.5 * width);
  for (const [side, frame] of Object.entries({ before, after })) {
    find<HTMLImageElement>(`#${side} img`).src = urlOf(frame);
    Object.assign(find(`#${side} .picture`).style, {
      width: percent(frame.width / width),
      height: percent(frame.height / height),
    });
    const point = find(`#${side} .point`);
    point.hidden = action.x === undefined;
    Object.assign(point.style, { left: percent((action.x ?? 0) / width), top: percent((action.y ?? 0) / height) });
  }
  showHeat(heat);
}

function showHeat({ rows, cols, cells }: StepRecord['heat']): void {
  const heat = Array.from(fromBase64(cells), (byte) => byte / 255);
  const canvas = Object.assign(find<HTMLCanvasElement>('#heat'), { width: cols, height: rows });
  canvas.getContext('2d')!.putImageData(new ImageData(heatPixels(heat), cols, rows), 0, 0);
  const warmColumns = heat.flatMap((value, cell) => (value > COLD ? [cell % cols] : []));
  // Where the whole page changed, a full glow would only hide it.
  canvas.style.opacity = String(Math.max(0.35, 1 - (1.5 * warmColumns.length) / heat.length));
  // The slider opens left of the change, so that the change is seen.
  const leftmost = warmColumns.reduce((least, column) => Math.min(least, column), cols);
  slider.value = String(Math.max(4, Math.min(50, (100 * (leftmost - 2)) / cols)));
  update();
}

function percent(share: number): string {
  return `${share * 100}%`;
}
