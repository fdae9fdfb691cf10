import { matches, type Fingerprint } from '../../model/siglip/folder.js';
import { download } from './download.js';

export interface Store {
  get(key: string): Promise<Uint8Array | undefined>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  clear(): Promise<unknown>;
}

/** The HTTP cache drops large files. Storage may be absent, forbidden or full, and then each load downloads. */
export function storeNamed(name: string): Store {
  const urlOf = (key: string): string => `${location.origin}/${name}/${encodeURIComponent(key)}`;
  async function ifPossible<Value>(use: (cache: Cache) => Promise<Value>): Promise<Value | undefined> {
    try {
      return await use(await caches.open(name));
    } catch {
      return undefined;
    }
  }
  return {
    get: (key) =>
      ifPossible(async (cache) => {
        const response = await cache.match(urlOf(key));
        return response && new Uint8Array(await response.arrayBuffer());
      }),
    put: (key, bytes) => ifPossible((cache) => cache.put(urlOf(key), new Response(bytes as BodyInit))),
    clear: () => ifPossible(() => caches.delete(name)),
  };
}

/** `key` outlasts the file's versions, so that a new one takes the place of the old. */
export async function downloadOnce(
  { url, key, expected }: { url: string; key: string; expected?: Fingerprint },
  onBytes: (loaded: number) => void,
): Promise<Uint8Array> {
  if (!expected) return download(url, onBytes);
  const store = storeNamed('viscritic-models');
  const kept = await store.get(key);
  if (kept && (await matches(kept, expected))) {
    onBytes(kept.length);
    return kept;
  }
  const bytes = await download(url, onBytes);
  if (await matches(bytes, expected)) await store.put(key, bytes);
  return bytes;
}
