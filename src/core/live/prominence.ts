import type { PageLine } from './signals.js';

/** How much a line stands out. It only chooses which lines are worth encoding and listing, and decides nothing. */
export function prominenceOf(line: PageLine): number {
  const roles = { dialog: 6, response: 3, script: 2, alert: 4, heading: 2.5, text: 0, control: -1 };
  const letters = line.text.match(/\p{L}/gu)?.length ?? 0;
  return (
    roles[line.role] +
    (line.isOnScreen ? 3 : 0) +
    (line.isCaused ? 1 : 0) +
    (line.isFloating ? 1.5 : 0) +
    (line.colour === 'plain' ? 0 : 2) -
    (line.isListed ? 1.5 : 0) +
    Math.min(Math.max(line.size - 14, 0) / 6, 2) +
    Math.min(letters / 12, 2) -
    (letters > 200 ? 1 : 0) -
    line.box.y / 2000
  );
}

export const byProminence = (a: PageLine, b: PageLine): number => prominenceOf(b) - prominenceOf(a);

/** A message that is drawn again is said again. A count, a label or a row that is drawn again is as it was. */
export function isNews({ isRepeated, isListed, role, text }: PageLine): boolean {
  return !isRepeated || role === 'alert' || (role !== 'control' && !isListed && /\p{L}{3}/u.test(text));
}
