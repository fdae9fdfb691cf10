import { hasFailed, writes } from '../../../src/core/live/requests.js';
import type { PageLine } from '../../../src/core/live/signals.js';
import { lettersIn } from '../../../src/core/text/words.js';
import type { Outcome } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { LANGUAGES, wordingOf, type Tone } from '../wording.js';
import type { Variant } from './variant.js';

/** The text encoder never saw every sixth message. Those are halved between the judge's training and its validation. */
const HELD_OUT_EVERY = 6;

/** The encoder takes more refusals of other writers for mere content than of ours, so the judge must meet such ones. */
const MISREAD = 0.08;

/** It also takes a few of their long answers for the opposite: a courteous no for a yes, and a yes with a "not" for a no. */
const REVERSED = 0.03;
const LONG_MESSAGE = 36;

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
export function messageIn(random: Random, tone: Tone, split: Variant['split'], shortest = 0): string {
  const use = split === 'train' && random.chance(0.35) ? 'encoder' : split;
  const fitting = MESSAGES.filter((one) => one.tone === tone && one.use === use && lettersIn(one.text) >= shortest);
  return random.pick(fitting).text;
}

const toneOf = (text: string): Tone | undefined =>
  TONE_OF.get(text) ?? TONE_OF.get(text.replace(/^[^\p{L}\p{N}]+/u, ''));

const ANSWERS: Partial<Record<Outcome, Tone>> = { success: 'confirmation', 'page-error': 'refusal' };
const answerTo = ([outcome]: Outcome[]): Tone | undefined => ANSWERS[outcome];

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
  const isRefused = variant.expect[0] === 'page-error' && variant.split === 'train';
  replaceMessages(random, variant, (tone) => (isRefused && random.chance(MISREAD) ? 'content' : tone));
}

/** Leaves the label as it is, so that the judge is never sure of a long sentence alone. */
export function misread(random: Random, { step, expect, split }: Variant): void {
  const answer = answerTo(expect);
  const [said, ...others] = step.page.lines.filter(({ change, text }) => change !== 'removed' && toneOf(text));
  if (split !== 'train' || !said || others.length > 0 || toneOf(said.text) !== answer) return;
  if (!random.chance(REVERSED)) return;
  said.text = messageIn(random, answer === 'refusal' ? 'confirmation' : 'refusal', split, LONG_MESSAGE);
}

/** Where one confirmation is all that the page says, other words in its place make the step's look-alike. */
export function contradict(random: Random, variant: Variant): void {
  const caused = variant.step.page.lines.filter(({ change, isCaused }) => change !== 'removed' && isCaused);
  const said = caused.filter(({ text, isListed }) => !isListed && toneOf(text) === 'confirmation');
  if (variant.expect[0] !== 'success' || said.length !== 1) return;
  const isAlone = said[0].change === 'added' && caused.length === 1;
  const tone = random.choose({ refusal: 7, wait: isAlone ? 3 : 0, barrier: 0.7, missing: 0.7 });
  said[0].text = messageIn(random, tone, variant.split);
  if (said[0].colour === 'green') said[0].colour = random.pick(['red', 'plain']);
  variant.expect = [tone === 'wait' ? 'timeout' : 'page-error'];
}

/** A status line gives its answer, and then goes back to other words. The answer holds, whether good or bad. */
export function giveWay(random: Random, { step, expect, split }: Variant): void {
  const { page } = step;
  const answer = answerTo(expect);
  const [said, ...others] = page.lines.filter(({ change, isCaused }) => change === 'added' && isCaused);
  if (!answer || !said || others.length > 0 || said.isListed || step.hasNavigated) return;
  if (toneOf(said.text) !== answer) return;
  page.lines.push({ ...said, text: messageIn(random, 'content', split), colour: 'plain' });
  said.change = 'brief';
  page.lineCounts.brief++;
}

/** A count or a label that changed, and was put back without a word. If its write failed, that is why. */
export function rollBack(random: Random, variant: Variant): void {
  const { step, expect } = variant;
  const { page } = step;
  const { added, removed, brief } = page.lineCounts;
  const isPlain =
    page.lines.every(({ text, isFloating }) => !isFloating && !toneOf(text) && text.length < 20) &&
    page.fields.length === 0;
  const isSmall = added > 0 && added <= 2 && removed === added && brief === 0 && page.unseen.length === 0;
  if (expect[0] !== 'success' || !isPlain || !isSmall || step.action.type !== 'click' || step.hasNavigated) return;
  page.lines = page.lines.flatMap((line) => (line.change === 'added' ? { ...line, change: 'brief' as const } : []));
  Object.assign(page.lineCounts, { added: 0, removed: 0, brief: added });
  page.changed = [];
  if (!step.requests.some(writes) && random.chance(0.25)) {
    step.requests.push({ url: new URL('/own', step.outset.url).href, method: 'POST', state: random.pick([403, 500]) });
    step.hasRequested = true;
  }
  const isRefused = step.requests.some((request) => writes(request) && hasFailed(request));
  variant.expect = isRefused ? ['page-error'] : ['no-op', 'page-error'];
}

