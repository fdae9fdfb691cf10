/** A step of RGBA frames. Its place, size and words follow from `index`, so the model's inputs keep changing shape. */
export function stepAt(index, width, height) {
  const blank = () => ({ data: new Uint8Array(width * height * 4).fill(255), width, height });
  const [before, after] = [blank(), blank()];
  const [left, top] = [(index * 7) % (width >> 1), (index * 13) % (height >> 1)];
  // Upright strokes, which the reader takes for a line of text. One step in eight changes nothing.
  for (let stroke = 0; stroke < index % 8; stroke++) {
    for (let y = top; y < top + 11; y++) after.data.set([0, 0, 0], (y * width + left + stroke * 4) * 4);
  }
  return { before, after, action: { type: 'click', x: left, y: top, target: `Button ${index}` } };
}
