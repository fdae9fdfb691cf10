import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../src/core/errors.js';
import type { App, RunningApp } from '../apps/app.js';
import { Random } from '../support/random.js';
import { episodeFile, episodeName } from './episode-file.js';
import { Film } from './film.js';
import { chooseLook } from './look.js';
import { chooseMove, keyOf, neighboursOf, type Situation } from './moves.js';
import type { Episode, Target } from './scene.js';
import type { Studio } from './studio.js';

const MOVES = 14;

/** A random walk through the app. */
export async function recordEpisode(
  studio: Studio,
  app: App,
  { origin, entries }: RunningApp,
  { number, seed }: { number: number; seed: string },
  uses: Situation['uses'],
): Promise<void> {
  const { language } = studio;
  const file = episodeFile(app, number, language);
  const folder = join(file, '..');
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  // Validation and test walks take no seed, so that figures stay comparable.
  const walk = `${app.name} ${episodeName(number, language)}${app.split === 'train' ? ` ${seed}` : ''}`;
  const random = new Random(walk);
  const look = chooseLook(random);
  const episode: Episode = {
    app: app.name,
    language,
    width: look.width,
    height: look.height,
    pixelRatio: look.pixelRatio,
    scenes: [],
  };
  const situation: Situation = {
    targets: [],
    fresh: new Set(),
    uses,
    canGoBack: false,
    entries: entries.map((path) => origin + path),
  };
  await studio.wear(look);

  try {
    studio.status = 200;
    await studio.page.goto(random.pick(situation.entries));
    let state = await studio.settle(300);
    for (let step = 0; step < MOVES && studio.status < 400 && state.url.startsWith(origin); step++) {
      const known = new Set(situation.targets.map(keyOf));
      const targets = JSON.parse(await studio.page.evaluate(() => JSON.stringify(window.lab.survey()))) as Target[];
      Object.assign(situation, { targets, fresh: new Set(targets.map(keyOf).filter((key) => !known.has(key))) });
      const move = chooseMove(random, situation, { x: look.width, y: look.height });
      if (move.target) uses.set(keyOf(move.target), (uses.get(keyOf(move.target)) ?? 0) + 1);

      const film = new Film({
        studio,
        look,
        folder,
        random,
        move,
        heldOut: app.split !== 'train',
        seed: `${walk} ${step}`,
        index: move.target ? targets.indexOf(move.target) : -1,
        lastBox: situation.last?.target?.box,
      });
      const end = await film.run(state);
      episode.scenes.push({ move, neighbours: neighboursOf(move, targets), takes: film.takes });
      Object.assign(situation, { last: move, canGoBack: end.url !== state.url && move.type !== 'back' });
      state = end;
    }
  } catch (error) {
    console.warn(`${app.name} ${number} ended early: ${messageOf(error).split('\n')[0]}`);
  }
  await writeFile(join(folder, 'episode.partial'), JSON.stringify(episode));
  await rename(join(folder, 'episode.partial'), file);
}
