/** Finds an element that the page's own markup promises. */
export function find<Found extends Element = HTMLElement>(selector: string, root: ParentNode = document): Found {
  const found = root.querySelector<Found>(selector);
  if (!found) throw new Error(`The demo's markup has no ${selector}`);
  return found;
}

/** Copies a `<template>` and fills in text by selector. */
export function stamp(templateId: string, texts: Record<string, string> = {}): HTMLElement {
  const copy = find('*', document.importNode(find<HTMLTemplateElement>(`#${templateId}`).content, true));
  for (const [selector, text] of Object.entries(texts)) find(selector, copy).textContent = text;
  return copy;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
