import type { Rect } from '../../../../src/core/types.js';
import { part, Stage } from '../../../record/page/stage.js';
import { boxOf } from '../../../record/page/visible.js';
import type { Random } from '../../../support/random.js';

/** Draws the recorder's shapes as an app would: ordinary elements in the page's own tree. */
export class LightStage extends Stage {
  readonly drawn: HTMLElement[] = [];

  constructor(
    private readonly random: Random,
    private readonly attributes: Record<string, string> = {},
  ) {
    super();
    // Takes away the recorder's shadow layer.
    super.clear();
  }

  override draw(css: string, ...children: (Node | string)[]): Rect {
    const element = this.adopt(part(`z-index:2147483000;margin:0;${css}`, ...children));
    (document.querySelector('dialog:modal') ?? document.body).append(element);
    return boxOf(element);
  }

  override insert(anchor: Element, where: InsertPosition, added: HTMLElement): Rect {
    const element = this.adopt(added);
    anchor.insertAdjacentElement(where, element);
    return boxOf(element);
  }

  override clear(): void {
    super.clear();
    for (const element of this.drawn.splice(0)) element.remove();
  }

  private adopt(shape: HTMLElement): HTMLElement {
    const element = this.ordinary(shape, this.random.pick(['div', 'div', 'div', 'p', 'section', 'aside', 'span']));
    for (const [name, value] of Object.entries(this.attributes)) if (value) element.setAttribute(name, value);
    this.drawn.push(element);
    return element;
  }

  protected ordinary(shape: HTMLElement, tag: string): HTMLElement {
    const element = document.createElement(tag);
    // Reverting keeps the app's own rules for the tag or class from hiding the shape.
    element.style.cssText = `all:revert;${shape.style.cssText}`;
    for (const child of [...shape.childNodes]) {
      const isPart = child instanceof HTMLElement && child.localName === 'lab-part';
      element.append(isPart ? this.ordinary(child, this.random.pick(['div', 'span'])) : child);
    }
    return element;
  }
}
