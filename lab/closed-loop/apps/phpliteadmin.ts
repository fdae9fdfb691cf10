import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../../apps/support/commands.js';
import { PHP_PACKAGES, phpServer } from '../../apps/support/php.js';
import { seedOf, serveSeeded } from '../../apps/support/process-server.js';
import { installDebian, unpackDebian } from '../../apps/support/registries.js';
import { clickStep, WIPED, type BenchApp, type Step } from '../task.js';
import { follow, RESET, SELECT, tasksOf, tick } from './members.js';

const SITE = 'usr/share/phpliteadmin';
const SETTINGS = '<?php $password = ""; $directory = getenv("APP_DATA");';
/** The app's own forms need a token, so the benchmark reaches the database beside it. */
const DATA = `<?php $club = new PDO("sqlite:" . getenv("APP_DATA") . "/club.db");
  if (isset($_GET["reset"])) $club->exec("${RESET}");
  echo json_encode($club->query("${SELECT}")->fetchAll(PDO::FETCH_ASSOC));`;

const fieldOf = (column: string): string => `.viewTable tr:has(> td:text-is("${column}")) :is(textarea, [type=text])`;
const submit = (label: string): Step =>
  clickStep(`#main [type=submit][value="${label}"]`, `${label} button`, 'refusal');

export const phpLiteAdmin: BenchApp = {
  name: 'phpliteadmin',
  split: 'test',
  kind: 'tool',
  credit: 'phpliteadmin 1.9.8.2 (Debian 12), GPL-3.0',
  async install(folder) {
    await installDebian(PHP_PACKAGES);
    await unpackDebian(['phpliteadmin'], folder);
    await rm(join(folder, SITE, 'phpliteadmin.config.php'));
    await writeFile(join(folder, SITE, 'phpliteadmin.config.php'), SETTINGS);
    await writeFile(join(folder, SITE, 'data.php'), DATA);
    await mkdir(seedOf(folder));
    await run('php', ['-r', `(new PDO("sqlite:club.db"))->exec("${RESET}");`], { cwd: seedOf(folder) });
  },
  start: (folder) => serveSeeded(folder, ['/'], phpServer(join(folder, SITE))),
  async reset(agent, origin) {
    await (await fetch(`${origin}/data.php?reset`)).text();
    await agent.call('browser_navigate', { url: `${origin}/phpliteadmin.php?table=members&action=row_view` });
  },
  data: async (_, origin) => (await fetch(`${origin}/data.php`)).json(),
  tasks: tasksOf({
    edit: (name, column, text) => [
      follow(name, 'a.edit', 'Edit'),
      { tool: 'browser_type', args: { target: fieldOf(column), element: `${column} field`, text }, mishap: WIPED },
      submit('Save Changes'),
    ],
    remove: (name) => [follow(name, 'a.delete', 'Delete'), submit('Confirm')],
    removeAll: (names) => [
      ...names.map((name) => tick(name, '[type=checkbox]')),
      {
        tool: 'browser_select_option',
        args: { target: '[name=type]', element: 'With Selected menu', values: ['delete'] },
      },
      clickStep('[name=massGo]', 'Go button'),
      submit('Confirm'),
    ],
    insert(member) {
      const fields = Object.entries(member).map(([name, value]) => ({
        target: fieldOf(name),
        name,
        type: 'textbox',
        value,
      }));
      return [
        clickStep('a.tab:text-is("Insert")', 'Insert tab'),
        { tool: 'browser_fill_form', args: { fields }, mishap: WIPED },
        submit('Insert'),
      ];
    },
  }),
};
