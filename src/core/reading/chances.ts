/** A class whose logit is further below the best is not considered. */
const REACH = 6;
const MOST_CLASSES = 6;

export interface Chance {
  kind: number;
  probability: number;
}

/** The softmax of some logits, cut to its few likely classes, the likeliest first. */
export function likelyClasses(logits: Float32Array, start: number, count: number): Chance[] {
  let most = -Infinity;
  for (let i = start; i < start + count; i++) if (logits[i] > most) most = logits[i];
  const chances: Chance[] = [];
  let total = 0;
  for (let kind = 0; kind < count; kind++) {
    if (logits[start + kind] < most - REACH) continue;
    const probability = Math.exp(logits[start + kind] - most);
    chances.push({ kind, probability });
    total += probability;
  }
  for (const chance of chances) chance.probability /= total;
  return chances.length === 1 ? chances : chances.sort((a, b) => b.probability - a.probability).slice(0, MOST_CLASSES);
}
