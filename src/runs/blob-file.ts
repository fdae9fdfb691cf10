import type { RunFile } from './folder.js';

/** A file that was chosen or dropped in a browser. */
export function blobFile(blob: Blob): RunFile {
  return { size: blob.size, read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()) };
}
