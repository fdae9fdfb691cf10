import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seedOf, serveSeeded } from '../../apps/support/process-server.js';
import { installed, installPython } from '../../apps/support/registries.js';
import { click, clickStep, type BenchApp, type Step, type Task } from '../task.js';

type Member = Record<'name' | 'town' | 'plan', string>;

const MEMBERS: Member[] = [
  { name: 'Ines Carvalho', town: 'Porto', plan: 'basic' },
  { name: 'Tom Weller', town: 'Leeds', plan: 'family' },
  { name: 'Tom Walker', town: 'York', plan: 'basic' },
  { name: 'Aiko Mori', town: 'Kobe', plan: 'student' },
  { name: 'Femi Adeyemi', town: 'Ibadan', plan: 'family' },
  { name: 'Greta Lind', town: 'Lund', plan: 'basic' },
];

const RESET = `DELETE FROM members; INSERT INTO members (name, town, plan) VALUES
  ${MEMBERS.map(({ name, town, plan }) => `('${name}', '${town}', '${plan}')`).join()}`;
const CREATE = 'CREATE TABLE IF NOT EXISTS members (id INTEGER PRIMARY KEY, name VARCHAR, town VARCHAR, plan VARCHAR)';

const query = (origin: string, fields: Record<string, string>): Promise<Response> =>
  fetch(`${origin}/query/`, { method: 'POST', body: new URLSearchParams(fields) });

/** A control in a member's row, and the same one in the next. */
function inRow(name: string, selector: string, element: string): Step {
  const at = MEMBERS.findIndex((member) => member.name === name);
  const of = (member: Member): string => `tr:has-text("${member.name}") ${selector}`;
  return { ...clickStep(of(MEMBERS[at]), element), neighbour: of(MEMBERS[at + 1] ?? MEMBERS[at - 1]) };
}

const follow = (name: string, label: string): Step => ({
  ...inRow(name, `a[title=${label}]`, `${label} link in the row of ${name}`),
  undo: () => ({ tool: 'browser_navigate_back', args: {} }),
});

const submit = (label: string): Step => clickStep(`#content button:text-is("${label}")`, `${label} button`, 'refusal');
const WIPED: Step['mishap'] = { event: 'input', kinds: ['rollback'] };
const without = (names: string[]): Member[] => MEMBERS.filter(({ name }) => !names.includes(name));

const edit = (words: string, name: string, column: keyof Member, text: string): Task => ({
  words,
  steps: [
    follow(name, 'Edit'),
    clickStep(`[name=chk_${column}]`, `Checkbox that allows updating ${column}`),
    { tool: 'browser_type', args: { target: `#id_${column}`, element: `${column} field`, text }, mishap: WIPED },
    submit('Update'),
  ],
  goal: MEMBERS.map((member) => (member.name === name ? { ...member, [column]: text } : member)),
});

const remove = (words: string, name: string): Task => ({
  words,
  steps: [follow(name, 'Delete'), submit('Delete')],
  goal: without([name]),
});

const removeAll = (words: string, ...names: string[]): Task => ({
  words,
  steps: [
    ...names.map((name) => ({
      ...inRow(name, '.toggle-pk', `Checkbox in the row of ${name}`),
      undo: (target: string) => click(target, 'Checkbox'),
    })),
    submit('Bulk Delete'),
  ],
  goal: without(names),
});

function insert(words: string, member: Member): Task {
  const fields = Object.entries(member).map(([name, value]) => ({
    target: `#id_${name}`,
    name,
    type: 'textbox',
    value,
  }));
  return {
    words,
    steps: [
      clickStep('.nav-tabs a:text-is("Insert")', 'Insert tab'),
      { tool: 'browser_fill_form', args: { fields }, mishap: WIPED },
      submit('Insert'),
    ],
    goal: [...MEMBERS, member],
  };
}

export const sqliteWeb: BenchApp = {
  name: 'sqlite-web',
  split: 'test',
  kind: 'tool',
  credit: 'sqlite-web 0.8.2 (MIT)',
  async install(folder) {
    await installPython(['sqlite-web==0.8.2'], folder);
    await mkdir(seedOf(folder));
    await writeFile(join(seedOf(folder), 'club.db'), '');
  },
  start: (folder) =>
    serveSeeded(folder, ['/'], (port) => ({
      program: installed(folder, 'sqlite_web'),
      args: ['--no-browser', '--quiet', '--host=127.0.0.1', `--port=${port}`, 'club.db'],
    })),
  async reset(agent, origin) {
    await (await query(origin, { sql: `${CREATE}; ${RESET}` })).text();
    await agent.call('browser_navigate', { url: `${origin}/members/content/` });
  },
  data: async (_, origin) =>
    (await query(origin, { sql: 'SELECT name, town, plan FROM members ORDER BY id', export_json: '1' })).json(),
  tasks: [
    edit('Record that Tom Weller has moved to Hull', 'Tom Weller', 'town', 'Hull'),
    edit('Put Aiko Mori on the family plan', 'Aiko Mori', 'plan', 'family'),
    edit('Change the name of Greta Lind to Greta Holm', 'Greta Lind', 'name', 'Greta Holm'),
    edit('Set the town of Ines Carvalho to Braga', 'Ines Carvalho', 'town', 'Braga'),
    remove('Delete the member Tom Weller', 'Tom Weller'),
    remove('Take Femi Adeyemi off the list of members', 'Femi Adeyemi'),
    remove('Remove Tom Walker of York', 'Tom Walker'),
    removeAll('Delete Ines Carvalho and Aiko Mori in one go', 'Ines Carvalho', 'Aiko Mori'),
    removeAll('Delete both members on the family plan', 'Tom Weller', 'Femi Adeyemi'),
    insert('Add Noor Haddad of Amman, on the basic plan', { name: 'Noor Haddad', town: 'Amman', plan: 'basic' }),
    insert('Sign up Luis Ortega from Quito as a student', { name: 'Luis Ortega', town: 'Quito', plan: 'student' }),
    insert('Enter the family of Mei Chen, in Tainan', { name: 'Mei Chen', town: 'Tainan', plan: 'family' }),
  ],
};
