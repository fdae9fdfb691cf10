/** Fetches a file, telling how many bytes have arrived. */
export async function download(url: string, onBytes: (loaded: number) => void): Promise<Uint8Array> {
  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`${url} cannot be fetched`, { cause });
  });
  if (!response.ok || !response.body) throw new Error(`${url} gave HTTP ${response.status}`);
  // The server of a single-page app answers an unknown path with its start page.
  if (response.headers.get('content-type')?.startsWith('text/html')) throw new Error(`${url} gave a web page`);

  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes((loaded += chunk.length));
      controller.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** A file of the folder that a manifest lies in. It keeps the manifest's query, which may be a version or a key. */
export function besideManifest(manifest: string, file: string): string {
  return new URL(file + new URL(manifest).search, manifest).href;
}
