import type { LiveCase } from '../../case.js';

export const aimCases = (): LiveCase[] => [];
