/** A class whose logit is further below the best is not considered. */
const REACH = 6;
const MOST_CLASSES = 6;

export interface Chance {
  kind: number;
  probability: number;
}

/** The softmax of some logits, cut to its few likely classes, the likeliest first. */
export function likelyClasses(logits: Float32Array, start: number, count: number): Chance[] {
  // The first class is mostly the best, which leaves one pass little to note.
  let [most, least] = [-Infinity, -Infinity];
  const near: number[] = [];
  for (let i = start; i < start + count; i++) {
    if (logits[i] < least) continue;
    near.push(i);
    most = Math.max(most, logits[i]);
    least = most - REACH;
  }
  const chances: Chance[] = [];
  let total = 0;
  for (const i of near) {
    if (logits[i] < least) continue;
    const probability = Math.exp(logits[i] - most);
    chances.push({ kind: i - start, probability });
    total += probability;
  }
  for (const chance of chances) chance.probability /= total;
  return chances.length === 1 ? chances : chances.sort((a, b) => b.probability - a.probability).slice(0, MOST_CLASSES);
}
