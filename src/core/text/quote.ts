import type { Action, Verdict } from '../types.js';

const LONGEST_QUOTE = 80;
/** Hiding anything shorter would garble ordinary words, and so give the secret away. */
const SHORTEST_SECRET = 3;

function hide(text: string, secrets: readonly string[]): string {
  return secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((hidden, secret) => hidden.replaceAll(secret, '•••'), text);
}

/** Page text as a language model may read it: one short line, in quotes that it cannot close. */
export function quote(text: string, secrets: readonly string[] = []): string {
  // Secrets go first, since a cut would leave part of one unrecognised.
  const line = hide(text, secrets).replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ');
  const letters = [...line.trim()];
  return JSON.stringify(
    letters.length > LONGEST_QUOTE ? `${letters.slice(0, LONGEST_QUOTE - 1).join('')}…` : letters.join(''),
  );
}

export function withoutSecrets(verdict: Verdict, secrets: readonly string[]): Verdict {
  return {
    ...verdict,
    reason: hide(verdict.reason, secrets),
    evidence: verdict.evidence.map(({ source, detail }) => ({ source, detail: hide(detail, secrets) })),
  };
}

/** The action's own words may tell that its text is a password. */
export function typedSecret({ target = '', text }: Action): string[] {
  return text && /pass(word|code|phrase)|\bpin\b|secret/i.test(target) ? [text] : [];
}
