import { openConvolutions, type Convolutions } from './convolutions.js';
import { textOnCpu } from './text-on-cpu.js';
import type { TextPass } from './text-pass.js';

/** Opens graphs on the integer kernels, wherever those run. */
export interface Encoders {
  convolutions(graph: Uint8Array): Convolutions;
  text(graph: Uint8Array): TextPass;
}

export const IN_THIS_THREAD: Encoders = { convolutions: openConvolutions, text: textOnCpu };
