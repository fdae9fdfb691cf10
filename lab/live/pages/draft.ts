import type { Action, Outcome } from '../../../src/core/types.js';
import type { Random } from '../../support/random.js';
import { wordingOf, type Concept, type Language, type Tone, type Wording } from '../wording.js';
import { createTheme, type Theme } from './theme.js';

/** What the agent says that it meant. */
export interface Intent {
  target: string;
  task: string;
}

/** What a situation puts on the page, and what its action comes to. */
export interface Staging {
  body: string;
  /** Runs with the functions of `runtime.ts` in scope. */
  script?: string;
  /** As `script`, but it draws the element that is acted on, so `at` is not yet there. */
  opening?: string;
  /** A click unless given. */
  action?: Action;
  intent: Intent;
  /** Where the target decides, it is kept for the success as well as the failure. */
  needs?: 'target' | 'target and task';
  expect: Outcome[];
  says?: string;
  file?: string;
  /** Keeps the body out of frames and shadow roots. */
  topLevel?: boolean;
  /** Leaves out the content round the body. */
  alone?: boolean;
}

export type Situation = (page: Draft) => Staging;

/** Concepts so close that one could be meant by another's name. */
const NEAR_CONCEPTS = [
  'send submit confirm apply approve save publish',
  'add create addToCart increase',
  'buyNow checkout pay book',
  'back previous',
  'next forward',
  'cancel close reject',
  'details more preview description overview',
  'wishlist bookmark like pin save',
  'follow subscribe register',
  'download export',
  'upload import',
  'edit rename',
  'block disable mute',
  'home dashboard overview',
  'account profile settings',
  'billing invoices',
  'messages notifications',
  'firstName username',
].map((group) => group.split(' '));

/** The choices that all parts of one page share. */
export class Draft {
  readonly words: Wording;
  readonly theme: Theme;
  variantName = '';
  private readonly labels = new Map<Concept, string>();
  private ids = 0;

  constructor(
    readonly random: Random,
    readonly language: Language,
  ) {
    this.words = wordingOf(language);
    this.theme = createTheme(random);
  }

  /** Chooses the deciding fact. */
  variant<Name extends string>(weights: Record<Name, number>): Name {
    const name = this.random.choose(weights);
    this.variantName = name;
    return name;
  }

  label(concept: Concept): string {
    const names = this.words.labels[concept];
    const label = this.labels.get(concept) ?? (this.random.chance(0.75) ? names[0] : this.random.pick(names));
    this.labels.set(concept, label);
    return label;
  }

  hasLabelled(concept: Concept): boolean {
    return this.labels.has(concept);
  }

  message(tone: Tone): string {
    return this.random.pick(this.words.messages[tone]);
  }

  thing(): string {
    return this.random.pick(this.words.things);
  }

  person(): string {
    return this.random.pick(this.words.people);
  }

  date(): string {
    const day = new Date(Date.UTC(this.random.int(2023, 2026), this.random.int(0, 11), this.random.int(1, 28)));
    const dateStyle = this.random.pick(['short', 'medium'] as const);
    return day.toLocaleDateString(this.language, { dateStyle, timeZone: 'UTC' });
  }

  price(): string {
    return this.random.between(2, 400).toLocaleString(this.language, { style: 'currency', currency: 'EUR' });
  }

  /** A timer's length in milliseconds. */
  delay(): number {
    return this.random.chance(0.07) ? this.random.int(600, 1500) : this.random.int(40, 550);
  }

  id(): string {
    return `n${this.ids++}`;
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, order: this.random.between(0, 1) }))
      .sort((a, b) => a.order - b.order)
      .map(({ item }) => item);
  }

  /** Up to `count` concepts that cannot be taken for one another, beginning with those already `chosen`. */
  concepts(pool: readonly Concept[], count: number, chosen: Concept[] = []): Concept[] {
    const names = (concept: Concept) =>
      [...this.words.labels[concept], ...wordingOf('en').labels[concept]].map((name) => name.toLowerCase());
    const alike = (a: Concept, b: Concept) =>
      names(a).some((name) => names(b).includes(name)) ||
      NEAR_CONCEPTS.some((group) => group.includes(a) && group.includes(b));
    return this.shuffled(pool).reduce(
      (kept, next) => (kept.length < count && !kept.some((other) => alike(other, next)) ? [...kept, next] : kept),
      chosen,
    );
  }
}

export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

/** A value as a literal that is safe inside a script element. */
export const js = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

export const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));
