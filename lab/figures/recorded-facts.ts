import { readFileSync } from 'node:fs';
import type { Outcome } from '../../src/core/types.js';
import type { Episode, FilmedMove } from '../record/scene.js';
import { cachePath } from '../support/paths.js';

/** The paper's three kinds of change, and the failures that it leaves out. */
export const KINDS = ['visual-only', 'semantic', 'no-op', 'other failure'] as const;

const DISTRACTORS_IN_DOM = ['advert', 'clock', 'ticker', 'late-image'];

/** A sample's id is `app/episode/scene/take`; a miss is numbered on from its scene's last take. */
function sceneOf(id: string): FilmedMove & { index: number } {
  const [app, episode, scene, index] = id.split('/');
  const { scenes } = JSON.parse(
    readFileSync(cachePath(`recordings/${app}/${episode}/episode.json`), 'utf8'),
  ) as Episode;
  return { ...scenes[Number(scene)], index: Number(index) % scenes[Number(scene)].takes.length };
}

export function kindOf(id: string, label: Outcome): (typeof KINDS)[number] {
  if (label !== 'success') return label === 'no-op' ? label : 'other failure';
  const { move, takes, index } = sceneOf(id);
  const wordless = ['checkbox', 'radio', 'slider', 'field'].includes(move.target?.role ?? '') && move.type !== 'type';
  return wordless && takes[index].cause === 'real' ? 'visual-only' : 'semantic';
}

/**
 * What a DOM diff would say, from what the recorder saw change or changed itself. It is a generous one: it sees values,
 * focus and scrolling, and is blind to hover styles and agents' marks.
 */
export function domChanged(id: string): boolean {
  const { takes, index } = sceneOf(id);
  return takes[index].outcome !== 'no-op' || takes[index].tags.some((tag) => DISTRACTORS_IN_DOM.includes(tag));
}
