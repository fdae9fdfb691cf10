import type { Rect } from '../types.js';

/** Connected components, built from the marked stretches of each row by union-find. */
export class Components {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly rows: number[] = [];
  private readonly parents: number[] = [];
  private above = 0;
  private thisRow = 0;
  private start = -1;
  private last = -1;
  private row = 0;

  /** Marks join across `gap` within a row, and across `reach` between neighbouring rows. */
  constructor(
    private readonly gap: number,
    private readonly reach: number,
  ) {}

  /** Marks come from left to right. */
  mark(x: number): void {
    if (this.start >= 0 && x - this.last > this.gap) this.endStretch();
    if (this.start < 0) this.start = x;
    this.last = x;
  }

  endRow(): void {
    if (this.start >= 0) this.endStretch();
    this.above = this.thisRow;
    this.thisRow = this.starts.length;
    this.row++;
  }

  private endStretch(): void {
    this.addStretch(this.start, this.last);
    this.start = -1;
  }

  /** Instead of its marks, one by one. `end` is the last of them. */
  addStretch(start: number, end: number): void {
    const { starts, ends, parents, reach, thisRow, row } = this;
    const run = parents.push(parents.length) - 1;
    starts.push(start);
    ends.push(end);
    this.rows.push(row);
    while (this.above < thisRow && ends[this.above] + reach < start) this.above++;
    for (let other = this.above; other < thisRow && starts[other] <= end + reach; other++) {
      const first = this.root(run);
      const second = this.root(other);
      parents[Math.max(first, second)] = Math.min(first, second);
    }
  }

  /** The box round each component, and how many places its stretches cover. */
  boxes(): (Rect & { size: number })[] {
    const { starts, ends, rows } = this;
    const boxes: (Rect & { size: number })[] = [];
    const boxOfRoot = new Int32Array(starts.length);
    for (let run = 0; run < starts.length; run++) {
      const root = this.root(run);
      // A root is its component's first stretch, and so lies in its top row.
      if (root === run)
        boxOfRoot[root] = boxes.push({ x: starts[run], y: rows[run], width: 0, height: 0, size: 0 }) - 1;
      const box = boxes[boxOfRoot[root]];
      const right = Math.max(box.x + box.width, ends[run] + 1);
      box.x = Math.min(box.x, starts[run]);
      box.width = right - box.x;
      box.height = rows[run] + 1 - box.y;
      box.size += ends[run] + 1 - starts[run];
    }
    return boxes;
  }

  private root(run: number): number {
    const { parents } = this;
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  }
}
