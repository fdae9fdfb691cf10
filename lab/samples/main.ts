// Words the recordings as step files, one for each split.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { apps } from '../apps/catalog.js';
import { episodeFile } from '../record/episode-file.js';
import type { Episode } from '../record/scene.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { namedByOption } from './openers.js';
import { isAmbiguous, withoutHover } from './remote-effects.js';
import { samplesOf, type Sample } from './steps.js';

for (const split of ['train', 'validation', 'test']) {
  const samples: Sample[] = [];
  const actions = new Set<string>();
  for (const app of apps.filter((candidate) => candidate.split === split)) {
    for (let number = 0; existsSync(episodeFile(app, number)); number++) {
      const episode = JSON.parse(readFileSync(episodeFile(app, number), 'utf8')) as Episode;
      const name = `${app.name}/${number}`;
      const worded = samplesOf(new Random(name), episode, name, split === 'train');
      samples.push(...worded.filter((sample) => split !== 'train' || !isAmbiguous(sample, episode)));
      if (split === 'train')
        samples.push(...withoutHover(worded, episode), ...namedByOption(new Random(name), worded, episode));
      for (const { move, takes } of episode.scenes) {
        if (takes.length > 0) actions.add(JSON.stringify([takes[0].before, move.type, move.target?.box, move.text]));
      }
    }
  }
  const path = cachePath(`recordings/${split}.jsonl`);
  writeFileSync(path, samples.map((sample) => `${JSON.stringify(sample)}\n`).join(''));
  console.log(
    `${path}: ${samples.length} samples of ${actions.size} distinct actions in ${new Set(samples.map(({ app }) => app)).size} apps`,
  );
}
