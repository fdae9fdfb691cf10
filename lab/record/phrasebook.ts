// Most training apps speak English only, so the recorder rewrites their text with phrases of another language.
import { existsSync, readFileSync } from 'node:fs';
import { wordingOf, type Concept, type Wording } from '../live/wording.js';
import { cachePath } from '../support/paths.js';

export interface Phrasebook {
  /** By the English text in lower case. */
  translations: Record<string, string>;
  /** Labels and sentences that report nothing, shortest first, to stand in for text that has no translation. */
  fillers: string[];
  messages: Wording['messages'];
}

const CATALOGUES: Record<string, string | undefined> = { zh: 'zh-hans' };
const REPORTING_KEY =
  /error|invalid|fail|denied|bad|cant|cannot|too|missing|no|required|wrong|warn|success|done|wait|load/;
const PLAIN = /^[^$<>{}[\]&\n=*#|]{2,70}$/;

/** MediaWiki's, where that training app is installed. */
function catalogueOf(language: string): Map<string, string> {
  const path = cachePath(`apps/mediawiki/usr/share/mediawiki/languages/i18n/${CATALOGUES[language] ?? language}.json`);
  const entries = Object.entries((existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {}) as object);
  return new Map(
    entries.filter(([key, text]) => typeof text === 'string' && PLAIN.test(text) && !REPORTING_KEY.test(key)),
  );
}

export function phrasebookOf(language: string): Phrasebook {
  const { labels, things, people, messages } = wordingOf(language);
  if (language === 'en') return { translations: {}, fillers: [], messages };
  const [english, catalogue] = [catalogueOf('en'), catalogueOf(language)];
  const pairs = [
    ...[...catalogue].map(([key, text]) => [english.get(key) ?? key, text]),
    ...Object.entries(wordingOf('en').labels).flatMap(([concept, synonyms]) =>
      synonyms.map((label) => [label, labels[concept as Concept][0]]),
    ),
  ];
  const fillers = new Set([...catalogue.values(), ...Object.values(labels).flat(), ...things, ...people]);
  return {
    translations: Object.fromEntries(pairs.map(([from, to]) => [from.toLowerCase(), to])) as Record<string, string>,
    fillers: [...fillers].sort((a, b) => a.length - b.length),
    messages,
  };
}
