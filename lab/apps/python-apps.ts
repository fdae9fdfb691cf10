// Apps from PyPI, each in its own virtual environment. Their settings and seed scripts are in `seeds/python/`.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from './app.js';
import { run } from './support/commands.js';
import { account, seedFile } from './support/content.js';
import { paths } from './support/paths.js';
import { seedOf, serveSeeded } from './support/process-server.js';
import { installed, installPython } from './support/registries.js';
import { signInAt } from './support/sign-in.js';

/** Runs a program of the app's environment in its seed folder, and returns what it printed. */
type SeedRunner = (program: string, ...args: string[]) => Promise<string>;

interface PythonApp extends Pick<App, 'name' | 'kind' | 'split' | 'languages' | 'signIn'> {
  /** The app first. */
  requirements: string[];
  licence: string;
  env?: Record<string, string>;
  seed(runInSeed: SeedRunner): Promise<unknown>;
  /** A program of the environment and its arguments. It runs in a copy of the seed folder. */
  serve(port: number): [string, ...string[]];
  entries: string[];
}

function pythonApp({ requirements, licence, env: ownEnv, seed, serve, entries, ...app }: PythonApp): App {
  const environment = (folder: string): Record<string, string> => ({
    PYTHONPATH: seedFile('python'),
    PYTHONPYCACHEPREFIX: join(folder, 'bytecode'),
    ...ownEnv,
  });
  return {
    ...app,
    credit: `${requirements[0]} (PyPI), ${licence}`,
    async install(folder) {
      await installPython(requirements, folder);
      await mkdir(seedOf(folder));
      const options = { cwd: seedOf(folder), env: environment(folder) };
      await seed((program, ...args) => run(installed(folder, program), args, options));
    },
    start: (folder) =>
      serveSeeded(folder, entries, (port) => {
        const [program, ...args] = serve(port);
        return { program: installed(folder, program), args, env: environment(folder) };
      }),
  };
}

/** What Django apps share. `site` is a package with a `settings` and a `seed` module. */
function django(site: string, { hasModels = false } = {}): Pick<PythonApp, 'env' | 'seed' | 'serve'> {
  return {
    env: { DJANGO_SETTINGS_MODULE: `${site}.settings` },
    async seed(runInSeed) {
      if (hasModels) await runInSeed('django-admin', 'makemigrations', site);
      await runInSeed('django-admin', 'migrate');
      await runInSeed('django-admin', 'shell', '-c', `import ${site}.seed`);
    },
    serve: (port) => ['django-admin', 'runserver', '--noreload', '--insecure', `127.0.0.1:${port}`],
  };
}

const definitions: PythonApp[] = [
  {
    name: 'django-admin',
    kind: 'forms',
    split: 'train',
    requirements: ['django==4.2.20'],
    licence: 'BSD-3-Clause',
    ...django('admin_site'),
    signIn: signInAt('/login/', 'username'),
    entries: paths(
      '/*',
      'auth/ auth/user/ auth/user/3/change/ auth/group/add/ flatpages/flatpage/ flatpages/flatpage/2/change/',
    ),
  },
  {
    name: 'oscar',
    kind: 'shop',
    split: 'train',
    // Later versions list products only through a search engine.
    requirements: ['django-oscar==3.2.4', 'django==4.2.20', 'sorl-thumbnail==12.10.0', 'setuptools==75.8.0'],
    licence: 'BSD-3-Clause',
    ...django('oscar_site'),
    entries: paths(
      '/*',
      'catalogue/ catalogue/?page=2 catalogue/category/kitchen_1/ catalogue/oak-bowl_1/ accounts/login/',
    ),
  },
  {
    name: 'trac',
    kind: 'tool',
    split: 'validation',
    requirements: ['trac==1.6', 'setuptools==75.8.0'],
    licence: 'BSD-3-Clause',
    async seed(runInSeed) {
      await runInSeed('trac-admin', 'project', 'initenv', 'Office', 'sqlite:db/trac.db');
      // Not TRAC_ADMIN, which may upload plugins.
      await runInSeed(
        'trac-admin',
        'project',
        'permission',
        'add',
        'anonymous',
        'TICKET_ADMIN',
        'WIKI_ADMIN',
        'MILESTONE_ADMIN',
      );
      await runInSeed('python', '-m', 'trac_seed');
    },
    serve: (port) => ['tracd', '--single-env', '--hostname=127.0.0.1', `--port=${port}`, 'project'],
    entries: paths(
      '/*',
      'report/1 query?status=!closed newticket ticket/3 roadmap timeline wiki/TracGuide prefs search?q=office',
    ),
  },
  {
    name: 'fava',
    kind: 'dashboard',
    split: 'validation',
    requirements: ['fava==1.30.16'],
    licence: 'MIT',
    seed: (runInSeed) =>
      runInSeed(
        'bean-example',
        '--seed=1',
        '--date-begin=2024-01-01',
        '--date-end=2024-09-30',
        '--output=books.beancount',
      ),
    // Read-only, because an edited ledger can load plugins and include other files.
    serve: (port) => ['fava', '--read-only', '--host=127.0.0.1', `--port=${port}`, 'books.beancount'],
    entries: paths(
      '/example-beancount-file/*/',
      'income_statement balance_sheet trial_balance holdings commodities events statistics',
    ),
  },
  {
    name: 'ihatemoney',
    languages: ['es', 'pt', 'fr', 'de', 'ru', 'tr', 'zh', 'ja'],
    kind: 'forms',
    split: 'validation',
    requirements: ['ihatemoney==7.2.1'],
    licence: 'BSD-style',
    env: { IHATEMONEY_SETTINGS_FILE_PATH: seedFile('python/ihatemoney_settings.py') },
    seed: (runInSeed) => runInSeed('python', '-m', 'ihatemoney_seed'),
    serve: (port) => ['flask', '--app=ihatemoney.wsgi', 'run', '--host=127.0.0.1', `--port=${port}`],
    signIn: signInAt('/authenticate', 'id'),
    entries: paths(`/${account.name}/*`, '?page=1 add settle_bills statistics edit history'),
  },
  {
    name: 'wagtail',
    kind: 'editor',
    split: 'test',
    requirements: ['wagtail==6.3.2', 'django==4.2.20'],
    licence: 'BSD-3-Clause',
    ...django('wagtail_site', { hasModels: true }),
    signIn: signInAt('/admin/login/', 'username'),
    entries: paths('/admin/*/', 'pages/2 pages/4/edit images documents users redirects pages/search groups'),
  },
];

export const pythonApps: App[] = definitions.map(pythonApp);
