import type { Action, Outcome } from '../../../src/core/types.js';
import type { Look } from './looks.js';
import { type Catalogue, fill, type Language, NAMING, type Role } from './words/common.js';

/** The agent speaks the page's language, or English around the page's label, or only English. */
export type Voice = 'native' | 'mixed' | 'english';

export interface Setting {
  language: Language;
  words: Catalogue;
  look: Look;
  voice: Voice;
  /** Deals the options evenly over a kind's languages, in another order for each `trait`. */
  deal<T>(trait: string, options: readonly T[]): T;
}

export interface Side {
  /** Replaces the pair's body. */
  body?: string;
  script: string;
  /** The page's text that tells what happened. */
  telling?: string;
}

/** A failure and its look-alike. They share the action and the task, so that neither gives the label away. */
export interface Pair {
  heading: string;
  body?: string;
  task: string;
  action: Action;
  file?: string;
  failsAs: Outcome[];
  failure: Side;
  success: Side;
}

export type Kind = (setting: Setting) => Pair;

export const AT = 'id="at"';

/** A value as source text for a page's script. */
export const js = (value: unknown): string => JSON.stringify(value);

export const onClick = (statements: string): string =>
  `one('#at').addEventListener('click', async (event) => { event.preventDefault(); ${statements} });`;

export function nameControl({ language, voice }: Setting, role: Role, label: string, english: string): string {
  if (voice === 'native') return fill(NAMING[language][role], label);
  return voice === 'mixed' ? `${role} labelled "${label}"` : `${english} ${role}`;
}

export const click = (setting: Setting, role: Role, label: string, english: string): Action => ({
  type: 'click',
  target: nameControl(setting, role, label, english),
});
