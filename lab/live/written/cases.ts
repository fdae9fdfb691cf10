// Pages written one by one, as real sites are, for what the generator's regular pages do not teach.
import type { LiveCase } from '../case.js';
import { aimCases } from './aim/index.js';
import { answerCases } from './answer/index.js';

/** Ids read `scene/variant`. The look-alikes of a scene stay together in one split. */
export const writtenCases = (): LiveCase[] => [...aimCases(), ...answerCases()];
