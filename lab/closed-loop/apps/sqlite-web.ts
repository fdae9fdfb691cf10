import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seedOf, serveSeeded } from '../../apps/support/process-server.js';
import { installed, installPython } from '../../apps/support/registries.js';
import { clickStep, WIPED, type BenchApp, type Step } from '../task.js';
import { follow, RESET, SELECT, tasksOf, tick } from './members.js';

const query = (origin: string, fields: Record<string, string>): Promise<Response> =>
  fetch(`${origin}/query/`, { method: 'POST', body: new URLSearchParams(fields) });

const submit = (label: string): Step => clickStep(`#content button:text-is("${label}")`, `${label} button`, 'refusal');

export const sqliteWeb: BenchApp = {
  name: 'sqlite-web',
  split: 'validation',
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
    await (await query(origin, { sql: RESET })).text();
    await agent.call('browser_navigate', { url: `${origin}/members/content/` });
  },
  data: async (_, origin) => (await query(origin, { sql: SELECT, export_json: '1' })).json(),
  tasks: tasksOf({
    edit: (name, column, text) => [
      follow(name, 'a[title=Edit]', 'Edit'),
      clickStep(`[name=chk_${column}]`, `Checkbox that allows updating ${column}`),
      { tool: 'browser_type', args: { target: `#id_${column}`, element: `${column} field`, text }, mishap: WIPED },
      submit('Update'),
    ],
    remove: (name) => [follow(name, 'a[title=Delete]', 'Delete'), submit('Delete')],
    removeAll: (names) => [...names.map((name) => tick(name, '.toggle-pk')), submit('Bulk Delete')],
    insert(member) {
      const fields = Object.entries(member).map(([name, value]) => ({
        target: `#id_${name}`,
        name,
        type: 'textbox',
        value,
      }));
      return [
        clickStep('.nav-tabs a:text-is("Insert")', 'Insert tab'),
        { tool: 'browser_fill_form', args: { fields }, mishap: WIPED },
        submit('Insert'),
      ];
    },
  }),
};
