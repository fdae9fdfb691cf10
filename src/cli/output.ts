import { once } from 'node:events';

/** Waits for a slow reader, so that a long job's answers do not pile up in memory. */
export async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain');
}

export function warn(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A run's text must not steer the terminal, so its control characters are shown as spaces. */
export function printable(text: unknown): string {
  return String(text).replace(/(?!\n)\p{Cc}/gu, ' ');
}

/** Aligns the first column to the left and the others to the right. */
export function formatTable(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]!.length), 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!);
  return printable(rows.map((row) => row.map(pad).join('   ').trimEnd()).join('\n'));
}
