import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { program } from 'commander';
import { accountOf, encodeAccount, MOST_LINES } from '../../src/core/live/account.js';
import { MOST_CANDIDATES } from '../../src/core/live/candidates.js';
import { allowedBy, factsOf } from '../../src/core/live/facts.js';
import { withoutInstructions } from '../../src/core/live/instructions.js';
import { buildJudgeInput } from '../../src/core/live/judge-input.js';
import { LIVE_SCHEMA } from '../../src/core/live/schema.js';
import { OUTCOMES } from '../../src/core/types.js';
import { judgeFeeds } from '../../src/model/judge.js';
import { apps } from '../apps/catalog.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { openEncoder } from './encoder.js';
import { readRecording, type Recorded } from './recording.js';
import type { Variant } from './variants/variant.js';
import { vary } from './variants/vary.js';

const options = program
  .description("Turns the live recordings, and variants of them, into the judge's tables.")
  .option('--text <folder>', 'the text encoder', 'public/models')
  .option('--variants <count>', 'for each training step', Number, 20)
  .parse()
  .opts<{ text: string; variants: number }>();

const VALIDATION_VARIANTS = 5;
const encode = openEncoder(options.text);
const folder = cachePath('live/recordings');
const recordings = readdirSync(folder).flatMap((name) => readRecording(`${folder}/${name}`));

/** Apps keep their split. Every eighth generated page is for validation, and every third written scene. */
function splitOf({ app, id }: Recorded): string {
  if (app === 'written') return new Random(id.split('/')[0]).chance(1 / 3) ? 'validation' : 'train';
  return apps.find(({ name }) => name === app)?.split ?? (new Random(id).chance(1 / 8) ? 'validation' : 'train');
}

/** One row of 32-bit floats: the step, its lines, its controls, and for each outcome its label and whether facts allow it. */
async function rowOf({ step, expect }: Variant): Promise<Buffer> {
  const account = accountOf(step);
  const allowed = allowedBy(factsOf(account));
  const meaningOf = await encodeAccount(account, encode);
  const feeds = judgeFeeds(buildJudgeInput(withoutInstructions(account, meaningOf), meaningOf));
  const labels = OUTCOMES.map((outcome) => (outcome === expect[0] ? 2 : Number(expect.includes(outcome))));
  const last = Float32Array.from([...labels, ...OUTCOMES.map((outcome) => Number(allowed.includes(outcome)))]);
  return Buffer.concat(
    [feeds.step.data, feeds.lines.data, feeds.controls.data, last].map(({ buffer }) => Buffer.from(buffer)),
  );
}

mkdirSync(cachePath('live/prepared'), { recursive: true });
for (const split of ['train', 'validation'] as const) {
  const path = cachePath(`live/prepared/${split}`);
  const steps = recordings.filter((recorded) => recorded.step && splitOf(recorded) === split);
  const rows: { id: string; app: string; isVariant: boolean }[] = [];
  writeFileSync(`${path}.f32`, '');
  for (const { id, app, step, expect } of steps) {
    const random = new Random(`${id} variants`);
    const json = JSON.stringify(step);
    for (let number = 0; number <= (split === 'train' ? options.variants : VALIDATION_VARIANTS); number++) {
      const variant: Variant = { step: JSON.parse(json), expect, split };
      // The few written pages are the most like real ones, so half of their rows are the step as it was.
      const isVariant = number > 0 && (app !== 'written' || number % 2 === 1);
      if (isVariant) vary(random, variant, () => random.pick(steps).step!.pixels);
      // A generated page's own messages are ones that the encoder was trained on.
      const row = variant.isSpoilt || (number === 0 && app === 'pages') ? undefined : await rowOf(variant);
      if (!row) continue;
      appendFileSync(`${path}.f32`, row);
      rows.push({ id, app, isVariant });
    }
  }
  const index = { schema: LIVE_SCHEMA, mostLines: MOST_LINES, mostControls: MOST_CANDIDATES, rows };
  writeFileSync(`${path}.json`, JSON.stringify(index));
  console.log(`${split}: ${rows.length} rows from ${steps.length} steps`);
}
