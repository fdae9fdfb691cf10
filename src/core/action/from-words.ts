import type { ActionType } from '../types.js';
import { actionTypeOf, DIRECTION, scrollDirectionOf } from './verbs.js';

type Fields = Record<string, unknown>;

const NUMBER = String.raw`(-?\d{1,6}(?:\.\d{1,20})?)`;
const PAIR = String.raw`(?:x ?= ?)?${NUMBER} ?, ?(?:y ?= ?)?${NUMBER}`;
/** A pair counts only in brackets, after "at" or alone, since "the 1,000 plan" holds no point. */
const POINT = new RegExp(String.raw`(?:\bat )?[([] ?${PAIR} ?[)\]]|\bat ${PAIR}|^${PAIR}$|^${NUMBER} ${NUMBER}$`, 'i');
const KEY =
  /^(?:(?:ctrl|control|cmd|command|meta|alt|option|shift|win) ?[+-] ?\S.*|enter|return|tab|esc|escape|space|spacebar|backspace|delete|home|end|page ?(?:up|down)|(?:arrow ?)?(?:up|down|left|right)(?: arrow)?|f\d{1,2}|\S)$/i;
/** The look-ahead refuses a space at once. Left to the end, each ".com" before it would start another scan. */
const ADDRESS =
  /^(?=\S*$)(?:[a-z]+:\/\/|about:|www\.|localhost\b|\/|[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|edu|gov)\b)/i;
const VERTICAL = /\b(up|down)(?:wards?)?\b/i;
const CLOSING_QUOTES: Record<string, string> = { '"': '"', "'": "'", '`': '`', '“': '”', '‘': '’', '「': '」' };

/** The fields of `click the Save button` or `type "x" into the Email field`. Without a known verb, the type is `other`. */
export function fieldsOfWords(sentence: string): Fields {
  if (!/\p{L}/u.test(sentence)) throw new Error('it holds no words');
  const { verb, type, rest } = splitVerb(sentence);
  switch (type) {
    case 'type':
    case 'select':
      return { type, ...fieldsOfEntry(type, rest) };
    case 'key': {
      const key = unquote(wordsOf(rest).replace(/ key$/i, ''));
      // "press the Save button" is a click.
      const isKey = !/^(?:press|hit)$/i.test(verb) || KEY.test(key) || /\bkey\.?$/i.test(rest);
      return isKey ? { type, key } : { type: 'click', ...fieldsOfPlace(rest) };
    }
    case 'scroll': {
      // In "the left sidebar down", the vertical word is the direction.
      const pattern = VERTICAL.test(rest) ? VERTICAL : DIRECTION;
      const found = pattern.exec(rest)?.[1];
      const implied = /\bbottom\b/i.test(rest) ? 'down' : /\btop\b/i.test(rest) ? 'up' : undefined;
      const direction = found ? scrollDirectionOf(verb, found) : implied;
      return { type, direction, ...fieldsOfPlace(rest.replace(pattern, '')) };
    }
    case 'navigate':
      return ADDRESS.test(unquote(wordsOf(rest)))
        ? { type, url: unquote(wordsOf(rest)) }
        : { type, target: wordsOf(rest) };
    case 'back':
    case 'wait':
      return { type };
    case 'look':
      // "Screenshot tool" names a control, and a look cannot fail.
      return /^screenshot$/i.test(verb) && /^(?!of |the )\w/i.test(rest)
        ? { type: 'other', target: sentence }
        : { type, ...fieldsOfPlace(rest) };
    case undefined: {
      const opened = /^open\s+(\S+)$/i.exec(sentence)?.[1];
      return opened && ADDRESS.test(opened) ? { type: 'navigate', url: opened } : { type: 'other', target: sentence };
    }
    default:
      return { type, ...fieldsOfPlace(rest) };
  }
}

/** The longest known verb that opens the sentence, such as "double click" or "go back". */
function splitVerb(sentence: string): { verb: string; type?: ActionType; rest: string } {
  for (const pattern of [/^[\w-]+\s+[\w-]+\s+[\w-]+/, /^[\w-]+\s+[\w-]+/, /^[\w-]+/]) {
    const verb = pattern.exec(sentence)?.[0] ?? '';
    const rest = sentence.slice(verb.length);
    const type = /^(?:[\s:]|[.!]?$)/.test(rest) ? actionTypeOf(verb) : undefined;
    if (type) return { verb, type, rest: rest.replace(/^[\s:]+/, '') };
  }
  return { verb: '', rest: sentence };
}

/** `"x" into Email`, `x in Email`, `Email with "x"`, or the text alone. */
function fieldsOfEntry(type: 'type' | 'select', rest: string): Fields {
  const quoted = findQuoted(rest);
  const [withAt, withEnd] = spanOf(/\swith\s/i, rest);
  const endsInQuotedText = withAt >= 0 && findQuoted(rest.slice(withEnd).trim())?.start === 0;
  const withIsInQuotes = quoted !== undefined && quoted.start < withAt && withAt < quoted.end;
  if (
    type === 'type' &&
    withAt >= 0 &&
    !withIsInQuotes &&
    (endsInQuotedText || /\b(?:field|box|input)$/i.test(rest.slice(0, withAt)))
  ) {
    const text = rest.slice(withEnd).trim();
    return { text: findQuoted(text)?.text ?? text, ...fieldsOfPlace(rest.slice(0, withAt)) };
  }
  const [intoAt, intoEnd] = spanOf(type === 'type' ? /\s(?:into|in the)\s/i : /\s(?:from|in the)\s/i, rest);
  if (quoted && (intoAt < 0 || quoted.start < intoAt)) {
    return { text: quoted.text, ...fieldsOfPlace(rest.slice(quoted.end)) };
  }
  return intoAt < 0 ? { text: rest } : { text: rest.slice(0, intoAt).trim(), ...fieldsOfPlace(rest.slice(intoEnd)) };
}

function fieldsOfPlace(phrase: string): Fields {
  const words = phrase.replace(/\s+/g, ' ').trim();
  const [x, y] = POINT.exec(words)?.slice(1).filter(Boolean) ?? [];
  return { x, y, target: unquote(wordsOf(words.replace(POINT, ''))) };
}

/** Drops what only joins the phrase to its sentence: "on the Save button." is "Save button". */
function wordsOf(phrase: string): string {
  return phrase
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:(?:on|onto|in|into|inside|over|at|to|from) )?(?:the )?/i, '')
    .replace(/(?<=^|[^.])\.$/, '');
}

function unquote(phrase: string): string {
  const quoted = findQuoted(phrase);
  return quoted?.start === 0 && quoted.end === phrase.length ? quoted.text : phrase;
}

/** A quote opens at the start of a word and closes at the end of one, so that an apostrophe is neither. */
function findQuoted(phrase: string): { text: string; start: number; end: number } | undefined {
  const start = phrase.search(/(?<=^|\s)["'`“‘「]/);
  if (start < 0) return undefined;
  const closing = new RegExp(`${CLOSING_QUOTES[phrase[start]!]}(?=$|[\\s.,;])`);
  const length = phrase.slice(start + 1).search(closing);
  return length < 0 ? undefined : { text: phrase.slice(start + 1, start + 1 + length), start, end: start + length + 2 };
}

function spanOf(pattern: RegExp, text: string): [start: number, end: number] {
  const match = pattern.exec(text);
  return match ? [match.index, match.index + match[0].length] : [-1, -1];
}