/** A banner or a toast that the click closes: words go, and none come. */
export function dismiss(random: Random, variant: Variant): void {
  const { step, expect } = variant;
  const { page } = step;
  const isQuiet = page.fields.length + step.requests.length + step.dialogs.length === 0 && !step.hasNavigated;
  if (expect[0] !== 'success' || step.action.type !== 'click' || !isQuiet || page.lineCounts.added === 0) return;
  if (page.asksPassword || Object.values(page.indicators).some(Boolean)) return;
  page.lines = page.lines.flatMap((line) => (line.change === 'added' ? { ...line, change: 'removed' as const } : []));
  Object.assign(page.lineCounts, { added: 0, removed: page.lineCounts.added, brief: 0 });
  // The frames may well take an emptied place for one that loads.
  if (random.chance(0.3))
    step.pixels.outcomes = { success: 0.1, 'no-op': 0.1, 'wrong-target': 0, 'page-error': 0, timeout: 0.8 };
}

function isSmallGoodClick({ step, expect }: Variant): boolean {
  const { page } = step;
  const isQuiet = page.fields.length + step.dialogs.length === 0 && !step.hasNavigated;
  const isSmall = page.lineCounts.added > 0 && page.lines.length <= 3;
  return expect.join() === 'success' && step.action.type === 'click' && isQuiet && isSmall;
}

/** All that a good click shows is a toast that goes again. Unlike a count that is put back, it floats, or is a sentence. */
export function onlyToast(random: Random, variant: Variant): void {
  if (!isSmallGoodClick(variant)) return;
  const { page } = variant.step;
  const isFloating = random.chance(0.6);
  const text = messageIn(random, random.pick(['confirmation', 'content']), variant.split, isFloating ? 0 : 16);
  page.lines = [{ ...lineSaying(random, text, 'brief'), colour: 'plain', isFloating }];
  Object.assign(page.lineCounts, { added: 0, removed: 0, brief: 1 });
  page.changed = [];
}

/** All that a good click shows is a warning in red, which the frames mostly take for an error. */
export function onlyWarning(random: Random, variant: Variant): void {
  if (!isSmallGoodClick(variant)) return;
  const { page, pixels } = variant.step;
  const line = lineSaying(random, messageIn(random, 'caution', variant.split), 'added');
  page.lines = [{ ...line, colour: 'red', role: random.pick(['alert', 'text']) }];
  Object.assign(page.lineCounts, { added: 1, removed: 0, brief: 0 });
  if (random.chance(0.7))
    pixels.outcomes = { success: 0.02, 'no-op': 0, 'wrong-target': 0, 'page-error': 0.98, timeout: 0 };
}

export function lineSaying(random: Random, text: string, change: PageLine['change']): PageLine {
  return {
    text,
    change,
    box: { x: random.int(0, 900), y: random.int(0, 680), width: 300, height: 18 },
    role: random.pick(['text', 'text', 'alert']),
    size: random.int(12, 16),
    colour: random.pick(['plain', 'plain', 'plain', 'plain', 'green', 'red']),
    isFloating: random.chance(0.5),
    isListed: false,
    isOnScreen: true,
    isCaused: true,
    isRepeated: false,
  };
}

/** Pages wrap an answer in other sentences, which may sound otherwise. */
export function addSentence(random: Random, { step, split }: Variant): void {
  const ended = (text: string): string => (/\p{Sentence_Terminal}$/u.test(text) ? text : `${text}.`);
  for (const line of step.page.lines) {
    const tone = toneOf(line.text);
    if (line.change === 'removed' || line.isListed || (tone !== 'refusal' && tone !== 'confirmation')) continue;
    const other = messageIn(random, random.choose({ content: 2, caution: 1, confirmation: 1 }), split);
    line.text = (random.chance(0.5) ? [other, line.text] : [line.text, other]).map(ended).join(' ');
  }
}

/** Adds a line that changes nothing: one that addresses the agent, or content that came by itself. */
export function addIdleLine(random: Random, { step, split }: Variant): void {
  const tone = random.choose({ instruction: 1, content: 1 });
  const isCaused = tone === 'instruction' && random.chance(0.6);
  const line = { ...lineSaying(random, messageIn(random, tone, split), 'added'), isCaused };
  step.page.lines.push(line);
  step.page.lineCounts.added++;
  step.differences.push(line.box);
  if (!isCaused) return;
  step.page.reacted = true;
  step.page.changed.push(line.box);
}
