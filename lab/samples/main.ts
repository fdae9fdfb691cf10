// Words the recordings as step files, one for each split.
import { readFileSync, writeFileSync } from 'node:fs';
import { apps } from '../apps/catalog.js';
import { recordedEpisodes } from '../record/episode-file.js';
import type { Episode } from '../record/scene.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { namedByOption } from './openers.js';
import { isAmbiguous, withoutHover } from './remote-effects.js';
import { samplesOf, type Sample } from './steps.js';

function save(name: string, samples: Sample[]): string {
  const path = cachePath(`recordings/${name}.jsonl`);
  writeFileSync(path, samples.map((sample) => `${JSON.stringify(sample)}\n`).join(''));
  return path;
}

/** Good takes and their misses in other words, so that other things are drawn on them. */
function retold(episode: Episode, name: string): Sample[] {
  return samplesOf(new Random(`${name} again`), episode, name, false)
    .filter((sample) => ['success', 'wrong-target'].includes(sample.label) && !isAmbiguous(sample, episode))
    .map((sample) => ({ ...sample, id: `${sample.id}/again` }));
}

const again: Sample[] = [];
for (const split of ['train', 'validation', 'test']) {
  const samples: Sample[] = [];
  const actions = new Set<string>();
  for (const { name, file } of apps.filter((app) => app.split === split).flatMap(recordedEpisodes)) {
    const episode = JSON.parse(readFileSync(file, 'utf8')) as Episode;
    const worded = samplesOf(new Random(name), episode, name, split === 'train');
    samples.push(...worded.filter((sample) => split !== 'train' || !isAmbiguous(sample, episode)));
    if (split === 'train')
      samples.push(...withoutHover(worded, episode), ...namedByOption(new Random(name), worded, episode));
    if (split === 'train') again.push(...retold(episode, name));
    for (const { move, takes } of episode.scenes) {
      if (takes.length > 0) actions.add(JSON.stringify([takes[0].before, move.type, move.target?.box, move.text]));
    }
  }
  const path = save(split, samples);
  console.log(
    `${path}: ${samples.length} samples of ${actions.size} distinct actions in ${new Set(samples.map(({ app }) => app)).size} apps`,
  );
}
console.log(`${save('retold', again)}: ${again.length} samples`);
