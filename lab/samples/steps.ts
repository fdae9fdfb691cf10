import { centre, distanceTo, scaleRect } from '../../src/core/pixels/rect.js';
import type { Action, Outcome, Rect } from '../../src/core/types.js';
import type { Episode, Move, FilmedMove, Take, Target } from '../record/scene.js';
import type { Random } from '../support/random.js';
import { rewordings, sharesWords, type TaskFor } from './rewordings.js';
import { describeGoal, describeTarget, nameTarget } from './wording.js';

/** A line of a step file, with what only a recording can know. Rectangles are in pixels of the pictures. */
export interface Sample {
  id: string;
  app: string;
  episode: string;
  language?: string;
  before: string;
  after: string;
  action: Action;
  task?: string;
  label: Outcome;
  progress: number;
  tags: string[];
  effect: Rect[];
  noise: Rect[];
}

type Form = 'point' | 'words' | 'both';

function actionOf(random: Random, episode: Episode, move: Move, form: Form, words?: string): Action {
  const { type, target, text, key, direction, url } = move;
  const action: Action = { type, text, key, direction, url };
  if (form !== 'point' && target) action.target = words ?? describeTarget(random, target, episode);
  const pointless = form === 'words' || (type === 'scroll' && random.chance(0.5));
  if (pointless || move.x === undefined || move.y === undefined) return action;
  action.x = Math.round(move.x * episode.pixelRatio);
  action.y = Math.round(move.y * episode.pixelRatio);
  if (target && random.chance(0.45)) {
    const { x, y, width, height } = scaleRect(target.box, episode.pixelRatio);
    action.box = [Math.round(x), Math.round(y), Math.round(width), Math.round(height)];
  }
  return action;
}

/** The same frames as a miss: the agent meant a neighbour, and the element that was really used reacted. */
function mistake(
  random: Random,
  episode: Episode,
  { move, neighbours }: FilmedMove,
): { action: Action; how: string; meant: Target } | undefined {
  const hit = move.target;
  if (!hit || move.type === 'hover' || move.type === 'drag') return undefined;
  const fits = ({ role, name, written, box }: Target): boolean =>
    written &&
    !(hit.name && sharesWords(name, hit.name)) &&
    distanceTo(centre(box), hit.box) > 4 &&
    (move.type === 'click' ? role !== 'select' : role === hit.role);
  const meant = random.pick(neighbours.filter(fits).slice(0, random.pick([3, 12, 12]))) as Target | undefined;
  if (!meant) return undefined;
  const words = nameTarget(random, meant, episode);
  const inPlace = !['link', 'button'].includes(hit.role);
  const how = random.choose({
    misaimed: move.x === undefined ? 0 : hit.written ? 7 : 1.5,
    displaced: inPlace ? 3 : 0.6,
    unplaced: 1,
  });
  if (how === 'displaced') {
    const aimed = { ...move, ...centre(meant.box), target: meant };
    return {
      how,
      meant,
      action: actionOf(random, episode, aimed, inPlace && random.chance(0.3) ? 'point' : 'both', words),
    };
  }
  return { how, meant, action: actionOf(random, episode, move, how === 'misaimed' ? 'both' : 'words', words) };
}

/** Every take of an episode in fresh words, and a miss for some of the good ones. Training rewords each take. */
export function samplesOf(random: Random, episode: Episode, name: string, reword: boolean): Sample[] {
  const scale = (rects: Rect[]): Rect[] => rects.map((rect) => scaleRect(rect, episode.pixelRatio));
  return episode.scenes.flatMap((scene, number) => {
    // A task is the next few moves in words, so progress is a step's place among them (the paper's (t + 1) / T).
    const first = Math.max(0, number - random.int(0, 3));
    const span = episode.scenes.slice(first, number + random.int(1, 4));
    const taskFor: TaskFor = (meant) =>
      span
        .map(({ move }) => describeGoal(random, move === scene.move ? { ...move, target: meant } : move))
        .filter(Boolean)
        .join(', then ') || undefined;
    const done = (number - first + 1) / span.length;

    const sample = (
      take: Take,
      index: number,
      action: Action,
      label: Outcome,
      cause: string,
      meant?: Target,
    ): Sample => ({
      id: `${name}/${number}/${index}`,
      app: episode.app,
      episode: name,
      language: episode.language,
      before: `${name}/${take.before}`,
      after: `${name}/${take.after}`,
      action,
      task: random.chance(0.75) ? taskFor(meant) : undefined,
      label,
      progress: label === 'success' ? done : -1 / (first + span.length - number),
      tags: [cause.replace(' ', '-'), ...new Set(take.tags)],
      effect: scale(take.effect),
      noise: scale(take.noise),
    });

    return scene.takes.flatMap((take, index) => {
      const form = take.move?.target
        ? random.choose({ words: 1, both: 1 })
        : random.choose({ point: 2, words: 3, both: 5 });
      const action = actionOf(random, episode, take.move ?? scene.move, form, take.move?.target?.name);
      const samples = [sample(take, index, action, take.outcome, take.cause, (take.move ?? scene.move).target)];
      if (reword && !take.move) {
        const other = actionOf(random, episode, scene.move, action.x === undefined ? 'both' : 'words');
        const actions = scene.move.x === undefined || take.cause !== 'real' ? [action] : [action, other];
        samples.push(...rewordings(random, episode, scene, samples[0], { taskFor, actions }));
      }
      const missed = take.outcome === 'success' && !take.move && random.chance(0.55) && mistake(random, episode, scene);
      if (missed)
        samples.push(sample(take, index + scene.takes.length, missed.action, 'wrong-target', missed.how, missed.meant));
      return samples;
    });
  });
}
