import { CONTROL_COLUMNS } from './control-columns.js';
import { LINE_COLUMNS } from './line-columns.js';
import { STEP_COLUMNS } from './step-columns.js';

/** The names of the judge's columns, in order. */
export const LIVE_SCHEMA = {
  step: Object.keys(STEP_COLUMNS),
  line: Object.keys(LINE_COLUMNS),
  control: Object.keys(CONTROL_COLUMNS),
};
