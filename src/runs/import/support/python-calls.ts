import { CriticError } from '../../../core/errors.js';
import { checkTextLength } from '../../../core/input.js';
import { fromBase64 } from '../../bytes.js';
import { tokensOf, type Token } from './python-tokens.js';

/** Undefined where the source computes it. */
export type Scalar = string | number | undefined;
export type Value = Scalar | Scalar[];

export interface PythonCall {
  /** With its dots, as `pyautogui.click`. A method of a call's result is `.click`. */
  name: string;
  positional: Value[];
  named: Map<string, Value>;
  /** The last comment on a line above it, or else the one that ends its own line. */
  comment?: string;
}

const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const MAX_NESTING = 50;
/** Characters that all uses of variables may add up to. */
const MAX_SUBSTITUTED = 1_000_000;

/** The calls in Python source, in order, with the arguments that are written out or held in variables. Nothing is run. */
export function readPythonCalls(source: string): PythonCall[] {
  checkTextLength(source, 'The action');
  return new CallReader(tokensOf(source)).read();
}

class CallReader {
  private readonly calls: PythonCall[] = [];
  private readonly variables = new Map<string, Value>();
  private comment?: string;
  private at = 0;
  private depth = 0;
  private substituted = 0;

  constructor(private readonly tokens: Token[]) {}

  read(): PythonCall[] {
    let line = { token: 0, call: 0 };
    while (this.at < this.tokens.length) {
      const { kind, text } = this.tokens[this.at]!;
      if (kind === 'comment') {
        if (this.at === line.token) this.comment = text!.trim();
        else for (const call of this.calls.slice(line.call)) call.comment ??= text!.trim();
        this.at++;
      } else if (this.take('\n')) line = { token: this.at, call: this.calls.length };
      else this.readStatement();
    }
    return this.calls;
  }

  private readStatement(): void {
    const start = this.at;
    const isLoop = this.tokens[start]!.text === 'for';
    const names: string[] = [];
    for (let at = start + Number(isLoop); this.tokens[at]?.kind === 'name' && names.length < 8; at += 2) {
      names.push(this.tokens[at]!.text!);
      const sign = this.signAt(at + 1) ?? '';
      if (sign === ',') continue;
      if (!isLoop && !/^[-+*/]?=$/.test(sign)) break;
      this.at = at + 2;
      const values = [this.readExpression()];
      while (this.take(',')) values.push(this.readExpression());
      const value = sign !== '=' ? undefined : values.length > 1 ? values.map(scalarOf) : values[0];
      for (const [place, name] of names.entries()) {
        this.variables.set(name, names.length === 1 ? value : Array.isArray(value) ? value[place] : undefined);
      }
      return;
    }
    this.readExpression();
    this.at = Math.max(this.at, start + 1);
  }

  /** Strings side by side are one string. Any other operation gives a computed value. */
  private readExpression(): Value {
    let value = this.readOperand();
    while (this.tokens[this.at]?.kind === 'string') {
      const { text } = this.tokens[this.at++]!;
      value = typeof value === 'string' && text !== undefined ? value + text : undefined;
    }
    for (; /^[-+*/%]$/.test(this.signAt(this.at) ?? ''); value = undefined) {
      this.at++;
      this.readOperand();
    }
    return value;
  }

  private readOperand(): Value {
    const sign = this.take('-') ? -1 : 1;
    const { kind, text = '' } = this.tokens[this.at] ?? {};
    let value: Value;
    let path = '';
    if (kind === 'name') path = this.tokens[this.at++]!.text!;
    else if (kind === 'string') value = this.tokens[this.at++]!.text;
    else if (kind === 'number') value = Number(this.tokens[this.at++]!.text);
    else if (kind === 'sign' && CLOSERS.has(text)) {
      const { positional } = this.readBrackets();
      value = text === '(' && positional.length === 1 ? positional[0] : positional.map(scalarOf);
    } else return undefined;

    for (;;) {
      if (this.tokens[this.at + 1]?.kind === 'name' && this.take('.')) path += `.${this.tokens[this.at++]!.text}`;
      else if (this.signAt(this.at) === '(') [value, path] = [this.readCall(path, value), ''];
      else if (this.signAt(this.at) === '[') {
        const list = path ? this.valueOfVariable(path) : value;
        const [index] = this.readBrackets().positional;
        [value, path] = [Array.isArray(list) && typeof index === 'number' ? list.at(index) : undefined, ''];
      } else break;
    }
    if (path) value = this.valueOfVariable(path);
    return typeof value === 'number' ? sign * value : value;
  }

  private readCall(name: string, receiver: Value): Value {
    const call = { name, ...this.readBrackets(), comment: this.comment };
    this.calls.push(call);
    // Agents put text into base64 to carry it through a shell.
    if (name === 'base64.b64decode') return textOfBase64(call.positional[0]);
    return name === '.decode' ? receiver : undefined;
  }

  private readBrackets(): Pick<PythonCall, 'positional' | 'named'> {
    if (++this.depth > MAX_NESTING) throw new CriticError('bad-action', "The action's brackets nest too deeply.");
    const closer = CLOSERS.get(this.tokens[this.at++]!.text!)!;
    const [positional, named] = [[] as Value[], new Map<string, Value>()];
    const isAtEnd = (): boolean => {
      while (this.signAt(this.at) === '\n' || this.tokens[this.at]?.kind === 'comment') this.at++;
      return this.at >= this.tokens.length || this.signAt(this.at) === closer;
    };
    while (!isAtEnd()) {
      const name = this.signAt(this.at + 1) === '=' ? this.tokens[(this.at += 2) - 2]!.text : undefined;
      const isSpread = this.take('*');
      let value = this.readExpression();
      for (; !isAtEnd() && !this.take(','); value = undefined) {
        const start = this.at;
        this.readExpression();
        this.at = Math.max(this.at, start + 1);
      }
      if (name) named.set(name, value);
      else for (const item of isSpread && Array.isArray(value) ? value : [value]) positional.push(item);
    }
    this.at++;
    this.depth--;
    return { positional, named };
  }

  private valueOfVariable(name: string): Value {
    const value = this.variables.get(name);
    for (const item of [value].flat()) this.substituted += String(item).length + 1;
    if (this.substituted > MAX_SUBSTITUTED) throw new CriticError('too-large', "The action's variables hold too much.");
    return value;
  }

  private signAt(at: number): string | undefined {
    return this.tokens[at]?.kind === 'sign' ? this.tokens[at].text : undefined;
  }

  private take(sign: string): boolean {
    const isThere = this.signAt(this.at) === sign;
    if (isThere) this.at++;
    return isThere;
  }
}

function scalarOf(value: Value): Scalar {
  return Array.isArray(value) ? undefined : value;
}

function textOfBase64(value: Value): string | undefined {
  try {
    return typeof value === 'string' ? new TextDecoder().decode(fromBase64(value)) : undefined;
  } catch {
    return undefined;
  }
}

/** An argument by its keyword, or else by its place. */
export function argumentOf({ positional, named }: PythonCall, place: number, keyword: string): Value {
  return named.has(keyword) ? named.get(keyword) : positional[place];
}
