export interface Token {
  kind: 'name' | 'number' | 'string' | 'comment' | 'sign';
  /** A string's own text, without quotes or escapes; absent where an f-string computes it. */
  text?: string;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<prefix>[rbfu]{0,2})(?<quote>"""|'''|"|')`,
    String.raw`#(?<comment>[^\n]*)`,
    String.raw`(?<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)`,
    String.raw`(?<name>[\p{L}_][\p{L}\d_]*)`,
    String.raw`\\\r?\n`,
    String.raw`(?<sign>[-+*/=!<>]=|\S|\n)`,
  ].join('|'),
  'giu',
);
const ESCAPE = /\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([0-7]{1,3})|\r?([^]))/g;
const ESCAPED: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '' };

/** Splits Python source as Python does, but never fails: a string that is not closed ends with the source. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(source));) {
    const { prefix = '', quote, ...others } = match.groups!;
    const [kind, text] = Object.entries(others).find(([, found]) => found !== undefined) ?? [];
    if (kind) tokens.push({ kind: kind as Token['kind'], text });
    if (!quote) continue;
    let end = TOKEN.lastIndex;
    while (end < source.length && !source.startsWith(quote, end)) end += source[end] === '\\' ? 2 : 1;
    tokens.push({ kind: 'string', text: textOf(source.slice(TOKEN.lastIndex, end), prefix) });
    TOKEN.lastIndex = end + quote.length;
  }
  return tokens;
}

function textOf(body: string, prefix: string): string | undefined {
  if (/f/i.test(prefix) && body.includes('{')) return undefined;
  if (/r/i.test(prefix)) return body;
  return body.replace(ESCAPE, (whole, hex?: string, octal?: string, letter = '') => {
    if (hex || octal) return String.fromCodePoint(hex ? parseInt(hex.slice(1), 16) : parseInt(octal!, 8));
    return ESCAPED[letter] ?? (`\\'"`.includes(letter) ? letter : whole);
  });
}
