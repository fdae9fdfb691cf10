/** Keeps its spelling, since 007 and 1.50 may be text to type. */
export interface NumberLiteral {
  number: number;
  text: string;
}

export type Argument = string | NumberLiteral | Argument[];

export interface Call {
  name: string;
  positional: Argument[];
  named: Map<string, Argument>;
}

const CLOSERS: Record<string, string> = { '"': '"', "'": "'", '“': '”', '‘': '’', '(': ')', '[': ']' };
const ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', '\\': '\\', '"': '"', "'": "'" };
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const MAX_NESTING = 8;

/**
 * Reads `name(1, "two", bare words, key=[3, 4])` at `start`, as data: nothing is evaluated.
 * Throws an `Error` whose message is a clause that says what is wrong.
 */
export function readCall(text: string, start = 0): { call: Call; end: number } {
  let at = start;

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  }

  function readQuoted(closer: string): string {
    let value = '';
    for (; text[at] !== closer; at++) {
      if (at >= text.length) throw new Error('a quote is not closed');
      const escaped = text[at] === '\\' ? ESCAPES[text[at + 1] ?? ''] : undefined;
      const unicode = text[at] === '\\' ? /^u([\da-f]{4})/i.exec(text.slice(at + 1, at + 6))?.[1] : undefined;
      value += unicode ? String.fromCharCode(parseInt(unicode, 16)) : (escaped ?? text[at]);
      at += unicode ? 5 : escaped ? 1 : 0;
    }
    at++;
    return value;
  }

  function readArgument(depth: number): Argument {
    const closer = CLOSERS[text[at] ?? ''];
    if (closer) {
      at++;
      return closer === ')' || closer === ']' ? readList(closer, depth + 1).positional : readQuoted(closer);
    }
    const bare = take(/[^,()[\]]+/y)?.trim();
    if (!bare) throw new Error('an argument is missing');
    return NUMBER.test(bare) ? { number: Number(bare), text: bare } : bare;
  }

  function readList(closer: string, depth: number): Omit<Call, 'name'> {
    if (depth > MAX_NESTING) throw new Error('its brackets nest too deeply');
    const list: Omit<Call, 'name'> = { positional: [], named: new Map() };
    for (take(/\s*/y); text[at] !== closer; take(/\s*/y)) {
      if (at >= text.length) throw new Error(`the closing ${closer} is missing`);
      const name = take(/[a-z_]\w*\s*=\s*/iy)?.replace(/[\s=]/g, '');
      const value = readArgument(depth);
      if (name) list.named.set(name.toLowerCase(), value);
      else list.positional.push(value);
      take(/\s*/y);
      if (!take(/,/y) && at < text.length && text[at] !== closer) throw new Error(`"${text[at]}" is out of place`);
    }
    at++;
    return list;
  }

  const name = take(/[\w.-]+\s*\(/y)?.replace(/[\s(]/g, '');
  if (!name) throw new Error('it is not a call');
  return { call: { name, ...readList(')', 0) }, end: at };
}

export function numberOf(argument: Argument | undefined): number | undefined {
  return typeof argument === 'object' && !Array.isArray(argument) ? argument.number : undefined;
}

/** An argument as it was written, without its quotes. */
export function spellingOf(argument: Argument): string | string[] {
  if (Array.isArray(argument)) return argument.flatMap(spellingOf);
  return typeof argument === 'string' ? argument : argument.text;
}
