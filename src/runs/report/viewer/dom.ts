export function find<Found extends Element = HTMLElement>(selector: string): Found {
  return document.querySelector<Found>(selector)!;
}

/** A string among the children becomes text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Sets an element's text, and hides it when there is none. */
export function fill(selector: string, text: string | undefined | false): void {
  Object.assign(find(selector), { textContent: text || '', hidden: !text });
}

export function onClick(selector: string, listener: () => void): void {
  find(selector).addEventListener('click', listener);
}

/** Dims a button but lets it keep the keyboard's focus, which `disabled` would drop. */
export function setUsable(selector: string, isUsable: boolean): void {
  find(selector).ariaDisabled = String(!isUsable);
}

export function percent(share: number): string {
  return `${share * 100}%`;
}
