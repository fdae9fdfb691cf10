import type { LiveCase } from '../../case.js';
import { backstage } from './backstage.js';
import { destinations } from './destinations.js';
import { loading } from './loading.js';
import { messages } from './messages.js';
import { casesOf } from './scene.js';

/** Steps that are decided by what the page answered. */
export const answerCases = (): LiveCase[] =>
  Object.entries({ messages, destinations, backstage, loading }).flatMap(([kind, scenes]) =>
    scenes.flatMap((scene) => casesOf(kind, scene)),
  );
