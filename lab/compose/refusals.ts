// Refusals as a real app words them: the English messages of MediaWiki, one of the training apps, where it is installed.
import { existsSync, readFileSync } from 'node:fs';
import { cachePath } from '../support/paths.js';
import type { Random } from '../support/random.js';

const CATALOGUE = cachePath('apps/mediawiki/usr/share/mediawiki/languages/i18n/en.json');
const REFUSING_KEY =
  /error|invalid|fail|denied|bad|cannot|cant|toolo|toosh|toobig|missing|notfound|nosuch|notallowed|required|wrong/;
const SENTENCE = /^[A-Z][\w ,'":-]{12,90}[.!](?=\s|$)/;

const catalogue = (existsSync(CATALOGUE) ? JSON.parse(readFileSync(CATALOGUE, 'utf8')) : {}) as Record<string, unknown>;
const refusals = Object.entries(catalogue).flatMap(([key, text]) =>
  REFUSING_KEY.test(key) && typeof text === 'string' ? (SENTENCE.exec(text.replace(/\$\d/g, 'item')) ?? []) : [],
);

export const refusal = (random: Random): string | undefined => random.pick(refusals);
