// How often a screen is accepted against itself, when its second picture was saved in another way.
import { program } from 'commander';
import sharp, { type Sharp } from 'sharp';
import type { Size } from '../../src/core/types.js';
import { loadCritic } from '../../src/node/index.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';

const options = program
  .argument('<steps...>', 'labelled step files, whose before pictures and actions are used')
  .option('--model <folder>')
  .option('--every <count>', 'take one step in so many', Number, 1)
  .parse()
  .opts<{ model?: string; every: number }>();

const WAYS: Record<string, (picture: Sharp, size: Size) => Sharp> = {
  'the same': (picture) => picture,
  'JPEG 90': (picture) => picture.jpeg({ quality: 90 }),
  'JPEG 70': (picture) => picture.jpeg({ quality: 70 }),
  'JPEG 40': (picture) => picture.jpeg({ quality: 40 }),
  'WebP 75': (picture) => picture.webp({ quality: 75, effort: 0 }),
  'a pixel less at the right and bottom': (picture, { width, height }) =>
    picture.extract({ left: 0, top: 0, width: width - 1, height: height - 1 }),
  'a pixel less at the left and top': (picture, { width, height }) =>
    picture.extract({ left: 1, top: 1, width: width - 1, height: height - 1 }),
  'twice the size': (picture, { width }) => picture.resize(2 * width),
  '1.5 times the size': (picture, { width }) => picture.resize(Math.round(1.5 * width)),
  'three quarters of the size': (picture, { width }) => picture.resize(Math.round(0.75 * width)),
};

const critic = await loadCritic({ model: options.model });
const steps = (await readLabelledSteps(program.args))
  .filter(({ action }) => action.type !== 'wait' && action.type !== 'look')
  .filter((_, index) => index % options.every === 0);
const accepted = Object.fromEntries(Object.keys(WAYS).map((way) => [way, { accepted: 0, 'with a region': 0 }]));
for (const { before: file, action, task } of steps) {
  const { data, info } = await sharp(await file.read())
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const before = { data, width: info.width, height: info.height };
  for (const [way, save] of Object.entries(WAYS)) {
    const saved = await save(sharp(data, { raw: info }), info).toBuffer({ resolveWithObject: true });
    const after = saved.info.format === 'raw' ? { ...saved.info, data: saved.data } : saved.data;
    const { ok, regions } = await critic.score({ before, after, action, task });
    accepted[way].accepted += Number(ok);
    accepted[way]['with a region'] += Number(regions.length > 0);
  }
}
await critic.close();
console.log(`Of ${steps.length} screens:`);
console.table(accepted);
