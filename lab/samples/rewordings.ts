// One filmed step in other words, right and wrong. Its frames are read once, so these cost little to prepare.
import type { Action } from '../../src/core/types.js';
import type { Episode, FilmedMove, Target } from '../record/scene.js';
import type { Random } from '../support/random.js';
import { inEnglish } from './translation.js';
import type { Sample } from './steps.js';
import { describeByGoal, describeTarget, nameInRow, nameTarget, nameWithin } from './wording.js';

/** The task of an agent that meant this element. One that named the element hit would give a miss away. */
export type TaskFor = (meant: Target | undefined) => string | undefined;

interface Wording {
  kind: string;
  words: string | undefined;
  /** Where it is not the element that was hit. */
  meant?: Target;
}

export const sharesWords = (a: string, b: string): boolean =>
  a.toLowerCase().includes(b.toLowerCase()) || b.toLowerCase().includes(a.toLowerCase());

/** A neighbour of the element that was hit, or one far off or on another page. */
function otherElement(random: Random, episode: Episode, { move, neighbours }: FilmedMove, hit: Target): Wording[] {
  const others = random.chance(0.8) ? neighbours : episode.scenes.flatMap((scene) => scene.neighbours);
  const fits = ({ name, role, written }: Target): boolean =>
    (hit.written || (written && others === neighbours)) &&
    !(hit.name && sharesWords(name, hit.name)) &&
    (move.type === 'click' || role === hit.role);
  const meant = random.pick(others.filter(fits)) as Target | undefined;
  if (!meant) return [];
  const translated = hit.written && random.chance(0.3) ? inEnglish(meant, episode) : undefined;
  const words =
    hit.written && random.chance(0.12)
      ? nameWithin(random, meant, hit)
      : nameTarget(random, translated ?? meant, episode);
  return [{ kind: 'misaimed', words, meant }];
}

/** The same control in two rows. */
function rows(random: Random, episode: Episode, { neighbours }: FilmedMove, hit: Target): Wording[] {
  const twins = neighbours.filter(
    ({ name, role, context }) =>
      name === hit.name && role === hit.role && context && !sharesWords(context, hit.context),
  );
  if (twins.length === 0) return [];
  const meant = random.pick(twins);
  return [
    { kind: 'right-row', words: nameInRow(random, hit, episode) },
    { kind: 'wrong-row', words: nameInRow(random, meant, episode), meant },
  ];
}

function rightWords(random: Random, episode: Episode, { move }: FilmedMove, hit: Target): Wording {
  const translated = random.chance(0.3) ? inEnglish(hit, episode) : undefined;
  const byGoal = random.chance(0.25) ? describeByGoal(random, move) : undefined;
  const inRow = hit.context && random.chance(0.15) ? nameInRow(random, hit, episode) : undefined;
  return { kind: 'reworded', words: byGoal ?? inRow ?? describeTarget(random, translated ?? hit, episode) };
}

/** `actions` are the step's with and without its point. */
export function rewordings(
  random: Random,
  episode: Episode,
  scene: FilmedMove,
  sample: Sample,
  { taskFor, actions }: { taskFor: TaskFor; actions: Action[] },
): Sample[] {
  const { type, target: hit } = scene.move;
  if (!hit) return [];
  const wordingsFor = (action: Action): Wording[] => {
    const right = rightWords(random, episode, scene, hit);
    // Words seldom decide what kind of failure a step is.
    if (sample.label !== 'success') return random.chance(0.1) ? [right] : [];
    if (type === 'hover' || type === 'drag') return [right];
    const hasPoint = action.x !== undefined;
    // Without a point, a miss shows only where the element itself reacts, or in the page that it leads to.
    const shows = hasPoint ? 0.95 : (({ button: 0, link: 0.4 } as Record<string, number>)[hit.role] ?? 0.8);
    return [
      right,
      ...(hasPoint && random.chance(0.5) ? [rightWords(random, episode, scene, hit)] : []),
      ...(random.chance(shows) ? otherElement(random, episode, scene, hit) : []),
      ...(random.chance(shows) ? rows(random, episode, scene, hit) : []),
    ];
  };
  return actions.flatMap((action, form) =>
    wordingsFor(action).map(({ kind, words, meant }, i): Sample => {
      const worded = { ...sample, id: `${sample.id}/${form}.${i}-${kind}`, action: { ...action, target: words } };
      if (!meant) return worded;
      const tags = [action.x === undefined ? 'unplaced' : kind, ...sample.tags.slice(1)];
      return { ...worded, task: sample.task && taskFor(meant), label: 'wrong-target', progress: -0.2, tags };
    }),
  );
}
