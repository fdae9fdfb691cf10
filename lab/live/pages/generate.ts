import { Random } from '../../support/random.js';
import type { LiveCase } from '../case.js';
import { LANGUAGES } from '../wording.js';
import { assemble } from './assemble.js';
import { Draft, type Situation } from './draft.js';
import { select, toggle } from './situations/choices.js';
import { destination, loading, waiting } from './situations/destinations.js';
import { drag, hover, key, scroll, upload } from './situations/gestures.js';
import { browserEffect, covered, deadControl, faintEffect } from './situations/inert.js';
import { drawnList, dressedBox, hoveredRow } from './situations/lists.js';
import { message, validation } from './situations/messages.js';
import { layoutShift, navigation, neighbour, nestedLabel } from './situations/neighbours.js';
import { counter, exception, responseBody, status } from './situations/requests.js';
import { rows } from './situations/rows.js';
import { editedRow, pastErrors } from './situations/tables.js';
import { specialInput, typedValue, whichField } from './situations/typing.js';

type Mix = [kind: string, situation: Situation, weight: number][];

const SITUATIONS: Mix = [
  ['message', message, 14],
  ['validation', validation, 2.5],
  ['rows', rows, 11],
  ['neighbour', neighbour, 6],
  ['nested-label', nestedLabel, 1.7],
  ['navigation', navigation, 4],
  ['layout-shift', layoutShift, 1.3],
  ['typed-value', typedValue, 8],
  ['special-input', specialInput, 1.6],
  ['which-field', whichField, 4.5],
  ['select', select, 2.2],
  ['toggle', toggle, 4],
  ['counter', counter, 3],
  ['status', status, 5],
  ['response-body', responseBody, 4],
  ['exception', exception, 2.5],
  ['destination', destination, 9],
  ['loading', loading, 11.5],
  ['waiting', waiting, 3],
  ['dead-control', deadControl, 5],
  ['covered', covered, 2.2],
  ['faint-effect', faintEffect, 3.8],
  ['browser-effect', browserEffect, 2.2],
  ['upload', upload, 1.8],
  ['drag', drag, 1.4],
  ['scroll', scroll, 2.8],
  ['key', key, 2.4],
  ['hover', hover, 1.2],
];

export const LISTS: Mix = [
  ['drawn-list', drawnList, 13],
  ['dressed-box', dressedBox, 3.5],
  ['hovered-row', hoveredRow, 3.5],
  ['past-errors', pastErrors, 8],
  ['edited-row', editedRow, 5],
];

const ENGLISH_SHARE = 0.3;

/** A training page. The same seed and wording give the same page. */
export function generateCase(seed: string, mix = SITUATIONS): LiveCase {
  const random = new Random(seed);
  const language = random.chance(ENGLISH_SHARE) ? 'en' : random.pick(LANGUAGES.filter((other) => other !== 'en'));
  const page = new Draft(random, language);
  const [kind, situation] = random.weighted(mix, ([, , weight]) => weight);
  const staging = situation(page);
  const { intent, needs, expect, says, file } = staging;
  const target = needs || random.chance(0.79) ? intent.target : undefined;
  return {
    id: `${seed}-${kind}-${page.variantName}`,
    kind,
    language,
    html: assemble(page, staging),
    task: needs === 'target and task' || random.chance(0.75) ? intent.task : undefined,
    action: { type: 'click', ...staging.action, target },
    expect,
    says,
    file,
  };
}
