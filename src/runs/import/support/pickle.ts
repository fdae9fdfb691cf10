import { BufferReader, Parser } from 'pickleparser';

/** Stands in for every Python class and function. It only keeps what the pickle gives it, so nothing is run. */
export class PythonObject<State = unknown> {
  state?: State;

  constructor(readonly args: unknown[]) {}

  __setstate__(state: State): void {
    this.state = state;
  }

  /** The parser appends to subclasses of list. We need none of their items. */
  push(): void {}
}

/** The library takes a length as signed, and a negative one would make it read in circles. */
class ForwardReader extends BufferReader {
  override skip(offset: number): void {
    if (offset < 0) throw new Error('a length is negative');
    super.skip(offset);
  }
}

export function readPickle(bytes: Uint8Array): unknown {
  // Not an arrow function, since the parser also calls it with `new`.
  const resolve = () =>
    function (...args: unknown[]): PythonObject {
      return new PythonObject(args);
    };
  return new Parser({ nameResolver: { resolve } }).read(new ForwardReader(bytes));
}

/** The bytes and shape of a NumPy array: in its state up to pickle protocol 4, and in its arguments from 5. */
export function arrayOf(value: unknown): { data: Uint8Array; shape: number[] } | undefined {
  if (!(value instanceof PythonObject)) return undefined;
  const [data, shape] = Array.isArray(value.state) ? [value.state[4], value.state[1]] : [value.args[0], value.args[2]];
  return data instanceof Uint8Array && Array.isArray(shape) ? { data, shape } : undefined;
}
