import { green, type Plane } from './plane.js';

const CELL = 16;
const STRONG_CONTRAST = 48;
const FAINT_CONTRAST = 5;
/** Headers, side bars and tab bars stay while a page loads, so its body is what lies within these shares. */
const BODY = { top: 0.2, bottom: 0.85, left: 0.22, right: 0.95 };

/** How full a screen is. Each is a share, of the cells or of the body's rows. */
export interface Fullness {
  ink: number;
  inkInBody: number;
  /** Shapes without text or edges, as in a skeleton. */
  faintInBody: number;
  emptyRows: number;
}

export function fullnessOf(plane: Plane): Fullness {
  const cols = Math.floor(plane.width / CELL);
  const rows = Math.floor(plane.height / CELL);
  const count = { ink: 0, inkInBody: 0, faintInBody: 0, emptyRows: 0, bodyRows: 0, bodyCells: 0 };
  for (let row = 0; row < rows; row++) {
    const inBody = row >= BODY.top * rows && row < BODY.bottom * rows;
    const inkAbove = count.inkInBody;
    for (let col = 0; col < cols; col++) {
      const contrast = contrastOfCell(plane, (row * plane.width + col) * CELL);
      if (contrast > STRONG_CONTRAST) count.ink++;
      if (!inBody || col < BODY.left * cols || col >= BODY.right * cols) continue;
      count.bodyCells++;
      if (contrast > STRONG_CONTRAST) count.inkInBody++;
      else if (contrast > FAINT_CONTRAST) count.faintInBody++;
    }
    if (inBody) count.bodyRows++;
    if (inBody && count.inkInBody === inkAbove) count.emptyRows++;
  }
  return {
    ink: count.ink / Math.max(cols * rows, 1),
    inkInBody: count.inkInBody / Math.max(count.bodyCells, 1),
    faintInBody: count.faintInBody / Math.max(count.bodyCells, 1),
    emptyRows: count.emptyRows / Math.max(count.bodyRows, 1),
  };
}

/** Two rows of a cell are enough to cross any line of text in it. */
function contrastOfCell({ pixels, width }: Plane, corner: number): number {
  let low = 255;
  let high = 0;
  for (let row = CELL / 4; row < CELL; row += CELL / 2) {
    for (let i = corner + row * width, end = i + CELL; i < end; i += 2) {
      const value = green(pixels[i]);
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return high - low;
}
