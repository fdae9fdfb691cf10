import { isRecord } from '../core/input.js';
import { OUTCOMES, type Verdict } from '../core/types.js';

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isBoolean: Check = (value) => typeof value === 'boolean';
const isCount: Check = (value) => Number.isInteger(value) && Number(value) >= 0;
const within =
  (least: number, most: number): Check =>
  (value) =>
    typeof value === 'number' && value >= least && value <= most;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const objectOf =
  (checks: Record<string, Check>): Check =>
  (value) =>
    isRecord(value) && Object.entries(checks).every(([name, check]) => check(value[name]));

const isNumber = Number.isFinite;
const hasVerdictFields = objectOf({
  ok: isBoolean,
  success: within(0, 1),
  progress: within(-1, 1),
  outcome: (value) => OUTCOMES.some((outcome) => outcome === value),
  outcomes: objectOf(Object.fromEntries(OUTCOMES.map((outcome) => [outcome, isNumber]))),
  sure: isBoolean,
  reason: isText,
  changes: objectOf({ added: listOf(isText), removed: listOf(isText), url: optional(isText), hit: optional(isText) }),
  regions: listOf(objectOf({ x: isNumber, y: isNumber, width: isNumber, height: isNumber, weight: isNumber })),
  attention: objectOf({ rows: isCount, cols: isCount, weights: listOf(isNumber), magnitude: listOf(isNumber) }),
  evidence: listOf(objectOf({ source: isText, detail: isText })),
});

/** The value if it is a whole verdict. A step file may hold anything else under that name, as an unknown field. */
export function recordedVerdict(value: unknown): Verdict | undefined {
  if (!hasVerdictFields(value)) return undefined;
  const verdict = value as Verdict;
  const { rows, cols, weights, magnitude } = verdict.attention;
  const fillsGrid = weights.length === rows * cols && magnitude.length === rows * cols;
  return fillsGrid && verdict.ok === (verdict.outcome === 'success') ? verdict : undefined;
}
