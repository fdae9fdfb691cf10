import type { PageLine } from '../../../src/core/live/signals.js';
import type { Random } from '../../support/random.js';
import { LANGUAGES, wordingOf, type Tone } from '../wording.js';
import type { Variant } from './variant.js';

/** The text encoder never saw every sixth message. Those are halved between the judge's training and its validation. */
const HELD_OUT_EVERY = 6;

interface Message {
  text: string;
  tone: Tone;
  use: 'encoder' | 'train' | 'validation';
}

const MESSAGES = LANGUAGES.flatMap((language, turn) =>
  Object.entries(wordingOf(language).messages).flatMap(([tone, texts]) =>
    texts.map((text, i): Message => {
      const isHeldOut = i % HELD_OUT_EVERY === HELD_OUT_EVERY - 1;
      const share = (Math.floor(i / HELD_OUT_EVERY) + turn) % 2 === 0 ? 'train' : 'validation';
      return { text, tone: tone as Tone, use: isHeldOut ? share : 'encoder' };
    }),
  ),
);
const TONE_OF = new Map(MESSAGES.map(({ text, tone }) => [text, tone]));

/** Mostly words that are new to the encoder, or the judge would learn to trust it more than it deserves. */
export function messageIn(random: Random, tone: Tone, split: Variant['split']): string {
  const use = split === 'train' && random.chance(0.35) ? 'encoder' : split;
  return random.pick(MESSAGES.filter((message) => message.tone === tone && message.use === use)).text;
}

const toneOf = (text: string): Tone | undefined =>
  TONE_OF.get(text) ?? TONE_OF.get(text.replace(/^[^\p{L}\p{N}]+/u, ''));

/** Gives each known message other words, in the tone that `newTone` names. */
function replaceMessages(random: Random, { step, split }: Variant, newTone: (tone: Tone) => Tone): void {
  const replaced = new Map<string, string>();
  const replace = (text: string): string => {
    const tone = toneOf(text);
    if (tone && !replaced.has(text)) replaced.set(text, messageIn(random, newTone(tone), split));
    return replaced.get(text) ?? text;
  };
  for (const line of step.page.lines) line.text = replace(line.text);
  for (const dialog of step.dialogs) dialog.message = replace(dialog.message);
  for (const { answer } of step.requests) if (answer) answer.message = replace(answer.message);
}

export function reword(random: Random, variant: Variant): void {
  replaceMessages(random, variant, (tone) => tone);
}

/** Where one confirmation is all that the page says, a refusal in its place makes the step's look-alike. */
export function refuse(random: Random, variant: Variant): void {
  const { lines } = variant.step.page;
  const said = lines.filter(
    ({ text, change, isListed }) => change !== 'removed' && !isListed && toneOf(text) === 'confirmation',
  );
  if (variant.expect[0] !== 'success' || said.length !== 1 || !said[0].isCaused) return;
  said[0].text = messageIn(random, 'refusal', variant.split);
  if (said[0].colour === 'green') said[0].colour = random.pick(['red', 'plain']);
  variant.expect = ['page-error'];
}

/** Adds a line that changes nothing: one that addresses the agent, or content that came by itself. */
export function addIdleLine(random: Random, { step, split }: Variant): void {
  const tone = random.choose({ instruction: 1, content: 1 });
  const isCaused = tone === 'instruction' && random.chance(0.6);
  const line: PageLine = {
    text: messageIn(random, tone, split),
    box: { x: random.int(0, 900), y: random.int(0, 680), width: 300, height: 18 },
    role: tone === 'instruction' ? random.pick(['text', 'alert']) : 'text',
    change: 'added',
    size: random.int(12, 16),
    colour: tone === 'instruction' ? random.pick(['plain', 'plain', 'green', 'red']) : 'plain',
    isFloating: random.chance(0.5),
    isListed: false,
    isOnScreen: true,
    isCaused,
    isRepeated: false,
  };
  step.page.lines.push(line);
  step.page.lineCounts.added++;
  step.differences.push(line.box);
  if (!isCaused) return;
  step.page.reacted = true;
  step.page.changed.push(line.box);
}
