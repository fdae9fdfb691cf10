import { formatStep } from '../../step-file.js';
import type { FrameUse, StepRecord } from '../records.js';
import { frameOf } from './data.js';
import { make } from './dom.js';
import { labelOf } from './labels.js';

/** How a step file gets the very picture that was judged, if it can. */
export function originalOf(frame: FrameUse): string | undefined {
  if (frame.path) return frame.path;
  const { exact, url } = frameOf(frame);
  return exact ? url : undefined;
}

/** A step file of these steps, and how many of them have only the report's lossy copies. */
export async function correctionsOf(steps: StepRecord[]): Promise<{ file: Blob; lossy: number }> {
  const lines: Blob[] = [];
  let lossy = 0;
  for (const step of steps) {
    const [before, after] = [step.before, step.after].map(originalOf);
    const pictures = before && after ? { before, after } : await copiesOf(step);
    if (!before || !after) lossy++;
    lines.push(new Blob([formatStep({ ...step, ...pictures, label: labelOf(step), verdict: undefined })]));
  }
  return { file: new Blob(lines, { type: 'application/jsonl' }), lossy };
}

/** The copies may each be smaller than their original, so the pair and the action are brought to one scale. */
async function copiesOf(step: StepRecord): Promise<{ before: string; after: string } & Pick<StepRecord, 'action'>> {
  const { action } = step;
  const copies = await Promise.all([step.before, step.after].map(copyOf));
  const scale = Math.min(...copies.map((copy) => copy.scale));
  const [x, y] = [action.x, action.y].map((value) => value && value * scale);
  const box = action.box?.map((side) => side * scale) as typeof action.box;
  const [before, after] = copies.map((copy) => copy.urlAt(scale));
  return { before: before!, after: after!, action: { ...action, x, y, box } };
}

async function copyOf(frame: FrameUse): Promise<{ scale: number; urlAt(scale: number): string }> {
  const image = Object.assign(new Image(), { src: frameOf(frame).url });
  await image.decode();
  const ownScale = image.naturalWidth / frame.width;
  return {
    scale: ownScale,
    urlAt(scale) {
      if (scale === ownScale) return image.src;
      const [width, height] = [Math.round(frame.width * scale), Math.round(frame.height * scale)];
      const canvas = Object.assign(make('canvas'), { width, height });
      Object.assign(canvas.getContext('2d')!, { imageSmoothingQuality: 'high' }).drawImage(image, 0, 0, width, height);
      return canvas.toDataURL();
    },
  };
}
