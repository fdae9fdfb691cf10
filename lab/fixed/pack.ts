// Made lab/fixed/steps.zip, which must not be made again: figures compare only on the same steps.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { TextReader, Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js';
import { program } from 'commander';
import sharp from 'sharp';
import { domChanged, kindOf } from '../figures/recorded-facts.js';
import type { Sample } from '../samples/steps.js';
import { cachePath } from '../support/paths.js';
import { ARCHIVE, STEPS_ENTRY, type FixedStep } from './archive.js';

const MOST_BYTES = 11_400_000;

const files = program.argument('<steps...>', 'step files among the recordings').parse().args;
const samples = files.flatMap((file) =>
  readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Sample),
);
const moveOf = ({ id }: Sample): string => id.split('/').slice(0, 3).join('/');
const lotOf = (move: string): string => createHash('sha1').update(move).digest('hex');
const rawOf = (name: string) =>
  sharp(cachePath(`recordings/${name}`))
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });

async function encode(name: string, over?: string): Promise<Uint8Array> {
  const { data, info } = await rawOf(name);
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  const under = over && (await rawOf(over)).data;
  const whole = await sharp(data, { raw: info }).webp({ lossless: true, effort: 2 }).toBuffer();
  if (!under) return whole;
  // Clearing single pixels inside a change would spoil its compression, so runs of them are cleared.
  for (let at = 0; at + 16 <= pixels.length; at += 16)
    if (data.compare(under, 4 * at, 4 * at + 64, 4 * at, 4 * at + 64) === 0) pixels.fill(0, at, at + 16);
  const changed = await sharp(data, { raw: info }).webp({ lossless: true, effort: 2 }).toBuffer();
  return changed.length < whole.length ? changed : whole;
}

const entries: Record<string, Uint8Array> = {};
const steps: FixedStep[] = [];
let bytes = 0;
// Whole moves, in an order that knows nothing of their outcomes or sizes.
for (const move of [...new Set(samples.map(moveOf))].sort((a, b) => lotOf(a).localeCompare(lotOf(b)))) {
  if (bytes > MOST_BYTES) break;
  for (const sample of samples.filter((other) => moveOf(other) === move)) {
    for (const [name, over] of [[sample.before], [sample.after, sample.before]]) {
      if (name in entries) continue;
      entries[name] = await encode(name, over);
      bytes += entries[name].length + 200;
    }
    steps.push({ ...sample, kind: kindOf(sample.id, sample.label), domChanged: domChanged(sample.id) });
  }
}
const archive = new ZipWriter(new Uint8ArrayWriter(), { extendedTimestamp: false });
await archive.add(STEPS_ENTRY, new TextReader(steps.map((step) => `${JSON.stringify(step)}\n`).join('')));
for (const [name, data] of Object.entries(entries)) await archive.add(name, new Uint8ArrayReader(data), { level: 0 });
writeFileSync(ARCHIVE, await archive.close());
console.log(`${ARCHIVE}: ${steps.length} of ${samples.length} steps`);
