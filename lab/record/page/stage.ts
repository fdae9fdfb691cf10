import type { Rect } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { boxOf } from './visible.js';

export const at = ({ x, y, width, height }: Rect): string =>
  `position:fixed;left:${x}px;top:${y}px;width:${width}px;height:${height}px;box-sizing:border-box;`;

export function anyColour(random: Random, lightest = 65): string {
  return `hsl(${random.int(0, 359)} ${random.int(30, 90)}% ${random.int(20, lightest)}%)`;
}

/** The page's own background at a point. */
export function paperAt(x: number, y: number): string {
  const colours = document.elementsFromPoint(x, y).map((element) => getComputedStyle(element).backgroundColor);
  return colours.find((colour) => colour.startsWith('rgb(')) ?? '#fff';
}

export const inkOn = (paper: string): string => `lch(from ${paper} calc(clamp(18, (55 - l) * 99, 92)) 0 0)`;

/** Holds what is added to the page for one frame, and takes it all away again. */
export class Stage {
  private readonly undo: (() => void)[] = [];
  private readonly layer: ShadowRoot;

  constructor() {
    const host = document.createElement('lab-layer');
    host.style.cssText = `all:initial;position:fixed;inset:0;pointer-events:none;font:14px ${getComputedStyle(document.body).fontFamily}`;
    host.popover = 'manual';
    document.documentElement.append(host);
    host.showPopover();
    this.layer = host.attachShadow({ mode: 'open' });
    this.undo.push(() => host.remove());
  }

  /** Draws over the page. Strings among the children stay text. */
  draw(css: string, ...children: (Node | string)[]): Rect {
    return boxOf(this.layer.appendChild(part(css, ...children)));
  }

  /** Inserts into the page's own flow, which pushes the rest away. */
  insert(anchor: Element, where: InsertPosition, added: HTMLElement): Rect {
    anchor.insertAdjacentElement(where, added);
    this.undo.push(() => added.remove());
    return boxOf(added);
  }

  restyle(element: HTMLElement, css: string): void {
    const original = element.style.cssText;
    element.style.cssText += `;${css.replaceAll(';', ' !important;')}`;
    this.undo.push(() => (element.style.cssText = original));
  }

  clear(): void {
    for (const undo of this.undo.reverse()) undo();
  }
}

export function part(css: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement('lab-part');
  element.style.cssText = `display:block;${css}`;
  element.append(...children);
  return element;
}
