import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Towers } from './towers.js';

/** A step has at most eight pictures and texts, so this outlasts a Best-of-N search from one frame. */
const MOST_REMEMBERED = 256;

export interface FeatureMemory {
  get(key: string): Float32Array | undefined;
  set(key: string, features: Float32Array): void;
}

/** Forgets what has gone unused for longest. */
export function recentFeatures(size = MOST_REMEMBERED): FeatureMemory {
  const held = new Map<string, Float32Array>();
  function set(key: string, features: Float32Array): void {
    held.delete(key);
    held.set(key, features);
    if (held.size > size) held.delete(held.keys().next().value!);
  }
  return {
    set,
    get(key) {
      const features = held.get(key);
      if (features) set(key, features);
      return features;
    },
  };
}

/** Encodes equal pixels or tokens once: the previous after frame, an unchanged task, a place that did not change. */
export function reusing(towers: Towers, memory = recentFeatures()): Towers {
  async function encodeNew<Item>(
    items: Item[],
    keyOf: (item: Item) => string,
    encode: (fresh: Item[]) => Promise<Float32Array[]>,
  ): Promise<Float32Array[]> {
    const keys = items.map(keyOf);
    const features = new Map(keys.map((key) => [key, memory.get(key)]));
    const missing = [...features.keys()].filter((key) => !features.get(key));
    const encoded = missing.length > 0 ? await encode(missing.map((key) => items[keys.indexOf(key)])) : [];
    missing.forEach((key, i) => {
      features.set(key, encoded[i]);
      memory.set(key, encoded[i]);
    });
    return keys.map((key) => features.get(key)!);
  }
  return {
    ...towers,
    encodePictures: (pictures) =>
      encodeNew(
        pictures,
        ({ pixels, width }) =>
          `${width}-${bytesToHex(sha256(new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength)))}`,
        towers.encodePictures,
      ),
    encodeTexts: (texts) =>
      encodeNew(
        texts,
        (text) => `text-${bytesToHex(sha256(utf8ToBytes(towers.tokenize(text).join())))}`,
        towers.encodeTexts,
      ),
  };
}
