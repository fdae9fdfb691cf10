import type { Comparison } from '../../core/appearance/columns.js';
import { FIGURE_KINDS, INK_SIZE, inkOf } from '../../core/appearance/crops.js';
import type { Question } from '../../core/appearance/question.js';
import { byName } from '../../core/features/numbers.js';
import { best } from '../../core/features/scene.js';
import type { Plane } from '../../core/pixels/plane.js';
import { dot, type Encode, type Meaning } from '../../core/text/meaning.js';
import type { Rect } from '../../core/types.js';
import type { Network } from '../network.js';

const SURELY_TEXT = 0.8;

export interface IconParts {
  network: Network;
  encode: Encode;
}

async function embed(network: Network, plane: Plane, figures: Rect[], { vector }: Meaning) {
  const ink = new Float32Array(figures.length * INK_SIZE ** 2);
  figures.forEach((figure, i) => ink.set(inkOf(plane, figure), i * INK_SIZE ** 2));
  const { embeddings } = await network.run({
    ink: { data: ink, dims: [figures.length, 1, INK_SIZE, INK_SIZE] },
    meaning: { data: vector, dims: [1, vector.length] },
  });
  // A row for the words, then one for each figure. The kinds' probabilities come last.
  const length = embeddings.length / (1 + figures.length);
  const rowOf = (row: number) => {
    const end = (row + 1) * length - FIGURE_KINDS.length;
    const kind = byName(FIGURE_KINDS, (name) => embeddings[end + FIGURE_KINDS.indexOf(name)]);
    return { vector: embeddings.slice(row * length, end), kind };
  };
  return { words: rowOf(0).vector, seen: figures.map((box, i) => ({ box, ...rowOf(i + 1) })) };
}

/**
 * Its question keeps the rivals that are not text, those first that fit the words best. Undefined if the hit is text, or
 * if the words pick a control by its place.
 */
export async function compareIcons(
  { network, encode }: IconParts,
  plane: Plane,
  question: Question,
): Promise<Comparison | undefined> {
  const [meaning] = await encode([question.words]);
  if (meaning.place.own < 0.2) return undefined;
  const { words, seen } = await embed(network, plane, [question.hit, ...question.rivals], meaning);
  const [hit, ...others] = seen;
  if (hit.kind.text > SURELY_TEXT) return undefined;
  const drawn = others.filter(({ kind }) => kind.text <= SURELY_TEXT);
  const rivals = best(drawn, ({ vector }) => dot(vector, words), drawn.length);
  return {
    question: { ...question, rivals: rivals.map(({ box }) => box) },
    meaning,
    kind: hit.kind,
    words,
    figures: [hit, ...rivals].map(({ vector }) => vector),
  };
}
