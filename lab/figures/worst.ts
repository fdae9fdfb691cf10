// Draws the steps that a training run judges worst, to look at before the next round of data.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { program } from 'commander';
import sharp from 'sharp';
import { readLabelledSteps, type LabelledStep } from '../../src/node/labelled-steps.js';
import type { RunPicture } from '../../src/runs/types.js';
import { cachePath } from '../support/paths.js';

const { count } = program
  .argument('<steps>', 'a validation step file')
  .argument('<prepared>', 'the same steps, prepared')
  .argument('<run>', "training's --out folder")
  .option('--count <steps>', 'how many', Number, 50)
  .parse()
  .opts<{ count: number }>();
const [file, prepared, run] = program.args;

const CELL = { width: 490, height: 306 };
const STEPS_ON_SHEET = 10;

async function cellOf(picture: RunPicture, { action: { x, y } }: LabelledStep, number: number): Promise<Buffer> {
  const image = sharp(await picture.read());
  const { width, height } = await image.metadata();
  const point =
    x === undefined ? '' : `<circle cx="${x}" cy="${y}" r="${width / 70}" fill="none" stroke="#f0f" stroke-width="5"/>`;
  const marks = `<svg width="${CELL.width}" height="${CELL.height}" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none">
    ${point}<text y="${height / 10}" font-size="${height / 10}" fill="#f0f">${number}</text></svg>`;
  return image
    .resize({ ...CELL, fit: 'fill' })
    .composite([{ input: Buffer.from(marks) }])
    .toBuffer();
}

const predict = ['-m', 'training.predict', prepared, '--logits', '--model', run];
const logits = JSON.parse(execFileSync('training/python', predict, { encoding: 'utf8' })) as number[];
const worst = (await readLabelledSteps([file]))
  .map((step, i) => ({ step, wrongness: step.label === 'success' ? -logits[i] : logits[i] }))
  .sort((a, b) => b.wrongness - a.wrongness)
  .slice(0, count);

const folder = cachePath('worst');
mkdirSync(folder, { recursive: true });
for (let first = 0; first < worst.length; first += STEPS_ON_SHEET) {
  const cells: { input: Buffer; left: number; top: number }[] = [];
  for (const [place, { step, wrongness }] of worst.slice(first, first + STEPS_ON_SHEET).entries()) {
    console.log(
      first + place,
      wrongness.toFixed(1),
      step.id,
      step.label,
      String(step.tags ?? ''),
      JSON.stringify(step.action),
    );
    for (const picture of [step.before, step.after]) {
      const at = { left: (cells.length % 4) * (CELL.width + 4), top: Math.floor(cells.length / 4) * (CELL.height + 4) };
      cells.push({ input: await cellOf(picture, step, first + place), ...at });
    }
  }
  const size = { width: 4 * (CELL.width + 4), height: (STEPS_ON_SHEET / 2) * (CELL.height + 4) };
  await sharp({ create: { ...size, channels: 3, background: 'black' } })
    .composite(cells)
    .toFile(`${folder}/${first}.png`);
}
console.log(`Sheets in ${folder}`);
