// What the tests reach inside the page, as the global `kit`.
import * as viscritic from '../../src/browser/index.js';
import { nextPaint } from '../../src/browser/overlay/concealment.js';

const $ = (selector: string) => document.querySelector<HTMLElement>(selector)!;

/** A small screen with a Save button, and a note at `noteY` if one is given. */
function screen(noteY?: number, width = 320, height = 240) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d')!;
  const box = (colour: string, text: string, x: number, y: number, boxWidth: number) => {
    context.fillStyle = colour;
    context.fillRect(x, y, boxWidth, 32);
    context.fillStyle = '#fff';
    context.fillText(text, x + 16, y + 21);
  };
  context.fillStyle = '#fff';
  context.fillRect(0, 0, width, height);
  context.font = '15px sans-serif';
  box('#2457d6', 'Save', 20, 10, 70);
  if (noteY !== undefined) box('#17753f', 'Your changes are saved', 20, noteY, 220);
  return canvas;
}

function pixelsOf(picture: ImageBitmap | HTMLCanvasElement) {
  const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d')!;
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height);
}

function centreOf(element: Element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** A verdict whose attention lies on one element of the viewport, on a grid of 2 pixels. */
function verdictOn(element: Element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [cols, rows] = [innerWidth / 2, innerHeight / 2];
  const magnitude = Array.from({ length: rows * cols }, (_, cell) => {
    const [x, y] = [(cell % cols) * 2 + 1, Math.floor(cell / cols) * 2 + 1];
    return Number(x >= left && x < right && y >= top && y < bottom);
  });
  const attention = { rows, cols, magnitude, weights: magnitude };
  return { ok: true, outcome: 'success', outcomes: { success: 0.9 }, attention } as viscritic.Verdict;
}

const kit = {
  ...viscritic,
  $,
  nextPaint,
  screen,
  pixelsOf,
  centreOf,
  step: (noteY = 100) => ({ before: screen(), after: screen(noteY), action: 'CLICK(55, 26)' }),
  fileOf: (canvas: HTMLCanvasElement, type?: string) =>
    new Promise<Blob>((resolve) => canvas.toBlob((blob) => resolve(blob!), type)),
  /** How a call ends: `verdict`, or the error as `name code: message`. */
  ending: (call: Promise<unknown>) =>
    call.then(
      () => 'verdict',
      (error) => `${error.name} ${error.code}: ${error.message}`,
    ),
  highlight(selector: string) {
    const overlay = viscritic.createOverlay();
    overlay.show(verdictOn($(selector)), { point: centreOf($(selector)) });
    return overlay;
  },
  mark: (selector: string) => $('viscritic-overlay').shadowRoot!.querySelector<HTMLElement>(selector)!,
  differingPixels(first: ImageBitmap | HTMLCanvasElement, second: ImageBitmap | HTMLCanvasElement) {
    const [a, b] = [pixelsOf(first).data, pixelsOf(second).data];
    return a.filter((value, index) => Math.abs(value - b[index]) > 12).length;
  },
};

$('#add').addEventListener('click', () =>
  $('#list').append(Object.assign(document.createElement('li'), { textContent: 'Milk' })),
);

Object.assign(globalThis, { kit });

export type Kit = typeof kit;
