import { chunksOf, type RunFile } from '../../folder.js';

/** Where ASCII markers lie in a file, in bytes and in order. A page is only searched, so none of its scripts run. */
export async function* findMarkers(file: RunFile, markers: string[]): AsyncGenerator<{ marker: string; at: number }> {
  const pattern = new RegExp(markers.map((marker) => marker.replace(/\W/g, '\\$&')).join('|'), 'g');
  const overlap = Math.max(...markers.map((marker) => marker.length)) - 1;
  // One character a byte, so that a place in the text is a place in the file.
  const decoder = new TextDecoder('latin1');
  let tail = '';
  let offset = 0;
  for await (const chunk of chunksOf(file)) {
    const text = tail + decoder.decode(chunk);
    for (const { 0: marker, index } of text.matchAll(pattern)) {
      if (index + marker.length > tail.length) yield { marker, at: offset - tail.length + index };
    }
    tail = text.slice(-overlap);
    offset += chunk.length;
  }
}
