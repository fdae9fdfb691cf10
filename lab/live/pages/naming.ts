import { wordingOf, type Concept, type NamingForm, type Wording } from '../wording.js';
import type { Draft, Intent } from './draft.js';

interface NamingOptions {
  /** The row or card of the control. */
  item?: string;
  /** The row as the task gives it, where that is fuller. */
  taskItem?: string;
  /** The control's label, to be quoted as it stands. */
  exact?: string;
  /** The control that the target names, where the meant one is only placed by it. */
  landmark?: Concept;
}

/** An agent writes in the page's language, in English round the page's labels, or wholly in English. */
export function intend(page: Draft, form: NamingForm, meant: Concept, options: NamingOptions = {}): Intent {
  const { random } = page;
  const voice = random.choose({ local: 5, mixed: 3, english: 2.5 });
  const words = voice === 'local' ? page.words : wordingOf('en');
  const nameOf = (concept: Concept) => {
    if (voice === 'english' && page.language !== 'en')
      return random.pick([words.labels[concept][0], random.pick(words.labels[concept])]);
    return random.chance(0.25) ? random.pick(page.words.labels[concept]) : page.label(concept);
  };
  const name = options.exact ?? nameOf(meant);
  const byOwnName = ['button', 'link', 'tab', 'field', 'toggle', 'select'].includes(form);
  // The long templates claim a place or a colour that this page may not have.
  const template =
    byOwnName && random.chance(0.15)
      ? '{name}'
      : random.weighted(words.naming[form], (text) => text.length ** (byOwnName ? -2 : 0));
  return {
    target: filled(template, options.landmark ? nameOf(options.landmark) : name, options.item),
    task: taskFor(page, words, name, options.taskItem ?? options.item),
  };
}

function taskFor(page: Draft, words: Wording, name: string, item?: string): string {
  const fitting = words.tasks.filter((template) => template.includes('{item}') === (item !== undefined));
  return filled(page.random.pick(fitting), name, item);
}

const filled = (template: string, name: string, item = '') =>
  template.replace(/\{(name|item)\}/g, (_, slot) => (slot === 'name' ? name : item));
