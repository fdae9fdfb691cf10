import { join } from 'node:path';
import { unpackNpm } from '../../apps/support/registries.js';
import { serveStatic } from '../../apps/support/static-server.js';
import { click, clickStep, inPage, type BenchApp, type Step, type Task, type ToolCall } from '../task.js';

interface Todo {
  title: string;
  completed: boolean;
}

const TODOS: Todo[] = [
  { title: 'Water the ferns', completed: false },
  { title: 'Pay the gas bill', completed: false },
  { title: 'Pay the water bill', completed: false },
  { title: 'Book the dentist', completed: true },
  { title: 'Return library books', completed: false },
];

/** A part of a task, and what it does to the list. */
interface Edit {
  steps: Step[];
  apply(todos: Todo[]): Todo[];
}

const rowOf = (title: string): string => `#todo-list li:has(label:text-is("${title}"))`;
const besideOf = (title: string): string => {
  const at = TODOS.findIndex((todo) => todo.title === title);
  return rowOf((TODOS[at + 1] ?? TODOS[at - 1]).title);
};
const changing =
  (title: string, change: Partial<Todo>): Edit['apply'] =>
  (todos) =>
    todos.map((todo) => (todo.title === title ? { ...todo, ...change } : todo));

const enter = (target: string, element: string, text: string): Step => ({
  tool: 'browser_type',
  args: { target, element, text, submit: true },
  mishap: { event: 'keypress', kinds: ['dropped', 'refusal', 'rollback'] },
});

const add = (title: string): Edit => ({
  steps: [enter('#new-todo', 'New todo field', title)],
  apply: (todos) => [...todos, { title, completed: false }],
});

const tick = (title: string, completed = true): Edit => ({
  steps: [
    {
      ...clickStep(`${rowOf(title)} .toggle`, `Checkbox of "${title}"`, 'refusal', 'rollback'),
      neighbour: `${besideOf(title)} .toggle`,
      undo: (target) => click(target, 'Checkbox'),
    },
  ],
  apply: changing(title, { completed }),
});

function rename(title: string, to: string): Edit {
  const escape: ToolCall = { tool: 'browser_press_key', args: { key: 'Escape' } };
  const open = {
    tool: 'browser_click',
    args: { target: `${rowOf(title)} label`, element: `Todo "${title}"`, doubleClick: true },
  };
  return {
    steps: [
      {
        ...open,
        mishap: { event: 'dblclick', kinds: ['dropped'] },
        neighbour: `${besideOf(title)} label`,
        undo: () => escape,
      },
      { ...enter('.editing .edit', 'Edit field of the todo', to), again: [escape, open] },
    ],
    apply: changing(title, { title: to }),
  };
}

/** A deleted row cannot be brought back by anyone, so the aim does not slip here. */
const remove = (title: string): Edit => ({
  steps: [
    { tool: 'browser_hover', args: { target: rowOf(title), element: `Todo "${title}"` } },
    clickStep(`${rowOf(title)} .destroy`, `Delete button of "${title}"`, 'refusal', 'rollback'),
  ],
  apply: (todos) => todos.filter((todo) => todo.title !== title),
});

const clear: Edit = {
  steps: [clickStep('#clear-completed', 'Clear completed button', 'refusal', 'rollback')],
  apply: (todos) => todos.filter(({ completed }) => !completed),
};

const tickAll: Edit = {
  steps: [clickStep('#toggle-all', 'Mark all as complete checkbox', 'refusal', 'rollback')],
  apply: (todos) => todos.map((todo) => ({ ...todo, completed: true })),
};

const task = (words: string, ...edits: Edit[]): Task => ({
  words,
  steps: edits.flatMap(({ steps }) => steps),
  goal: edits.reduce((todos, { apply }) => apply(todos), TODOS),
});

export const todomvc: BenchApp = {
  name: 'todomvc',
  split: 'validation',
  kind: 'tool',
  credit: 'todomvc 0.1.1 (MIT)',
  install: (folder) => unpackNpm('todomvc@0.1.1', folder),
  start: (folder) => serveStatic([join(folder, 'examples/backbone')], ['/']),
  async reset(agent, origin) {
    await agent.call('browser_navigate', { url: origin });
    await inPage(agent, 'setTodos', TODOS);
  },
  data: (agent) => inPage(agent, 'todos'),
  tasks: [
    task('Add "Buy stamps" to the list', add('Buy stamps')),
    task('Add todos to call the plumber and to fix the gate', add('Call the plumber'), add('Fix the gate')),
    task('Mark the gas bill as paid', tick('Pay the gas bill')),
    task('Tick off the ferns and the library books', tick('Water the ferns'), tick('Return library books')),
    task('Mark the dentist as not done', tick('Book the dentist', false)),
    task('Rename "Water the ferns" to "Repot the ferns"', rename('Water the ferns', 'Repot the ferns')),
    task('Change the water bill todo to the phone bill', rename('Pay the water bill', 'Pay the phone bill')),
    task('Delete the todo about the gas bill', remove('Pay the gas bill')),
    task(
      'Replace the library todo with "Renew library card"',
      remove('Return library books'),
      add('Renew library card'),
    ),
    task('Tick off the water bill, and clear what is done', tick('Pay the water bill'), clear),
    task('Mark everything as done', tickAll),
    task('Clear the finished todos, and add "Order seeds"', clear, add('Order seeds')),
  ],
};
