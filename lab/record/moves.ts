import type { Page } from 'playwright-core';
import { centre, distanceTo } from '../../src/core/pixels/rect.js';
import type { Point } from '../../src/core/types.js';
import type { Random } from '../support/random.js';
import type { Move, Role, Target } from './scene.js';

const ROLE_WEIGHTS: Record<Role, number> = {
  link: 5,
  button: 6,
  tab: 2,
  option: 4,
  checkbox: 4,
  radio: 2,
  field: 5,
  select: 2,
  slider: 1,
  text: 0.8,
};
const TEXTS = [
  '{Maria|Chen|Olu|Priya|Jonas|Aiko|Sam|Lucia} {Okafor|Lindqvist|Tanaka|Moreau|Silva|Novak|}',
  '{Lisbon|Nairobi|Osaka|Bergen|Quito|New York|Hanoi|Zürich}',
  '{red|quarterly|wireless|best|draft|weekly|cheap|vegan} {shoes|report|keyboard|recipes|notes|budget|flights}',
  '{Call|Email|Meet|Remind} the {team|landlord|supplier} {tomorrow|at noon|about the delivery next week and confirm the order}',
  '{test|list|admin|home|table|user|string|index|error handling|book}',
  '{7|42|x|a|250|3.5|2025|#1b4332|AB-1093}',
  '{天气预报|東京の天気|привет мир|서울 맛집}',
];
const TEXTS_BY_INPUT: Record<string, string> = {
  email: '{sam|ana.k|team|j_lee}@example.{org|com}',
  number: '{1|2|5|8}{|0|5|75}',
  tel: '555 01{10|42|77}',
  url: 'https://example.org/{docs|shop|a1}',
  date: '0{1|4|9}1{2|5}202{4|6}',
  time: '0{1|4|9}{15|30}A',
};

export interface Situation {
  targets: Target[];
  /** Names of targets that the last move revealed; an agent would go on with those. */
  fresh: Set<string>;
  /** How often each target was used in this app. */
  uses: Map<string, number>;
  last?: Move;
  canGoBack: boolean;
  entries: string[];
}

export const keyOf = ({ role, name }: Target): string => `${role} ${name}`;

export function aimAt(random: Random, { box }: Target): Point {
  const { x, y } = centre(box);
  const spread = random.chance(0.6) ? 0 : 0.35;
  return {
    x: Math.round(x + box.width * random.between(-spread, spread)),
    y: Math.round(y + box.height * random.between(-spread, spread)),
  };
}

const textFor = (random: Random, { input }: Target): string =>
  random.expand(TEXTS_BY_INPUT[input ?? ''] ?? random.pick(TEXTS));

function moveOn(random: Random, target: Target): Move {
  const aimed = { ...aimAt(random, target), target };
  if (target.options?.length) return { type: 'select', ...aimed, text: random.pick(target.options) };
  if (target.role === 'slider') return { type: 'drag', ...aimed };
  if (target.role === 'field' && random.chance(0.7)) {
    return { type: 'type', ...aimed, text: textFor(random, target), submits: random.chance(0.15) };
  }
  return { type: random.chance(0.03) ? 'hover' : 'click', ...aimed };
}

export function chooseMove(random: Random, situation: Situation, screen: Point): Move {
  const { fresh, uses, last } = situation;
  if (last?.type === 'click' && last.target?.role === 'field' && random.chance(0.7)) {
    return { type: 'type', target: last.target, text: textFor(random, last.target) };
  }
  if (last?.type === 'type' && !last.submits && random.chance(0.25)) return { type: 'key', key: 'Enter' };

  const targets = situation.targets.filter(({ role, options }) => role !== 'select' || options?.length);
  const kind = random.choose({
    aim: targets.length > 0 ? 84 : 0,
    scroll: 9,
    key: 2,
    back: situation.canGoBack ? 3 : 0,
    navigate: 2,
  });
  if (kind === 'back') return { type: 'back' };
  if (kind === 'navigate') return { type: 'navigate', url: random.pick(situation.entries) };
  if (kind === 'key') return { type: 'key', key: random.pick(['Escape', 'Escape', 'PageDown', 'End', 'Backspace']) };
  if (kind === 'scroll') {
    const point = {
      x: Math.round(screen.x * random.between(0.1, 0.9)),
      y: Math.round(screen.y * random.between(0.3, 0.8)),
    };
    return { type: 'scroll', ...point, direction: last?.direction === 'down' && random.chance(0.5) ? 'up' : 'down' };
  }
  // Dividing by a role's count keeps a page's hundred links from crowding out its one checkbox.
  const peers = (target: Target): number => targets.filter(({ role }) => role === target.role).length;
  const weights = new Map(
    targets.map((target) => [
      target,
      (ROLE_WEIGHTS[target.role] * (fresh.has(keyOf(target)) ? 4 : 1)) /
        (peers(target) + 2) /
        (1 + (uses.get(keyOf(target)) ?? 0)),
    ]),
  );
  return moveOn(
    random,
    random.weighted(targets, (target) => weights.get(target) ?? 0),
  );
}

export function neighboursOf(move: Move, targets: Target[]): Target[] {
  const { target } = move;
  if (!target) return [];
  const from = centre(target.box);
  // The same button in another row is a neighbour too.
  const differs = (other: Target): boolean => other.name !== target.name || other.context !== target.context;
  return targets
    .filter((other) => other.role !== 'text' && other.name && differs(other) && distanceTo(from, other.box) > 4)
    .sort((a, b) => distanceTo(from, a.box) - distanceTo(from, b.box))
    .filter((other, index) => index < 5 || other.role === 'field' || index % 8 === 0)
    .slice(0, 12);
}

/** `index` is the target's place in the page's last survey. */
export async function perform(page: Page, random: Random, move: Move, index: number): Promise<void> {
  const { x, y } = move;
  const click = async (): Promise<void> => (x === undefined || y === undefined ? undefined : page.mouse.click(x, y));
  switch (move.type) {
    case 'click':
      return click();
    case 'type':
      await click();
      if (random.chance(0.7)) await page.keyboard.press('Control+A');
      await page.keyboard.insertText(move.text?.slice(0, -1) ?? '');
      // A real key at the end wakes the widgets that listen for keys alone.
      await page.keyboard.type(move.text?.slice(-1) ?? '');
      return move.submits ? page.keyboard.press('Enter') : undefined;
    case 'select': {
      const select = await page.evaluateHandle((at) => window.lab.elementAt(at), index);
      return void (await select.asElement()?.selectOption({ label: move.text }, { timeout: 3000 }));
    }
    case 'scroll':
      return page.mouse.wheel(0, random.pick([40, 120, 300, 500, 700]) * (move.direction === 'up' ? -1 : 1));
    case 'key':
      return page.keyboard.press(move.key ?? '');
    case 'drag':
      await page.mouse.down();
      await page.mouse.move((x ?? 0) + random.pick([-1, 1]) * random.int(20, 90), y ?? 0, { steps: 2 });
      return page.mouse.up();
    case 'navigate':
      return void (await page.goto(move.url ?? ''));
    case 'back':
      return void (await page.goBack());
    default:
    // The pointer is already there, which is all that a hover needs.
  }
}
