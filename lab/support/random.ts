import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Seeded choices, so that a data set can be made again. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: string) {
    this.generator = xoroshiro128plus([...seed].reduce((hash, c) => Math.imul(hash ^ c.charCodeAt(0), 16777619), 7));
    // Near seeds begin with near numbers.
    this.generator.jump();
  }

  between(low: number, high: number): number {
    return low + uniformFloat64(this.generator) * (high - low);
  }

  /** Both ends included. */
  int(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.int(0, items.length - 1)];
  }

  weighted<T>(items: readonly T[], weightOf: (item: T) => number): T {
    let left = this.between(
      0,
      items.reduce((sum, item) => sum + weightOf(item), 0),
    );
    return items.find((item) => (left -= weightOf(item)) < 0) ?? items[0];
  }

  /** One key of a table of weights. */
  choose<Key extends string>(weights: Record<Key, number>): Key {
    return this.weighted(Object.keys(weights) as Key[], (key) => weights[key]);
  }

  /** Fills each `{a|b|c}` of a template, innermost first. */
  expand(template: string): string {
    const filled = template.replace(/\{([^{}]*)\}/g, (_, choices: string) => this.pick(choices.split('|')));
    return filled === template ? filled.replace(/ +/g, ' ').trim() : this.expand(filled);
  }
}
