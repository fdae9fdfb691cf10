import type { Rect } from '../../src/core/types.js';

export interface Line {
  pieces: string[];
  font: string;
  size: number;
  isHinted: boolean;
  /** Drawn twice, which darkens its edges as a Mac does. */
  isHeavy: boolean;
  spacing: number;
  /** The part of a pixel by which it starts late. */
  shift: number;
  ink: string;
  paper: string;
  /** How far under the baseline. */
  underline?: number;
  /** The padding of a button round it. */
  frame?: number;
  icon?: { font: string; text: string; gap: number; isAfter: boolean };
  /** Six numbers from 0 to 1 for each shape of a picture that is no text. */
  clutter: number[];
}

export interface Drawn {
  /** Round the ink of its text or its clutter. */
  box?: Rect;
  iconBox?: Rect;
  baseline: number;
  /** Where each piece starts, and where the last ends. */
  edges: number[];
}

export interface Sheet {
  lines: Line[];
  /** An opaque canvas gets coloured antialiasing. */
  isOpaque: boolean;
}

/** Runs in the page, so it can use nothing from outside itself. */
export function drawSheet({ lines, isOpaque }: Sheet): Drawn[] {
  const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth, height: innerHeight });
  document.body.style.margin = '0';
  document.body.replaceChildren(canvas);
  canvas.style.position = 'fixed';
  const pen = canvas.getContext('2d', { alpha: !isOpaque })!;
  const drawn: Drawn[] = [];
  let [left, top, rowHeight] = [0, 0, 0];
  for (const line of lines) {
    const { pieces, size, icon, clutter } = line;
    pen.font = line.font;
    pen.textRendering = line.isHinted ? 'auto' : 'geometricPrecision';
    pen.letterSpacing = `${line.spacing}px`;
    const text = pieces.join('');
    const metrics = pen.measureText(text);
    const width = clutter.length > 0 ? size * (1 + 5 * clutter[0]) : metrics.width;
    const iconWidth = icon ? 1.3 * size + icon.gap : 0;
    const [cellWidth, cellHeight] = [Math.ceil(width + iconWidth + 2 * size), Math.ceil(1.9 * size)];
    if (left + cellWidth > canvas.width) [left, top, rowHeight] = [0, top + rowHeight, 0];
    if (top + cellHeight > canvas.height) break;
    const x = left + Math.round(size + (icon?.isAfter ? 0 : iconWidth)) + (line.isHinted ? 0 : line.shift);
    const baseline = top + Math.round(1.3 * size);
    pen.fillStyle = line.paper;
    pen.fillRect(left, top, canvas.width, 4 * cellHeight);
    pen.fillStyle = pen.strokeStyle = line.ink;
    pen.fillText(text, x, baseline);
    if (line.isHeavy) pen.fillText(text, x, baseline);
    if (line.underline) pen.fillRect(x, baseline + line.underline, width, Math.ceil(size / 20));
    if (line.frame && !icon) {
      const [across, down] = [Math.round(1.5 * line.frame), Math.round(0.8 * line.frame)];
      const corner = [Math.round(x) - across - 0.5, baseline - Math.round(0.9 * size) - down - 0.5];
      pen.strokeRect(corner[0], corner[1], Math.round(width) + 2 * across + 1, Math.round(1.1 * size) + 2 * down + 1);
    }

    let prefix = '';
    const edges = [x, ...pieces.map((piece) => x + pen.measureText((prefix += piece)).width)];
    const inked = [{ metrics, x }];
    if (icon) {
      pen.font = icon.font;
      const measured = pen.measureText(icon.text);
      inked.push({ metrics: measured, x: icon.isAfter ? x + width + icon.gap : x - icon.gap - measured.width });
      pen.fillText(icon.text, inked[1].x, baseline);
    }
    const boxes = inked.map(({ metrics: ink, x: start }) => {
      const [inkWidth, height] = [
        ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight,
        ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent,
      ];
      const corner = { x: start - ink.actualBoundingBoxLeft, y: baseline - ink.actualBoundingBoxAscent };
      return inkWidth > 0 && height > 0 ? { ...corner, width: inkWidth, height } : undefined;
    });
    for (let i = 0; i < clutter.length; i += 6) {
      const [shape, across, down, wide, tall, shade] = clutter.slice(i, i + 6);
      const place = [x + across * width, baseline - down * size, wide ** 2 * size, tall ** 2 * size * 0.4] as const;
      pen.globalAlpha = 0.15 + 0.85 * shade;
      pen.beginPath();
      if (shape < 0.4) pen.rect(...place);
      else pen.ellipse(...place, shape * 40, 0, 2 + shade * 8);
      if ((shape * 100) % 2 < 1) pen.fill();
      else pen.stroke();
      pen.globalAlpha = 1;
      boxes[0] = { x, y: baseline - size, width, height: size };
    }
    drawn.push({ box: boxes[0], iconBox: boxes[1], baseline, edges });
    left += cellWidth;
    rowHeight = Math.max(rowHeight, cellHeight);
  }
  return drawn;
}
