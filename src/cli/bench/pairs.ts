import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sharp from 'sharp';
import { CriticError } from '../../core/errors.js';
import type { Action, Frame } from '../../core/types.js';
import { decodeStep, readStepFile } from '../../node/step-files.js';
import { haveOneSize } from '../../runs/figures/baselines.js';

export const SHIPPED_PAIRS = fileURLToPath(new URL('../../../public/bench/mixed/steps.jsonl', import.meta.url));
/** All of them are held decoded. */
const MOST_PAIRS = 48;

export interface Pair {
  kind: string;
  before: Frame;
  after: Frame;
  action: Action;
  task?: string;
  files: { before: string; after: string };
}

const imageOf = ({ data, width, height }: Frame): ReturnType<typeof sharp> =>
  sharp(data, { raw: { width, height, channels: 4 } });

/** The first steps of a file, decoded, and as PNG files in `folder`. */
export async function readPairs(path: string, folder: string): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for await (const step of readStepFile(path)) {
    if ('error' in step) throw step.error;
    const frames = await decodeStep(step);
    if (!haveOneSize(frames.before, frames.after)) continue;
    const files = {
      before: join(folder, `${pairs.length}-before.png`),
      after: join(folder, `${pairs.length}-after.png`),
    };
    // Without alpha, as a browser writes them.
    for (const side of ['before', 'after'] as const)
      await imageOf(frames[side]).removeAlpha().png().toFile(files[side]);
    const { action, task, tags } = step;
    if (pairs.push({ ...frames, action, task, files, kind: tags?.[0] ?? 'untagged' }) === MOST_PAIRS) break;
  }
  if (pairs.length === 0) throw new CriticError('bad-input', `${path} has no step whose two frames have one size.`);
  return pairs;
}

/** The pair as a screen of three times the pixel ratio shows it: 4K, from 1280×720. */
export async function tripled(pair: Pair): Promise<Pair> {
  const enlarge = async (frame: Frame): Promise<Frame> => {
    const size = { width: 3 * frame.width, height: 3 * frame.height };
    return {
      ...size,
      data: await imageOf(frame)
        .resize({ ...size, kernel: 'linear' })
        .raw()
        .toBuffer(),
    };
  };
  const { x, y, box } = pair.action;
  const action: Action = {
    ...pair.action,
    x: x && 3 * x,
    y: y && 3 * y,
    box: box && [3 * box[0], 3 * box[1], 3 * box[2], 3 * box[3]],
  };
  return { ...pair, action, before: await enlarge(pair.before), after: await enlarge(pair.after) };
}

/** A step file that goes round the pairs. */
export async function writeStepFile(path: string, pairs: Pair[], steps: number): Promise<void> {
  const lines = Array.from({ length: steps }, (_, id) => {
    const { files, action, task } = pairs[id % pairs.length];
    return `${JSON.stringify({ id, ...files, action, task })}\n`;
  });
  await writeFile(path, lines.join(''));
}
