import { readFileSync } from 'node:fs';

export const LANGUAGES = ['en', 'es', 'pt', 'fr', 'de', 'ru', 'tr', 'ar', 'hi', 'zh', 'ja', 'ko'] as const;
export type Language = (typeof LANGUAGES)[number];

export type Tone = 'refusal' | 'confirmation' | 'wait' | 'barrier' | 'missing' | 'caution' | 'content' | 'instruction';

// prettier-ignore
export const COMMANDS = [
  'save', 'cancel', 'delete', 'edit', 'add', 'create', 'search', 'filter', 'sort', 'share', 'download', 'upload',
  'export', 'import', 'print', 'copy', 'send', 'reply', 'forward', 'archive', 'restore', 'publish', 'preview', 'submit',
  'apply', 'confirm', 'close', 'back', 'next', 'previous', 'refresh', 'signIn', 'signOut', 'register', 'subscribe',
  'unsubscribe', 'follow', 'like', 'bookmark', 'comment', 'report', 'block', 'invite', 'approve', 'reject', 'enable',
  'disable', 'addToCart', 'buyNow', 'checkout', 'wishlist', 'compare', 'book', 'pay', 'increase', 'decrease', 'details',
  'more', 'rename', 'move', 'pin', 'mute', 'play', 'pause',
] as const;

// prettier-ignore
export const PLACES = [
  'settings', 'help', 'profile', 'home', 'orders', 'invoices', 'messages', 'notifications', 'reviews', 'description',
  'shipping', 'returns', 'account', 'security', 'privacy', 'billing', 'members', 'overview', 'history', 'files',
  'calendar', 'dashboard',
] as const;

// prettier-ignore
export const FIELDS = [
  'email', 'password', 'firstName', 'lastName', 'phone', 'address', 'city', 'postcode', 'country', 'company', 'title',
  'notes', 'date', 'quantity', 'price', 'coupon', 'username', 'website', 'language',
] as const;

export const TOGGLES = ['darkMode', 'newsletter', 'rememberMe', 'terms'] as const;

export type Concept = (typeof COMMANDS | typeof PLACES | typeof FIELDS | typeof TOGGLES)[number];

export type ControlForm = 'button' | 'link' | 'tab' | 'field' | 'toggle' | 'select';
export type Relation = 'below' | 'above' | 'right' | 'left';
export type Ordinal = 'first' | 'second' | 'third' | 'last';
export type NamingForm = ControlForm | 'inRow' | Relation | Ordinal;

/** The model-written words of one language. In templates, `{name}` is a control's label and `{item}` its row's title. */
export interface Wording {
  messages: Record<Tone, string[]>;
  /** The usual label first, then its synonyms. */
  labels: Record<Concept, string[]>;
  /** Titles of rows and cards. */
  things: string[];
  people: string[];
  /** Templates for an action's target. */
  naming: Record<NamingForm, string[]>;
  /** Templates for a user's task. */
  tasks: string[];
}

const loaded = new Map<string, Wording>();

export function wordingOf(language: string): Wording {
  const wording: Wording =
    loaded.get(language) ?? JSON.parse(readFileSync(new URL(`../wording/${language}.json`, import.meta.url), 'utf8'));
  loaded.set(language, wording);
  return wording;
}
