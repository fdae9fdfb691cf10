import { storeNamed } from './store.js';

/**
 * Runs `start` with the runtime's binary served from storage, and keeps a binary that started. Only the runtime knows
 * where a bundler has put it, so this answers its request.
 */
export async function withKeptRuntime<Value>(
  build: string,
  version: string,
  start: () => Promise<Value>,
): Promise<Value> {
  const store = storeNamed(`viscritic-runtime-${build}`);
  const fromNetwork = self.fetch;
  let fetched: Promise<ArrayBuffer | undefined> | undefined;
  self.fetch = async (resource, options) => {
    if (!/\.wasm(\?|$)/.test(String(resource))) return fromNetwork(resource, options);
    const kept = await store.get(version);
    if (kept) return new Response(kept as BodyInit, { headers: { 'content-type': 'application/wasm' } });
    const response = await fromNetwork(resource, options);
    fetched = response
      .clone()
      .arrayBuffer()
      .catch(() => undefined);
    return response;
  };
  try {
    const started = await start();
    const bytes = await fetched;
    if (bytes) await store.clear().then(() => store.put(version, new Uint8Array(bytes)));
    return started;
  } finally {
    self.fetch = fromNetwork;
  }
}
