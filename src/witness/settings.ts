import { shift } from '../core/pixels/rect.js';
import type { Action, Point, Rect } from '../core/types.js';
import type { ProbeSettings } from './probe/probe.js';

/** `by` leads from the action's coordinates to those of the probe's own viewport. */
export function probeSettings(action: Action, masks: readonly Rect[], by: Point = { x: 0, y: 0 }): ProbeSettings {
  const { type, x, y, target } = action;
  return {
    channel: `step-${Math.random().toString(36).slice(2)}`,
    type,
    point: x === undefined || y === undefined ? undefined : shift({ x, y }, by),
    hasTarget: target !== undefined,
    masks: masks.map((mask) => shift(mask, by)),
  };
}
