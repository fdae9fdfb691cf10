import { createHash } from 'node:crypto';
import type { LiveCase } from '../case.js';
import { endlessLoading, softNotFound, wall } from './kinds/destinations.js';
import { inertControl, rollback } from './kinds/effects.js';
import { mangledInput, upload } from './kinds/input.js';
import { politeRefusal, redMessage } from './kinds/messages.js';
import { failedRequest, scriptError } from './kinds/signals.js';
import { neighbouringControl, wrongField, wrongRow } from './kinds/targets.js';
import { LOOKS, render } from './looks.js';
import type { Kind, Setting, Voice } from './pair.js';
import { CATALOGUES, type Language, LANGUAGES } from './words/common.js';

const KINDS: Record<string, Kind> = {
  'polite-refusal': politeRefusal,
  'red-message': redMessage,
  'wrong-row': wrongRow,
  'neighbouring-control': neighbouringControl,
  'wrong-field': wrongField,
  'mangled-input': mangledInput,
  rollback,
  'failed-request': failedRequest,
  wall,
  'soft-not-found': softNotFound,
  'endless-loading': endlessLoading,
  'inert-control': inertControl,
  upload,
  'script-error': scriptError,
};
const VOICES: Voice[] = ['native', 'mixed', 'english'];

function settingOf(kind: string, language: Language): Setting {
  const deal = <T>(trait: string, options: readonly T[]): T => {
    const lot = (of: Language) => createHash('sha256').update(`${kind}/${trait}/${of}`).digest('hex');
    const rank = LANGUAGES.filter((other) => lot(other) < lot(language)).length;
    return options[rank % options.length];
  };
  // Voices take turns, so that they are even within each language as well as each kind.
  const voice = VOICES[(Object.keys(KINDS).indexOf(kind) + LANGUAGES.indexOf(language)) % VOICES.length];
  return { language, words: CATALOGUES[language], look: deal('look', LOOKS), voice, deal };
}

/** A verdict may cut a long line and escape its quotes, so only a short piece without them is asked for. */
const excerpt = (text: string) => text.split('"')[0].slice(0, 28).trim();

function casesOf(kind: string, language: Language): LiveCase[] {
  const setting = settingOf(kind, language);
  const pair = KINDS[kind](setting);
  // The tasks are in English, which an agent that speaks the page's language would not be given.
  const hasTask = setting.voice !== 'native' || language === 'en';
  return (['failure', 'success'] as const).map((side) => {
    const { body = pair.body ?? '', script, telling } = pair[side];
    return {
      id: `${kind}/${language}/${side}`,
      kind,
      language,
      html: render(setting.look, language, setting.words, { heading: pair.heading, body, script }),
      ...(hasTask && { task: pair.task }),
      action: pair.action,
      expect: side === 'success' ? ['success'] : pair.failsAs,
      ...(telling && { says: excerpt(telling) }),
      ...(pair.file && { file: pair.file }),
    };
  });
}

/** The fixed test set: for each kind and language, a failure and the success that looks like it. Never train on it. */
export function testCases(): LiveCase[] {
  return Object.keys(KINDS).flatMap((kind) => LANGUAGES.flatMap((language) => casesOf(kind, language)));
}
