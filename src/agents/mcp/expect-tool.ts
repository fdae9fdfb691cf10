import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { CriticError } from '../../core/errors.js';
import { checkTextLength, isRecord } from '../../core/input.js';
import { readExpectation, type Expectation } from '../../core/watch/expectation.js';

const text = (description: string): object => ({ type: 'string', description });

const EXPECTATION = {
  appears: text('Text that the action should bring up'),
  disappears: text('Text that the action should take away'),
  url: text('A part of the address that the action should lead to'),
};

export const EXPECT_TOOL = {
  name: 'viscritic_expect',
  description:
    'Tell VisCritic, which judges each browser action, what your task is and what your next action should bring ' +
    'about. If that does not happen, the action is reported as failed. Use it before an action that matters.',
  inputSchema: {
    type: 'object',
    properties: {
      task: text('The task, in a sentence. It holds until you state another'),
      target: text('What the next action is aimed at, if its tool takes only coordinates'),
      expect: {
        type: 'object',
        description: 'Holds for the next action only',
        properties: EXPECTATION,
        additionalProperties: false,
      },
    },
    additionalProperties: false,
  },
  annotations: { title: 'State the task or an expectation', readOnlyHint: true, openWorldHint: false },
} satisfies Tool;

/** What the agent has said of its plans. */
export interface Statement {
  task?: string;
  target?: string;
  expect?: Expectation;
}

/** Language models fill in what they do not need with null or an empty text. */
function textsOf(given: Record<string, unknown>, names: string[], usage: string): Record<string, string> {
  const entries = Object.entries(given).filter(([, value]) => value !== null && value !== undefined);
  for (const [name, value] of entries) {
    if (!names.includes(name) || typeof value !== 'string') throw new CriticError('bad-input', usage);
    checkTextLength(value, name);
  }
  return Object.fromEntries((entries as [string, string][]).filter(([, value]) => value.trim()));
}

export function readStatement({ expect, ...rest }: Record<string, unknown> = {}): Statement {
  const usage = 'Give { task, target, expect: { appears, disappears, url } }, or a part of it. Each value is a text.';
  const given = expect ?? {};
  if (!isRecord(given)) throw new CriticError('bad-input', usage);
  const expected = readExpectation(textsOf(given, Object.keys(EXPECTATION), usage));
  const statement = {
    ...textsOf(rest, ['task', 'target'], usage),
    ...(expected && { expect: expected }),
  };
  if (Object.keys(statement).length === 0) throw new CriticError('bad-input', usage);
  return statement;
}
