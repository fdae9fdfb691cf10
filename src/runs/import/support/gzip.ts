import { chunksOf, type RunFile } from '../../folder.js';

/** Pulls from the file only as fast as its reader takes the result. */
export async function* gunzip(file: RunFile): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const feed = async (): Promise<void> => {
    for await (const chunk of chunksOf(file)) {
      await writer.write(chunk as Uint8Array<ArrayBuffer>);
    }
    await writer.close();
  };
  // A failure on either side reaches the reader.
  feed().catch((error: unknown) => writer.abort(error).catch(() => {}));
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (cause) {
    throw new Error('its gzip data is cut short or damaged', { cause });
  } finally {
    await reader.cancel().catch(() => {});
  }
}
