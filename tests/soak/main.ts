// Scores for minutes on the built package, and fails if memory grows. See docs/install.md.
import { cpus } from 'node:os';
import { Argument, program } from 'commander';

const VERDICTS = { node: 10_000, browser: 2_000 };
const SAMPLES = 100;
const EARLY_SAMPLES = 20;
const MOST_GROWTH = 0.1;
const MOST_MEGABYTES = 700;

program
  .addArgument(new Argument('<platform>').choices(Object.keys(VERDICTS)))
  .option('--verdicts <count>', 'default: 10,000 in Node, 2,000 in a browser', Number)
  .option('--width <pixels>', 'of a frame, from 64', Number, 96)
  .option('--height <pixels>', 'of a frame, from 24', Number, 64)
  .parse();
const [platform] = program.args;
const { verdicts = VERDICTS[platform], width, height } = program.opts();

const soak = await (await import(`./${platform}.js`)).start(width, height);
const megabytes = [];
try {
  const verdictAt = (sample) => Math.round((verdicts * sample) / SAMPLES);
  for (let sample = 0; sample < SAMPLES; sample++) {
    await soak.score(verdictAt(sample), verdictAt(sample + 1));
    megabytes.push(Math.round((await soak.memory()) / 1e6));
  }
} finally {
  await soak.close();
}

const [early, late] = [Math.max(...megabytes.slice(0, EARLY_SAMPLES)), Math.max(...megabytes.slice(EARLY_SAMPLES))];
console.log(`${verdicts} verdicts of ${width} by ${height} pixels in ${platform}, on ${cpus()[0].model}`);
console.log(`Resident MB: ${megabytes.join(' ')}`);
console.log(`Peak of the first fifth: ${early} MB. Of the rest: ${late} MB.`);
if (!(late <= early * (1 + MOST_GROWTH) && Math.max(early, late) < MOST_MEGABYTES)) {
  console.error(`Memory must stay within ${MOST_GROWTH * 100}% of its early peak, and under ${MOST_MEGABYTES} MB.`);
  process.exitCode = 1;
}
