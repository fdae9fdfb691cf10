/** A white frame with filled rectangles: [x, y, width, height, [r, g, b]]. */
export function paint(width, height, ...boxes) {
  const data = new Uint8Array(width * height * 4).fill(255);
  for (const [left, top, across, down, colour = [0, 0, 0]] of boxes) {
    for (let y = Math.max(top, 0); y < Math.min(top + down, height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + across, width); x++) data.set(colour, (y * width + x) * 4);
    }
  }
  return { data, width, height };
}
