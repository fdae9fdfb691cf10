import { NOWHERE } from '../pixels/rect.js';
import { readIntent, type Intent } from '../text/intent.js';
import type { Encode, Meaning } from '../text/meaning.js';
import { hitOf, rivalsOf, tellingCellOf } from './candidates.js';
import { entryOf, type Entry } from './entry.js';
import { byProminence, isNews } from './prominence.js';
import { isSideChannel, lastAttempts } from './requests.js';
import type { Control, LiveStep, PageLine, PageRequest } from './signals.js';

export const MOST_LINES = 16;
/** Encoding is the dearest stage, so lines share a budget of letters. */
const MOST_LETTERS = 640;
const LONGEST_ENCODED = 160;
const SPLIT_LINES = 2;
const MOST_SENTENCES = 3;
const SENTENCE_END = /(?<=\p{Sentence_Terminal})\s+|(?<=[。！？])(?=\p{L})/u;

/** A live step, interpreted once: what was meant, what took the action, and what the page said. */
export interface Account {
  step: LiveStep;
  intent: Intent;
  entry?: Entry;
  hit?: Control;
  rivals: Control[];
  /** The lines that may tell how the action went, the most prominent first. */
  lines: PageLine[];
  /** The action's requests, without retried attempts and side channels. */
  requests: PageRequest[];
}

/** Gives the meaning of any text of an account. */
export type Meanings = (text: string) => Meaning;

function undrawn(role: PageLine['role'], texts: (string | undefined)[]): PageLine[] {
  const setting = {
    size: 0,
    colour: 'plain',
    isFloating: false,
    isListed: false,
    isOnScreen: role === 'dialog',
  } as const;
  return [...new Set(texts)]
    .filter((text) => text !== undefined && text !== '')
    .slice(0, 2)
    .map((text) => ({
      ...setting,
      text: text!,
      role,
      box: NOWHERE,
      change: 'added',
      isCaused: true,
      isRepeated: false,
    }));
}

function tellingLines(step: LiveStep, requests: PageRequest[]): PageLine[] {
  const drawn = (change: PageLine['change'], most: number): PageLine[] => {
    const lines = step.page.lines.filter((line) => line.change === change && isNews(line)).sort(byProminence);
    return lines.filter((line, i) => lines.findIndex(({ text }) => text === line.text) === i).slice(0, most);
  };
  const lines = [
    ...undrawn('dialog', step.dialogs.map(({ message }) => message).reverse()),
    ...undrawn(
      'response',
      requests.map(({ answer }) => answer?.message),
    ),
    ...drawn('added', 10),
    ...drawn('brief', 3),
    ...drawn('kept', 12),
  ].sort(byProminence);
  let letters = MOST_LETTERS;
  return lines.filter(({ text }) => (letters -= Math.min(text.length, LONGEST_ENCODED)) >= 0).slice(0, MOST_LINES);
}

export function accountOf(step: LiveStep): Account {
  const intent = readIntent(step.action, step.task);
  const entry = entryOf(step);
  const hit = hitOf(step, entry);
  const requests = lastAttempts(step.requests).filter((request) => !isSideChannel(request));
  return {
    step,
    intent,
    entry,
    hit,
    rivals: rivalsOf(step, intent, hit),
    lines: tellingLines(step, requests),
    requests,
  };
}

/** The title of a control's row, where the row is all that tells it from another candidate. */
export function rowTitleOf(control: Control, { hit, rivals }: Account): string {
  const hasTwin = control.name === hit?.name && rivals.some(({ name }) => name === control.name);
  return hasTwin ? (tellingCellOf(control, [hit, ...rivals]) ?? control.group) : '';
}

/** A refusal can drown in the thanks before it, so the most prominent lines are also read sentence by sentence. */
export function sentencesOf(line: PageLine, { lines }: Account): string[] {
  if (!lines.slice(0, SPLIT_LINES).includes(line)) return [line.text];
  return line.text.slice(0, 2 * LONGEST_ENCODED).split(SENTENCE_END, MOST_SENTENCES);
}

/** Equation 6, for the action, the task and the page's words. */
export async function encodeAccount(account: Account, encode: Encode): Promise<Meanings> {
  const { intent, hit, rivals, lines } = account;
  const controls = [...(hit ? [hit] : []), ...(intent.target ? rivals : [])];
  const cut = (text: string): string => text.slice(0, LONGEST_ENCODED);
  const texts = [
    '',
    intent.target,
    intent.label,
    intent.longLabel,
    intent.task,
    ...lines.flatMap((line) => [line.text, ...sentencesOf(line, account)]),
    ...controls.flatMap((control) => [control.name, rowTitleOf(control, account)]),
  ];
  const distinct = [...new Set(texts.map(cut))];
  const meanings = new Map((await encode(distinct)).map((meaning, i) => [distinct[i], meaning]));
  return (text) => meanings.get(cut(text)) ?? meanings.get('')!;
}
