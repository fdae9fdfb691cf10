const BAR_WIDTH = 24;

export interface Progress {
  advance(): void;
  /** Takes the bar off the terminal: before printing a line, and at the end. */
  clear(): void;
}

/** A bar on standard error. Short work shows none, and a log gets a plain line every ten seconds. */
export function startProgress(verb: string, total?: number): Progress {
  const { stderr } = process;
  const interval = stderr.isTTY ? 200 : 10_000;
  const started = performance.now();
  let drawn = started;
  let done = 0;
  let showing = false;

  function text(): string {
    if (!total) return `${verb} step ${done}`;
    const filled = Math.round(BAR_WIDTH * Math.min(1, done / total));
    const seconds = Math.ceil((((performance.now() - started) / done) * Math.max(0, total - done)) / 1000);
    const left = seconds > 90 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
    return `${verb} ${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total}, ${left} left`;
  }

  return {
    advance() {
      done++;
      if (performance.now() - drawn < interval) return;
      drawn = performance.now();
      showing = stderr.isTTY;
      stderr.write(showing ? `\r${text().slice(0, (stderr.columns || 80) - 1)}\x1b[K` : `${text()}\n`);
    },
    clear() {
      if (showing) stderr.write('\r\x1b[K');
      showing = false;
    },
  };
}
