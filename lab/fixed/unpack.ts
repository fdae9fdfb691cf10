// Writes the fixed test steps to .cache/fixed: all of them, the English ones, and the Chinese and Japanese ones.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Uint8ArrayReader, ZipReader } from '@zip.js/zip.js';
import sharp from 'sharp';
import { cachePath } from '../support/paths.js';
import { ARCHIVE, STEPS_ENTRY, type FixedStep } from './archive.js';

const entries: Record<string, Buffer> = {};
for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(readFileSync(ARCHIVE)))).getEntries()) {
  if (!entry.directory) entries[entry.filename] = Buffer.from(await entry.arrayBuffer());
}
const lines = entries[STEPS_ENTRY].toString().trim().split('\n');
const steps = lines.map((line) => JSON.parse(line) as FixedStep);
const pathOf = (name: string): string => cachePath(`fixed/${name}`);

for (const { before, after } of steps) {
  mkdirSync(dirname(pathOf(before)), { recursive: true });
  if (!existsSync(pathOf(before))) await sharp(entries[before]).png({ compressionLevel: 2 }).toFile(pathOf(before));
  if (existsSync(pathOf(after))) continue;
  await sharp(pathOf(before))
    .composite([{ input: entries[after] }])
    .png({ compressionLevel: 2 })
    .toFile(pathOf(after));
}
const sets: Record<string, (step: FixedStep) => boolean> = {
  steps: () => true,
  english: ({ language = 'en' }) => language === 'en',
  'chinese-japanese': ({ language = 'en' }) => language !== 'en',
};
for (const [name, belongs] of Object.entries(sets)) {
  const chosen = lines.filter((_, i) => belongs(steps[i]));
  writeFileSync(pathOf(`${name}.jsonl`), `${chosen.join('\n')}\n`);
  console.log(`${pathOf(`${name}.jsonl`)}: ${chosen.length} steps`);
}
