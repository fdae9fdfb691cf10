import { centre, distanceTo } from '../pixels/rect.js';
import type { Intent } from '../text/intent.js';
import { numbersIn } from '../text/words.js';
import type { Entry } from './entry.js';
import { shareFound, weightFound, wordsOf } from './fit.js';
import type { Control, LiveStep } from './signals.js';

export const MOST_CANDIDATES = 12;

export const namesOf = ({ name, caption }: Control): string => `${name} ${caption}`;
export const surroundingsOf = ({ row, group }: Control): string => `${row.join(' ')} ${group}`;

/** The same control, even if the page has drawn it afresh. */
export function isSameControl(a: Control | undefined, b: Control | undefined): boolean {
  if (!a || !b) return false;
  const isRedrawn = a.name === b.name && a.row[0] === b.row[0] && distanceTo(centre(a.box), b.box) === 0;
  return a.id === b.id || isRedrawn;
}

/** The first words of a control's row that tell it from those of its twins whose rows open alike. */
export function tellingCellOf({ id, name, row }: Control, others: readonly Control[]): string | undefined {
  const title =
    row.find((text) => /\p{L}.*\p{L}/u.test(text) && text.length > 2) ?? row.find((text) => /\p{L}/u.test(text));
  const namesakes = others.filter((other) => other.id !== id && other.name === name && other.row.includes(title!));
  return row.find((text) => namesakes.length > 0 && namesakes.every((other) => !other.row.includes(text))) ?? title;
}

/** The control that took the action. */
export function hitOf(
  { action, outset, page }: Pick<LiveStep, 'action' | 'outset' | 'page'>,
  entry: Entry | undefined,
): Control | undefined {
  if (action.type === 'scroll') return page.panes.find(({ hasMoved }) => hasMoved);
  if (action.type === 'hover') return outset.aimed;
  if (entry) return entry.field;
  const touches = page.touches.filter(({ control }) => control);
  const isEntry = action.type === 'type' || action.type === 'select';
  const fitting = touches.filter(({ by }) => by === (isEntry ? 'input' : 'pointer'));
  // A press may be forwarded to its aim, as a label's is.
  return (fitting.find(({ isOnAim }) => isOnAim) ?? fitting[0] ?? touches[0])?.control;
}

/** Every control that the words could mean. */
export function controlsOf({ action, outset, page }: Pick<LiveStep, 'action' | 'outset' | 'page'>): Control[] {
  return action.type === 'scroll' ? page.panes : [...outset.controls, ...(page.touches[0]?.peers ?? [])];
}

/** The title of the one row that went, if that is a twin's row and the row that was hit has stayed. */
export function otherRowGone(step: LiveStep, hit: Control | undefined): string | undefined {
  const gone = new Set(step.page.lines.filter(({ change }) => change === 'removed').map(({ text }) => text));
  if (!hit || hit.row.length === 0 || gone.size === 0 || step.hasNavigated) return undefined;
  const twins = [hit, ...controlsOf(step).filter((one) => one.name === hit.name && !isSameControl(one, hit))];
  const titles = twins.map((twin) => tellingCellOf(twin, twins) ?? twin.row[0]);
  const [title, ...others] = new Set(titles.filter((one) => gone.has(one)));
  if (!title || others.length > 0 || title === titles[0]) return undefined;
  // Of rows that are numbered by their place, the last number goes whichever row does.
  const { rank, among } = twins[titles.indexOf(title)];
  return rank === among && numbersIn(wordsOf(title)).includes(String(rank)) ? undefined : title;
}

/** The controls to compare with the one that was hit: those that share the agent's words, its twins and its neighbours. */
export function rivalsOf(step: LiveStep, intent: Intent, hit: Control | undefined): Control[] {
  const { aimed } = step.outset;
  const anchor = hit ?? aimed;
  const target = wordsOf(intent.target);
  const others = controlsOf(step)
    .filter((control) => !isSameControl(control, hit))
    .map((control) => {
      const names = wordsOf(namesOf(control));
      const around = wordsOf(`${namesOf(control)} ${surroundingsOf(control)}`);
      const distance = anchor ? distanceTo(centre(anchor.box), control.box) : 0;
      const fit = weightFound(target, around) + 6 * shareFound(names, target);
      return { control, fit, distance: distance * (control.role === anchor?.role ? 1 : 2) };
    })
    .sort((a, b) => a.distance - b.distance);
  const isTwin = ({ control }: (typeof others)[number]): boolean => control.name === anchor?.name;
  const fitting = others.filter(({ fit }) => fit > 2).sort((a, b) => b.fit - a.fit);
  const firstOfName = others.filter(
    (one) => !isTwin(one) && one === others.find(({ control }) => control.name === one.control.name),
  );
  const chosen = [...fitting.slice(0, 4), ...others.filter(isTwin).slice(0, 4), ...firstOfName];
  const missedAim = aimed && step.action.type !== 'scroll' && !isSameControl(aimed, hit) ? [aimed] : [];
  const rivals = [...missedAim, ...chosen.map(({ control }) => control)];
  return [...new Map(rivals.map((control) => [control.id, control])).values()].slice(0, MOST_CANDIDATES - 1);
}
