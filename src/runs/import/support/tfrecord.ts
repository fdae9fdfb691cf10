import { PbfReader } from 'pbf';
import { concatBytes } from '../../bytes.js';
import { checkPartSize } from './json.js';

export interface Feature {
  bytes: Uint8Array[];
  numbers: number[];
}

/** A record is its length in 8 bytes, a checksum of 4, its data, and another checksum. */
const HEADER_BYTES = 12;
const FOOTER_BYTES = 4;

/** The `tf.train.Example`s of a TFRecord stream, each as its features by name. */
export async function* readExamples(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Map<string, Feature>> {
  let pieces: Uint8Array[] = [];
  let held = 0;
  let needed = HEADER_BYTES;
  let inRecord = false;
  for await (const chunk of chunks) {
    pieces.push(chunk);
    held += chunk.length;
    while (held >= needed) {
      const bytes = pieces.length === 1 ? pieces[0]! : concatBytes(pieces);
      [pieces, held] = [[bytes.subarray(needed)], held - needed];
      if (inRecord) yield featuresOf(bytes.subarray(0, needed - FOOTER_BYTES));
      const view = new DataView(bytes.buffer, bytes.byteOffset);
      needed = inRecord ? HEADER_BYTES : Number(view.getBigUint64(0, true)) + FOOTER_BYTES;
      inRecord = !inRecord;
      checkPartSize(needed);
    }
  }
  if (inRecord || held > 0) throw new Error('its last record is cut short');
}

/** The messages in field `number` of a message. */
function fieldsOf(message: Uint8Array | undefined, number: number): Uint8Array[] {
  const found: Uint8Array[] = [];
  if (message) new PbfReader(message).readFields((tag, _, pbf) => tag === number && found.push(pbf.readBytes()), null);
  return found;
}

/** Follows TensorFlow's example.proto and feature.proto. */
function featuresOf(example: Uint8Array): Map<string, Feature> {
  const features = new Map<string, Feature>();
  for (const entry of fieldsOf(fieldsOf(example, 1)[0], 1)) {
    const [feature] = fieldsOf(entry, 2);
    const numbers: number[] = [];
    for (const list of fieldsOf(feature, 2))
      new PbfReader(list).readFields((_, to, pbf) => pbf.readPackedFloat(to), numbers);
    for (const list of fieldsOf(feature, 3))
      new PbfReader(list).readFields((_, to, pbf) => pbf.readPackedVarint(to), numbers);
    features.set(new TextDecoder().decode(fieldsOf(entry, 1)[0]), {
      bytes: fieldsOf(fieldsOf(feature, 1)[0], 1),
      numbers,
    });
  }
  return features;
}
