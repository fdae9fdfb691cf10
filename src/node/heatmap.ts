import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { CriticError } from '../core/errors.js';
import { heatOf, heatPixels } from '../core/heat.js';
import type { Action, Frame, Verdict } from '../core/types.js';
import { causeOf } from './files.js';

/** The after picture under its attention map, with a ring at the action's point. */
export async function drawHeatmap(after: Frame, { x, y }: Action, { attention, ok }: Verdict): Promise<Sharp> {
  const { width, height } = after;
  const raw = { width, height, channels: 4 } as const;
  const cells = { width: attention.cols, height: attention.rows, channels: 4 } as const;
  const glow = await sharp(heatPixels(heatOf(attention)), { raw: cells })
    .resize(width, height, { fit: 'fill', kernel: 'linear' })
    .raw()
    .toBuffer();
  const unit = Math.max(1, Math.min(width, height) / 720);
  const ring = (colour: string, stroke: number): string =>
    `<circle cx="${x}" cy="${y}" r="${13 * unit}" fill="none" stroke="${colour}" stroke-width="${stroke * unit}"/>`;
  const rings = ring('#fff', 7) + ring(ok ? '#047857' : '#e11d48', 3);
  const point = Buffer.from(`<svg width="${width}" height="${height}">${rings}</svg>`);
  return sharp(after.data, { raw }).composite([{ input: glow, raw }, ...(x === undefined ? [] : [{ input: point }])]);
}

/** The format follows the file's extension. */
export async function writeHeatmap(path: string, after: Frame, action: Action, verdict: Verdict): Promise<void> {
  try {
    const format = extname(path).slice(1).toLowerCase() as Parameters<Sharp['toFormat']>[0];
    // Node names the cause of a failed write, where the encoder gives a page of its own errors.
    await writeFile(path, await (await drawHeatmap(after, action, verdict)).toFormat(format).toBuffer());
  } catch (cause) {
    throw new CriticError('bad-input', `Cannot write the heat map ${path}: ${causeOf(cause)}`, { cause });
  }
}
