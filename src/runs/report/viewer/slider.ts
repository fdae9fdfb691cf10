import { find } from './dom.js';

/** A finger has to move this far sideways before it drags, in CSS pixels. */
const SLOP = 8;

const frames = find('#frames');
const slider = find<HTMLInputElement>('#slider');
let press: { x: number; y: number; isDragging: boolean } | undefined;

/** The share of the stage, in percent from its left, that shows the before frame. */
export function setSplit(split: number): void {
  slider.value = String(split);
  frames.style.setProperty('--split', `${slider.value}%`);
}

/** Shows all of the after frame, then all of the other: the quickest way to see a small change. */
export function flipSplit(): void {
  setSplit(slider.value === '0' ? 100 : 0);
}

function follow({ clientX }: PointerEvent): void {
  const { left, width } = frames.getBoundingClientRect();
  setSplit((100 * (clientX - left)) / width);
}

// The range input serves the keyboard alone: under a finger it would jump at the start of every scroll.
slider.addEventListener('input', () => setSplit(slider.valueAsNumber));
frames.addEventListener('pointerdown', (event) => {
  if (event.button !== 0 || !event.isPrimary) return;
  press = { x: event.clientX, y: event.clientY, isDragging: event.pointerType === 'mouse' };
  frames.setPointerCapture(event.pointerId);
  if (press.isDragging) follow(event);
});
frames.addEventListener('pointermove', (event) => {
  if (!press || !event.isPrimary) return;
  press.isDragging ||= Math.abs(event.clientX - press.x) > Math.max(SLOP, Math.abs(event.clientY - press.y));
  if (press.isDragging) follow(event);
});
for (const type of ['pointerup', 'pointercancel']) frames.addEventListener(type, () => (press = undefined));
