import type { LiveCase } from '../../case.js';

export const answerCases = (): LiveCase[] => [];
