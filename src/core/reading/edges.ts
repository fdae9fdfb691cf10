import { Components } from '../pixels/components.js';
import type { Plane } from '../pixels/plane.js';
import type { Workspace } from '../simd/workspace.js';
import type { Rect } from '../types.js';

/** A JPEG's blocks. */
const BAND = 8;

export interface Edges {
  /** How much each pixel differs from the one to its left or the one above. It lies in the workspace. */
  contrasts: Uint8Array;
  /** Round connected edges. `size` counts their pixels. */
  boxes: (Rect & { size: number })[];
  /** For each row, the starts and ends of its rules, in turn. */
  rules: number[][];
}

export function findEdges(space: Workspace, plane: Plane, within: Rect): Edges {
  const { width, height } = within;
  const stride = plane.width;
  const mostListed = BAND * (2 * width + 4);
  const [band, contrasts] = [space.reserve(4 * (BAND + 1) * stride), space.reserve(width * height)];
  const [strongest, out] = [space.reserve(width), space.reserve(4 * mostListed)];
  const pixels = space.view(Int32Array, band, (BAND + 1) * stride);
  const lists = space.view(Int32Array, out, mostListed);
  const rules: Edges['rules'] = [];
  const components = new Components(1, 1);
  for (let top = 0, rows; top < height; top += rows) {
    rows = Math.min(BAND - ((within.y + top) % BAND), height - top);
    const first = (within.y + top) * stride + within.x;
    const above = top > 0 ? stride : 0;
    pixels.set(plane.pixels.subarray(first - above, first + (rows - 1) * stride + width));
    const noted = contrasts + top * width;
    space.kernels.scanBand(band + 4 * above, stride, width, rows, top > 0, within.x % BAND, noted, strongest, out);
    let i = 0;
    for (let row = top; row < top + rows; row++, i++) {
      for (rules[row] = []; lists[i] >= 0; i++) rules[row].push(lists[i]);
    }
    for (let row = 0; row < rows; row++, i++) {
      for (; lists[i] >= 0; i += 2) components.addStretch(lists[i], lists[i + 1]);
      components.endRow();
    }
  }
  return { contrasts: space.view(Uint8Array, contrasts, width * height), boxes: components.boxes(), rules };
}
