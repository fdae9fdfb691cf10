import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { program } from 'commander';
import type { Comparison } from '../../src/core/appearance/columns.js';
import { questionOf } from '../../src/core/appearance/question.js';
import { observe } from '../../src/core/features/observation.js';
import { compareFrames, type Scene } from '../../src/core/features/scene.js';
import type { Frame } from '../../src/core/types.js';
import { APPEARANCE_HASH, APPEARANCE_SCHEMA, askHead, headFeeds } from '../../src/model/appearance/head.js';
import { compareIcons } from '../../src/model/appearance/icons.js';
import { comparePictures, ROUNDS } from '../../src/model/appearance/pictures.js';
import { readFolder } from '../../src/model/folder.js';
import { encoderOf } from '../../src/model/graphs.js';
import { readLabelledSteps } from '../../src/node/labelled-steps.js';
import { modelFolder, readerOf } from '../../src/node/model-folder.js';
import { createPairDecoder } from '../../src/node/pair-decoder.js';
import { prepareTowers } from '../../src/node/siglip/pull.js';
import { decodeStep } from '../../src/node/step-files.js';
import { openInputMaker, openNatively } from '../prepare/native-model.js';
import { checkpointIn } from '../siglip/checkpoint.js';
import { openNativeTowers } from '../siglip/native.js';
import { writeTables } from './tensors.js';

const options = program
  .description("Writes a head's input for the steps that turn on what a control shows.")
  .argument('<drawn>', 'the step file of lab/appearance/steps.ts')
  .argument('[ordinary...]', 'other step files, whose good clicks must raise no alarm')
  .requiredOption('--run <folder>', 'holds icons.onnx, and for --siglip icons-head.onnx; the output goes there too')
  .option('--siglip', "for SigLIP's head")
  .option('--checkpoint <folder>', 'another SigLIP than the shipped one')
  .parse()
  .opts<{ run: string; siglip?: boolean; checkpoint?: string }>();

const open = async (name: string) => openNatively(await readFile(join(options.run, name)));
const maker = await openInputMaker(modelFolder());
const encode = encoderOf(await readFolder(readerOf(modelFolder()), { roles: ['text'] }));
const network = await open('icons.onnx');
const checkpoint = await checkpointIn(options.checkpoint);
const siglip = options.siglip && {
  iconsHead: await open('icons-head.onnx'),
  towers: await openNativeTowers(checkpoint, await prepareTowers(checkpoint, { from: options.checkpoint })),
};

const tables: Record<string, Float32Array[]> = {};
const rows: object[] = [];
const decode = createPairDecoder();
let last: { click: string; before: Frame; scene: Scene } | undefined;
for (const file of program.args) {
  const isDrawn = file === program.args[0];
  for (const step of await readLabelledSteps([file])) {
    const { id, action, label, tags = [], episode = id } = step;
    if (!isDrawn && (label !== 'success' || action.type !== 'click' || !action.target || action.x === undefined))
      continue;
    // Several wordings follow each other for one click.
    const click = JSON.stringify([step.before.path, step.after.path, action.x, action.y, action.box]);
    if (last?.click !== click) {
      const { before, after } = await decodeStep(step, decode);
      last = { click, before, scene: compareFrames(before, after, action) };
    }
    const seen = { ...last, action, lines: [] };
    let question = questionOf(seen);
    // Reading is dear, and the drawn pages have no words that could explain a target.
    if (question && !isDrawn) {
      const { lines } = await maker.build(await observe(seen.scene, maker.reader), { action }, maker.reader);
      question = questionOf({ ...seen, lines });
    }
    const icons = question && (await compareIcons({ network, encode }, seen.scene.before, question));
    if (!icons) continue;

    const rounds: Comparison[] = siglip ? [] : [icons];
    if (siglip) {
      const iconsMiss = await askHead(siglip.iconsHead, icons);
      for (const count of ROUNDS)
        rounds.push(await comparePictures(siglip.towers, seen.scene, { ...icons, iconsMiss }, count));
    }
    const [kind, , wording] = isDrawn ? tags : ['any', '', 'ordinary'];
    for (const comparison of rounds) {
      for (const [name, { data }] of Object.entries(headFeeds(comparison)))
        (tables[name] ??= []).push(data as Float32Array);
      rows.push({ id, episode, kind, wording, words: icons.question.words, isMiss: label !== 'success' });
    }
  }
}
const out = join(options.run, siglip ? 'pictures' : 'icons');
await writeTables(out, tables);
const index = { rows, columns: APPEARANCE_SCHEMA.columns, appearance: APPEARANCE_HASH, siglip: siglip && checkpoint };
await writeFile(join(out, 'index.json'), JSON.stringify(index));
console.log(`${rows.length} rows in ${out}`);
