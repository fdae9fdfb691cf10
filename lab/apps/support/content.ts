import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export interface Article {
  title: string;
  text: string;
}

interface Content {
  /** The made-up user of every app that needs one. */
  account: { name: string; email: string; password: string };
  people: string[];
  teams: string[];
  articles: Article[];
}

export function seedFile(path: string): string {
  return fileURLToPath(new URL(`../seeds/${path}`, import.meta.url));
}

// JSON, because the Python seed scripts read it too.
export const { account, people, teams, articles } = JSON.parse(
  readFileSync(seedFile('content.json'), 'utf8'),
) as Content;

/** Goes round `list` as often as `index` needs. */
export function pick<Item>(list: Item[], index: number): Item {
  return list[index % list.length] as Item;
}

/** An article as a wiki page with sections and links. MediaWiki and DokuWiki share this much syntax. */
export function wikiText({ text }: Article, index: number, bullet: string): string {
  const sections = [1, 3, 5, 7].map((step) => pick(articles, index + step));
  return [
    text,
    ...sections.map(({ title, text }) => `=== ${title} ===\n${text} See [[${title}]] for more.`),
    articles.map(({ title }) => `${bullet} [[${title}]]`).join('\n'),
  ].join('\n\n');
}
