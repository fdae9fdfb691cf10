import { COLD, colourOf, heatOf } from '../../core/heat.js';
import type { Attention, Rect } from '../../core/types.js';

/** Touching warm cells of the attention grid. */
export interface Patch {
  /** In fractions of the after picture, with a margin of one cell for the glow to fade in. */
  bounds: Rect;
  /** One pixel a cell. */
  image: ImageData;
  /** The patch's share of the attention. */
  weight: number;
}

const MOST_PATCHES = 32;

/** Takes the cells connected to `first` out of `warm`. */
function takeGroup(first: number, warm: Set<number>, cols: number): Set<number> {
  const group = new Set([first]);
  warm.delete(first);
  for (const cell of group) {
    const col = cell % cols;
    for (let near = Math.max(0, col - 1); near <= Math.min(cols - 1, col + 1); near++) {
      for (const rowOffset of [-cols, 0, cols]) {
        const neighbour = cell - col + near + rowOffset;
        if (warm.delete(neighbour)) group.add(neighbour);
      }
    }
  }
  return group;
}

function patchOf(group: Set<number>, heat: number[], { rows, cols, weights }: Attention): Patch {
  let [left, top, right, bottom, weight] = [cols, rows, 0, 0, 0];
  for (const cell of group) {
    left = Math.min(left, (cell % cols) - 1);
    right = Math.max(right, (cell % cols) + 2);
    top = Math.min(top, Math.floor(cell / cols) - 1);
    bottom = Math.max(bottom, Math.floor(cell / cols) + 2);
    weight += weights[cell] ?? 0;
  }
  const image = new ImageData(right - left, bottom - top);
  for (const cell of group) {
    const pixel = (Math.floor(cell / cols) - top) * image.width + (cell % cols) - left;
    image.data.set(colourOf(heat[cell] ?? 0), pixel * 4);
  }
  return {
    bounds: { x: left / cols, y: top / rows, width: image.width / cols, height: image.height / rows },
    image,
    weight,
  };
}

/** Splits the attention map into patches, strongest first, so that each can follow its own part of the page. */
export function heatPatches(attention: Attention): Patch[] {
  const heat = heatOf(attention);
  const warm = new Set(heat.flatMap((value, cell) => (value > COLD ? [cell] : [])));
  const patches: Patch[] = [];
  for (const cell of warm) patches.push(patchOf(takeGroup(cell, warm, attention.cols), heat, attention));
  return patches.sort((a, b) => b.weight - a.weight).slice(0, MOST_PATCHES);
}

/** The browser stretches and smooths this tiny canvas, so no full-size pixels are ever drawn. */
export function canvasOf({ image }: Patch): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: image.width, height: image.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}
