import type { Action, Verdict } from '../types.js';

const LONGEST_QUOTE = 80;
/** Of a text in `changes`. */
export const LONGEST_CHANGE = 160;
/** Hiding anything shorter would garble ordinary words, and so give the secret away. */
const SHORTEST_SECRET = 3;
const LONGEST_SECRET = 500;

/** The ways in which a page may repeat a secret. */
function formsOf(secret: string): string[] {
  const inQuery = new URLSearchParams({ _: secret }).toString().slice('_='.length);
  const plain = secret.trim().replace(/\s+/g, ' ');
  const inBase64 = btoa(String.fromCharCode(...new TextEncoder().encode(secret))).replace(/=+$/, '');
  const inPath = decodeURIComponent(inQuery.replaceAll('+', '%20'));
  const encoded = [inQuery, encodeURIComponent(inPath), encodeURI(inPath), JSON.stringify(secret).slice(1, -1)];
  return [secret, plain, inBase64, ...encoded];
}

function hide(text: string, secrets: readonly string[]): string {
  const forms = secrets
    .filter((secret) => secret.trim().length >= SHORTEST_SECRET)
    .flatMap((secret) => formsOf(secret.slice(0, LONGEST_SECRET)))
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return forms.length > 0 ? text.replace(new RegExp(forms.join('|'), 'gi'), '•••') : text;
}

/** Page text as one short line, without secrets. */
export function cut(text: string, secrets: readonly string[] = [], longest = LONGEST_QUOTE): string {
  // Secrets go first, since a cut would leave part of one unrecognised.
  const line = hide(text.slice(0, 20 * longest), secrets).replace(/[\s\p{Cc}]+/gu, ' ');
  // Joiners are parts of words in some scripts. Other invisible characters only hide or reorder text.
  const letters = [...line.replace(/(?!\u200c|\u200d)\p{Cf}/gu, '').trim()];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join('')}…` : letters.join('');
}

/** Page text as a language model may read it: one short line, in quotes that it cannot close. */
export function quote(text: string, secrets: readonly string[] = []): string {
  return JSON.stringify(cut(text, secrets));
}

export function withoutSecrets(verdict: Verdict, secrets: readonly string[]): Verdict {
  const hidden = (text: string): string => hide(text, secrets);
  // A critic of the caller's own may give no `changes`.
  const { added = [], removed = [], url, hit } = verdict.changes ?? {};
  return {
    ...verdict,
    reason: hidden(verdict.reason),
    changes: {
      added: added.map(hidden),
      removed: removed.map(hidden),
      ...(url !== undefined && { url: hidden(url) }),
      ...(hit !== undefined && { hit: hidden(hit) }),
    },
    evidence: verdict.evidence.map(({ source, detail }) => ({ source, detail: hidden(detail) })),
  };
}

/** The action's own words may tell that its text is a password. */
export function typedSecret({ target = '', text }: Action): string[] {
  return text && /pass(word|code|phrase)|\bpin\b|secret/i.test(target) ? [text] : [];
}

export function asSentence(detail: string): string {
  return detail.charAt(0).toUpperCase() + detail.slice(1) + (/[.!?。！？]"?$/.test(detail) ? '' : '.');
}
