import { COLD, heatPixels } from '../../../core/heat.js';
import type { Point, Size } from '../../../core/types.js';
import { fromBase64 } from '../../bytes.js';
import { SIDES, type FrameUse, type StepRecord, type TimelineRecord } from '../records.js';
import { frameOf } from './data.js';
import { find, onClick, percent } from './dom.js';
import { flipSplit, setSplit } from './slider.js';

const stage = find('.stage');
const frames = find('#frames');
const attention = find<HTMLInputElement>('#attention');
const sideBySide = find<HTMLInputElement>('#side-by-side');

function update(): void {
  frames.classList.toggle('with-attention', attention.checked);
  frames.classList.toggle('side-by-side', sideBySide.checked && frames.classList.contains('pair'));
}
for (const control of [attention, sideBySide]) control.addEventListener('input', update);

export const toggleAttention = (): void => attention.click();
export const toggleSideBySide = (): void => sideBySide.click();

export function flip(): void {
  sideBySide.checked = false;
  flipSplit();
  update();
}
onClick('#flip', flip);

/** Shows whichever frames the entry has. */
export function showFrames(entry: TimelineRecord): void {
  const present = SIDES.flatMap((side) => entry[side] ?? []);
  stage.hidden = present.length === 0;
  find('#switches').hidden = present.length < 2;
  if (stage.hidden) return;
  // Frames of two sizes lie on one stage at one scale, from its top left corner.
  const width = Math.max(...present.map((frame) => frame.width));
  const height = Math.max(...present.map((frame) => frame.height));
  stage.style.setProperty('--shape', String(width / height));
  stage.style.setProperty('--width', `${width}px`);
  frames.classList.toggle('tall', height > 2.5 * width);
  frames.classList.toggle('pair', present.length === 2);

  const { x, y } = entry.action ?? {};
  for (const side of SIDES) {
    const frame = entry[side];
    find(`#${side}`).hidden = find(`#${side}-caption`).hidden = !frame;
    if (!frame) continue;
    find<HTMLImageElement>(`#${side} img`).src = frameOf(frame).url;
    fit(`#${side} img`, frame, { width, height });
    const point = find(`#${side} .point`);
    point.hidden = x === undefined;
    Object.assign(point.style, { left: percent((x ?? 0) / width), top: percent((y ?? 0) / height) });
  }
  find('#glow').hidden = entry.kind !== 'step';
  const focus = entry.kind === 'step' ? showHeat(entry, { width, height }) : undefined;
  // The slider opens left of the change, as far as that leaves a fair part of both frames to be seen.
  setSplit(Math.max(25, Math.min(50, (100 * (focus?.x ?? width)) / width - 2)));
  update();
  stage.scrollTop = ((focus?.y ?? y ?? 0) / height) * frames.offsetHeight - stage.clientHeight / 2;
}

function fit(selector: string, frame: FrameUse, { width, height }: Size): void {
  Object.assign(find(selector).style, { width: percent(frame.width / width), height: percent(frame.height / height) });
}

/** Returns where the strongest change begins, if anything glows. */
function showHeat({ heat: { rows, cols, cells }, after }: StepRecord, size: Size): Point | undefined {
  const heat = Array.from(fromBase64(cells), (byte) => byte / 255);
  const canvas = Object.assign(find<HTMLCanvasElement>('#heat'), { width: cols, height: rows });
  const warm = heat.filter((value) => value > COLD).length;
  if (warm === 0) return undefined;
  canvas.getContext('2d')!.putImageData(new ImageData(heatPixels(heat), cols, rows), 0, 0);
  fit('#heat', after, size);
  // Where the whole page changed, a full glow would only hide it.
  canvas.style.opacity = String(Math.max(0.35, 1 - (1.5 * warm) / heat.length));
  const hottest = heat.reduce((best, value, cell) => (value > heat[best]! ? cell : best), 0);
  const row = Math.floor(hottest / cols);
  const column = heat.slice(row * cols, hottest + 1).findLastIndex((value) => value <= COLD) + 1;
  return { x: (column / cols) * after.width, y: ((row + 0.5) / rows) * after.height };
}
