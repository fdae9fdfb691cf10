import type { Plane } from '../pixels/plane.js';
import type { Rect } from '../types.js';

export interface Reading {
  text: string;
  /** The mean probability of its characters. */
  confidence: number;
}

export interface Crop {
  plane: Plane;
  box: Rect;
}

export type ReadCrops = (crops: Crop[]) => Promise<Reading[]>;

/** A line finder, and the network that was trained on its boxes. */
export interface Reader {
  findLines: (plane: Plane, within: Rect) => Rect[];
  read: ReadCrops;
}
