import type { LiveCase } from '../../case.js';
import { inputs } from './inputs.js';
import { neighbours } from './neighbours.js';
import { quiet } from './quiet.js';
import { rows } from './rows.js';
import { casesOf } from './scene.js';

export const aimCases = (): LiveCase[] =>
  Object.entries({ rows, neighbours, inputs, quiet }).flatMap(([kind, scenes]) => casesOf(kind, scenes));
