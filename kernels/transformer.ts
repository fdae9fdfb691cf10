import { sumOfFloats } from './lanes';

const EPSILON: f32 = 1e-5;

function multiplyAdd(a: v128, b: v128, addend: f32): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.splat(addend));
}

/** In place. The error function is Abramowitz and Stegun's 7.1.28, which needs no exponential. */
export function gelu(floats: usize, count: i32): void {
  for (const end = floats + <usize>count * 4; floats < end; floats += 16) {
    const x = v128.load(floats);
    const size = f32x4.abs(x);
    const z = f32x4.pmin(f32x4.mul(size, f32x4.splat(Mathf.SQRT1_2)), f32x4.splat(5));
    let power = multiplyAdd(f32x4.splat(0.0000430638), z, 0.0002765672);
    power = multiplyAdd(power, z, 0.0001520143);
    power = multiplyAdd(power, z, 0.0092705272);
    power = multiplyAdd(power, z, 0.0422820123);
    power = multiplyAdd(power, z, 0.0705230784);
    power = multiplyAdd(power, z, 1);
    power = f32x4.mul(power, power);
    power = f32x4.mul(power, power);
    power = f32x4.mul(power, power);
    power = f32x4.mul(power, power);
    v128.store(floats, f32x4.mul(f32x4.sub(f32x4.add(x, size), f32x4.div(size, power)), f32x4.splat(0.5)));
  }
}

/** Layer normalisation, in place. */
export function normalise(floats: usize, rows: i32, width: i32, gains: usize, biases: usize): void {
  const bytes = <usize>width * 4;
  for (let row = 0; row < rows; row++, floats += bytes) {
    let sums = f32x4.splat(0);
    for (let i: usize = 0; i < bytes; i += 16) sums = f32x4.add(sums, v128.load(floats + i));
    const mean = f32x4.splat(sumOfFloats(sums) / <f32>width);
    let squares = f32x4.splat(0);
    for (let i: usize = 0; i < bytes; i += 16) {
      const centred = f32x4.sub(v128.load(floats + i), mean);
      squares = f32x4.add(squares, f32x4.mul(centred, centred));
    }
    const factor = f32x4.splat(<f32>1 / Mathf.sqrt(sumOfFloats(squares) / <f32>width + EPSILON));
    for (let i: usize = 0; i < bytes; i += 16) {
      const standard = f32x4.mul(f32x4.sub(v128.load(floats + i), mean), factor);
      v128.store(floats + i, f32x4.add(f32x4.mul(standard, v128.load(gains + i)), v128.load(biases + i)));
    }
  }
}

/** Self-attention within one text. A token's row holds its queries, keys and values. */
export function attend(rows: usize, tokens: i32, width: i32, heads: i32, scores: usize, out: usize): void {
  const part = <usize>width * 4;
  const head = part / <usize>heads;
  const scale = <f32>1 / Mathf.sqrt(<f32>(width / heads));
  const end = scores + <usize>tokens * 4;
  for (let token = 0; token < tokens; token++) {
    for (let start: usize = 0; start < part; start += head, out += head) {
      const query = rows + <usize>token * 3 * part + start;
      let most: f32 = -Infinity;
      for (let score = scores, key = rows + part + start; score < end; score += 4, key += 3 * part) {
        let sums = f32x4.splat(0);
        for (let i: usize = 0; i < head; i += 16)
          sums = f32x4.add(sums, f32x4.mul(v128.load(query + i), v128.load(key + i)));
        const logit = sumOfFloats(sums) * scale;
        store<f32>(score, logit);
        most = select(logit, most, logit > most);
      }
      let total: f32 = 0;
      for (let score = scores; score < end; score += 4) {
        const odds = Mathf.exp(load<f32>(score) - most);
        store<f32>(score, odds);
        total += odds;
      }
      const share = f32x4.splat(<f32>1 / total);
      for (let i: usize = 0; i < head; i += 32) {
        let low = f32x4.splat(0);
        let high = low;
        for (let score = scores, value = rows + 2 * part + start + i; score < end; score += 4, value += 3 * part) {
          const odds = v128.load32_splat(score);
          low = f32x4.add(low, f32x4.mul(odds, v128.load(value)));
          high = f32x4.add(high, f32x4.mul(odds, v128.load(value, 16)));
        }
        v128.store(out + i, f32x4.mul(low, share));
        v128.store(out + i, f32x4.mul(high, share), 16);
      }
    }
  }
}
