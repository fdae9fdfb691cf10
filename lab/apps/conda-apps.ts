// Single-binary apps from conda-forge, seeded through their own APIs.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from './app.js';
import { run } from './support/commands.js';
import { account, articles, people, pick, seedFile, teams } from './support/content.js';
import { paths } from './support/paths.js';
import { runServer, seedOf, serveSeeded, type ServerCommand } from './support/process-server.js';
import { installConda, installed } from './support/registries.js';
import { signInAt } from './support/sign-in.js';

async function post(url: string, body: object): Promise<void> {
  const headers = {
    'Content-Type': 'application/json',
    Authorization: `Basic ${btoa(`${account.name}:${account.password}`)}`,
  };
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  const answer = await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${answer}`);
}

function mailpitServer(folder: string, port: number): ServerCommand {
  return {
    program: installed(folder, 'mailpit'),
    args: [`--listen=127.0.0.1:${port}`, '--smtp=127.0.0.1:0', '--database=mail.db', '--disable-version-check'],
  };
}

const mailpit: App = {
  name: 'mailpit',
  kind: 'mail',
  split: 'train',
  credit: 'mailpit 1.30.1 (conda-forge), MIT',
  async install(folder) {
    await installConda(['mailpit=1.30.1'], folder);
    await mkdir(seedOf(folder));
    const server = await runServer(seedOf(folder), [], (port) => mailpitServer(folder, port));
    try {
      for (const [index, { title, text }] of [...articles, ...articles].entries()) {
        const sender = pick(people, index);
        // No links or remote pictures, which Mailpit would offer to fetch.
        await post(`${server.origin}/api/v1/send`, {
          From: { Name: sender, Email: `${sender.replace(' ', '.')}@example.com` },
          To: [{ Email: account.email }],
          Subject: index < articles.length ? title : `Re: ${title}`,
          HTML: `<h2>${title}</h2><p>${text}</p><p>${sender}</p>`,
          Text: text,
          Tags: [pick(teams, index)],
        });
      }
    } finally {
      await server.stop();
    }
  },
  start: (folder) =>
    serveSeeded(folder, ['/', '/view/latest', '/search?q=tag:Sales'], (port) => mailpitServer(folder, port)),
};

/** Gitea will not run as root, so root hands it to `nobody`. */
const GITEA_USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

async function giteaServer(folder: string, port: number, data: string): Promise<ServerCommand> {
  const settings = await readFile(seedFile('gitea.ini'), 'utf8');
  await mkdir(join(data, 'custom/conf'), { recursive: true });
  await writeFile(join(data, 'custom/conf/app.ini'), settings.replaceAll('{port}', String(port)));
  if (GITEA_USER) await run('chown', ['-R', `${GITEA_USER.uid}:${GITEA_USER.gid}`, data]);
  return {
    program: installed(folder, 'gitea'),
    args: ['web'],
    env: { GITEA_WORK_DIR: data, HOME: data },
    ...GITEA_USER,
  };
}

async function fillGitea(origin: string): Promise<void> {
  for (const name of ['handbook', 'website', 'warehouse']) {
    await post(`${origin}/api/v1/user/repos`, {
      name,
      auto_init: true,
      readme: 'Default',
      license: 'MIT',
      issue_labels: 'Default',
    });
  }
  const repository = `${origin}/api/v1/repos/${account.name}/handbook`;
  for (const title of teams) await post(`${repository}/milestones`, { title });
  for (const [index, { title, text }] of articles.entries()) {
    await post(`${repository}/issues`, {
      title,
      body: text,
      labels: [(index % 6) + 1],
      milestone: (index % teams.length) + 1,
      closed: index % 4 === 3,
    });
  }
}

const gitea: App = {
  name: 'gitea',
  languages: ['es', 'pt', 'fr', 'de', 'ru', 'tr', 'zh', 'ja', 'ko'],
  kind: 'tool',
  split: 'test',
  credit: 'gitea 1.25.5 (conda-forge), MIT',
  async install(folder) {
    await installConda(['gitea=1.25.5'], folder);
    await mkdir(seedOf(folder));
    const server = await runServer(seedOf(folder), [], (port, data) => giteaServer(folder, port, data));
    try {
      const env = { GITEA_WORK_DIR: seedOf(folder), HOME: seedOf(folder) };
      const user = [`--username=${account.name}`, `--password=${account.password}`, `--email=${account.email}`];
      await run(installed(folder, 'gitea'), ['admin', 'user', 'create', ...user, '--must-change-password=false'], {
        env,
        ...GITEA_USER,
      });
      await fillGitea(server.origin);
    } finally {
      await server.stop();
    }
  },
  start: (folder) =>
    serveSeeded(
      folder,
      [
        '/explore/repos',
        '/user/settings',
        '/repo/create',
        ...paths(`/${account.name}/handbook/*`, 'issues issues/2 issues/new labels milestones src/branch/main'),
      ],
      (port, data) => giteaServer(folder, port, data),
    ),
  signIn: signInAt('/user/login', 'user_name'),
};

export const condaApps: App[] = [mailpit, gitea];
