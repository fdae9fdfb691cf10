import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { ReadStrips } from '../../src/core/reading/strip.js';
import { readWith } from '../../src/model/reader.js';

/** The reader's own graph on the native runtime, which is several times faster than WASM. */
export async function openNativeReader(graph: Uint8Array): Promise<ReadStrips> {
  const session = await InferenceSession.create(graph, { intraOpNumThreads: 1 });
  return readWith({
    async run({ ink }) {
      const { characters } = await session.run({ ink: new Tensor(ink.data, ink.dims) });
      return { characters: characters.data as Float32Array };
    },
    close: () => session.release(),
  });
}
