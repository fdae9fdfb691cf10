import { Random } from '../../support/random.js';
import type { Phrasebook } from '../phrasebook.js';

/** Labels are worked out from an app's English refusals, so those stay. */
const REFUSAL = /requir|invalid|error|fail|must|cannot|denied|incorrect/i;
const KEPT = 'script,style,textarea,code,pre,[contenteditable],[class*=icon],lab-part';
const WIDE = /[\u3040-\ud7af]/;

/** Rewrites the page's text as it appears. Equal texts stay equal, so a link still names the heading that it leads to. */
export function translatePage({ translations, fillers }: Phrasebook): void {
  if (fillers.length === 0) return;
  const lettersInOne = WIDE.test(fillers[fillers.length >> 1]) ? 2.4 : 1;
  const written = new Set<string>();

  function translate(text: string): string {
    const english = text.trim();
    const key = english.toLowerCase();
    const random = new Random(key);
    if (!/[a-z]{3}/.test(key) || written.has(english) || REFUSAL.test(key) || random.chance(0.06)) return text;
    const length = Math.max(Math.min(english.length, 60) / lettersInOne, 3);
    const first = fillers.findIndex((filler) => filler.length >= length - 1);
    const filler = fillers[Math.min(Math.max(first, 0) + random.int(0, 500), fillers.length - 1)];
    const translation = Object.hasOwn(translations, key) ? translations[key] : filler;
    written.add(translation);
    return text.replace(english, () => translation);
  }

  function visit(node: Node): void {
    if (node instanceof Text && !node.parentElement?.closest(KEPT)) {
      const translation = translate(node.data);
      if (translation !== node.data) node.data = translation;
    }
    if (node instanceof HTMLOptionElement) node.setAttribute('value', node.value);
    if (node instanceof HTMLInputElement && node.placeholder) node.placeholder = translate(node.placeholder);
    if (node instanceof HTMLInputElement && node.type === 'submit') node.value = translate(node.value);
    node.childNodes.forEach(visit);
  }

  document.addEventListener('DOMContentLoaded', () => {
    visit(document.body);
    new MutationObserver((records) => records.forEach(({ addedNodes }) => addedNodes.forEach(visit))).observe(
      document.body,
      { subtree: true, childList: true },
    );
  });
}
