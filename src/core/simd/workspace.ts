import { compileKernels, type Address, type Kernels } from './kernels.js';

const PAGE = 65_536;
/** The compiler's own tables lie below. */
const FIRST_FREE = 8192;
/** A kernel reads and writes whole vectors, and so a little past an array's end. */
const SLACK = 64;

type Numbers = Int8Array | Uint8Array | Int16Array | Int32Array | Float32Array;
type Kind<Array> = new (buffer: ArrayBuffer, byteOffset: number, length: number) => Array;

/** The kernels with a memory of their own, which is handed out like a stack. */
export class Workspace {
  readonly kernels = new WebAssembly.Instance(compileKernels()).exports as unknown as Kernels;
  private buffer = this.kernels.memory.buffer;
  private top = FIRST_FREE;

  /** Its contents are whatever was there. */
  reserve(bytes: number): Address {
    const address = this.top;
    const top = address + Math.ceil(bytes / SLACK + 1) * SLACK;
    if (top > this.buffer.byteLength) {
      this.kernels.memory.grow(Math.ceil((top - this.buffer.byteLength) / PAGE));
      this.buffer = this.kernels.memory.buffer;
    }
    this.top = top;
    return address;
  }

  put(numbers: Numbers): Address {
    const address = this.reserve(numbers.byteLength);
    this.view(numbers.constructor as Kind<Numbers>, address, numbers.length).set(numbers);
    return address;
  }

  /** Valid until the next reservation. */
  view<Array>(kind: Kind<Array>, address: Address, length: number): Array {
    return new kind(this.buffer, address, length);
  }

  /** Takes back what `work` reserved. */
  briefly<Result>(work: () => Result): Result {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }
}

let shared: Workspace | undefined;

/** The pixel stages keep nothing between calls, so one workspace serves them all. */
export function withWorkspace<Result>(work: (space: Workspace) => Result): Result {
  const space = (shared ??= new Workspace());
  return space.briefly(() => work(space));
}
