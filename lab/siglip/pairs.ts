import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { questionOf } from '../../src/core/appearance/question.js';
import { compareFrames } from '../../src/core/features/scene.js';
import type { Plane } from '../../src/core/pixels/plane.js';
import { towerCropOf } from '../../src/model/appearance/pictures.js';
import { toPatches } from '../../src/model/siglip/packing.js';
import type { Towers } from '../../src/model/siglip/towers.js';
import { decodeStep } from '../../src/node/step-files.js';
import type { RunStep } from '../../src/runs/types.js';
import { writeTables } from '../appearance/tensors.js';

export interface Pair {
  crop: Plane;
  words: string;
}

/** What SigLIP is shown of each good click on a figure. */
export async function pairsOf(steps: RunStep[], { patch }: Towers): Promise<Pair[]> {
  const pairs: Pair[] = [];
  for (const step of steps.filter(({ label }) => label === 'success')) {
    const { before, after } = await decodeStep(step);
    const scene = compareFrames(before, after, step.action);
    const question = questionOf({ scene, lines: [], action: step.action, before });
    if (question) pairs.push({ crop: towerCropOf(scene.before, question.hit, patch), words: question.words });
  }
  return pairs;
}

/** The towers' input and their answers, for `training/siglip/pairs.py`. */
export async function writePairs(folder: string, pairs: Pair[], towers: Towers): Promise<void> {
  const patches = pairs.map(({ crop }) => toPatches(crop, towers));
  const [pictures, texts]: Float32Array[][] = [[], []];
  for (const { crop, words } of pairs) {
    pictures.push(...(await towers.encodePictures([crop])));
    texts.push(...(await towers.encodeTexts([words])));
  }
  await writeTables(folder, { patches: patches.map(({ values }) => values), pictures, texts });
  const index = { positions: patches[0].positions, tokens: pairs.map(({ words }) => towers.tokenize(words)) };
  await writeFile(join(folder, 'index.json'), JSON.stringify(index));
}
