import { phrasebookOf } from '../record/phrasebook.js';
import type { Episode, Target } from '../record/scene.js';

const originals = new Map<string, Map<string, string>>();

/** Agents that think in English translate a control's name. Only names that the phrasebook knows can be. */
export function inEnglish(target: Target, { language = 'en' }: Episode): Target | undefined {
  if (!originals.has(language)) {
    const pairs = Object.entries(phrasebookOf(language).translations);
    originals.set(language, new Map(pairs.map(([english, text]) => [text, english])));
  }
  const name = originals.get(language)!.get(target.name);
  return name === undefined ? undefined : { ...target, name, context: '' };
}
