import type { Control, Role } from '../probe/report.js';

const FILLERS = new Set(['the', 'a', 'an']);
const KINDS: Record<string, Role[]> = {
  button: ['button', 'link', 'other', 'file'],
  link: ['link', 'button', 'other'],
  field: ['field', 'select'],
  input: ['field', 'select'],
  textbox: ['field'],
  textarea: ['field'],
  editor: ['field'],
  box: ['field', 'toggle', 'select'],
  checkbox: ['toggle'],
  radio: ['toggle'],
  switch: ['toggle', 'button'],
  toggle: ['toggle', 'button'],
  dropdown: ['select', 'button', 'field'],
  list: ['select'],
  ...Object.fromEntries(
    ['tab', 'menu', 'item', 'option', 'icon', 'section', 'row', 'card'].map((kind): [string, Role[]] => [
      kind,
      ['button', 'link', 'other', 'toggle', 'select'],
    ]),
  ),
};

export function wordsOf(text: string): string[] {
  const words =
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => !FILLERS.has(word));
}

/** The ways to read an agent's words as a name and a kind: "Save button in the toolbar" names a button "save". */
function readingsOf(target: string): { name: string[]; roles?: Role[] }[] {
  const quoted = /["“]([^"”]+)["”]/.exec(target)?.[1];
  if (quoted) return [{ name: wordsOf(quoted) }];
  const words = wordsOf(target);
  const kinded = words.flatMap((word, index) =>
    index > 0 && Object.hasOwn(KINDS, word) ? [{ name: words.slice(0, index), roles: KINDS[word] }] : [],
  );
  return [{ name: words }, ...kinded];
}

/** The words are this control's whole name. */
export function isNamed({ names, role }: Control, target: string): boolean {
  return readingsOf(target).some(
    ({ name, roles }) =>
      name.length > 0 && (roles?.includes(role) ?? true) && names.some((own) => wordsOf(own).join() === name.join()),
  );
}

/** Every word of the name is among this control's, which may have more: "Cart" for "Cart (3)". */
export function answersTo({ names }: Control, target: string): boolean {
  const own = new Set(names.flatMap(wordsOf));
  return readingsOf(target).some(({ name }) => name.length > 0 && name.every((word) => own.has(word)));
}

/** One name lies within the other: "Order now" for "Order button", or "Order" for "Place order button". */
export function resembles(control: Control, target: string): boolean {
  const isWithin = (name: string[], words: string[]): boolean =>
    name.length > 0 && name.every((word) => words.includes(word));
  const named = readingsOf(target).at(-1)?.name ?? [];
  return answersTo(control, target) || control.names.some((own) => isWithin(wordsOf(own), named));
}

/** Whether the two have any word in common, or the start of one. */
export function sharesWord({ names }: Control, target: string): boolean {
  const stemsOf = (text: string): string[] => wordsOf(text).map((word) => word.slice(0, 4));
  const own = new Set(names.flatMap(stemsOf));
  return stemsOf(target).some((stem) => own.has(stem));
}
