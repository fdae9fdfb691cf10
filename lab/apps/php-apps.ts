// PHP apps from Debian. They are unpacked, because installing them would bring in a web server.
import { cp, mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from './app.js';
import { run } from './support/commands.js';
import { account, articles, seedFile, wikiText } from './support/content.js';
import { paths } from './support/paths.js';
import { PHP_PACKAGES, phpServer } from './support/php.js';
import { runServer, seedOf, serveSeeded } from './support/process-server.js';
import { installDebian, installNpm, unpackDebian } from './support/registries.js';
import { signInAt } from './support/sign-in.js';

const mediawiki: App = {
  name: 'mediawiki',
  kind: 'wiki',
  split: 'train',
  credit: 'mediawiki 1.39 (Debian 12), GPL-2.0-or-later',
  async install(folder) {
    await installDebian(PHP_PACKAGES);
    await unpackDebian(['mediawiki', 'mediawiki-classes'], folder);
    const seed = seedOf(folder);
    const scratch = join(folder, 'scratch');
    await mkdir(scratch);
    const maintain = (script: string, args: string[], env?: Record<string, string>): Promise<string> =>
      run('php', [join(folder, 'usr/share/mediawiki/maintenance', script), ...args], { cwd: scratch, env });
    const database = ['--dbtype=sqlite', `--dbpath=${seed}`, '--dbname=wiki', `--confpath=${scratch}`];
    await maintain('install.php', [...database, `--pass=${account.password}`, 'Office', account.name]);
    const pages = [...articles, ...articles.slice(0, 1).map((first) => ({ ...first, title: 'Main Page' }))];
    for (const [index, page] of pages.entries()) await writeFile(join(scratch, page.title), wikiText(page, index, '*'));
    const env = { APP_DATA: seed, MW_CONFIG_FILE: seedFile('php/mediawiki.php') };
    await maintain('importTextFiles.php', ['--overwrite', '--rc', ...pages.map(({ title }) => title)], env);
    await maintain('rebuildLocalisationCache.php', ['--lang=en'], env);
    await maintain('runJobs.php', [], env);
  },
  start: (folder) =>
    serveSeeded(
      folder,
      paths(
        '/index.php?title=*',
        `Main_Page Travel_policy Book_club&action=edit Fire_drill&action=history Special:RecentChanges
         Special:Search&search=office Special:AllPages Special:SpecialPages Special:CreateAccount`,
      ),
      phpServer(join(folder, 'usr/share/mediawiki'), { env: { MW_CONFIG_FILE: seedFile('php/mediawiki.php') } }),
    ),
};

const dokuwiki: App = {
  name: 'dokuwiki',
  kind: 'wiki',
  split: 'test',
  credit: 'dokuwiki 2022-07-31 (Debian 12), GPL-2.0',
  async install(folder) {
    const libraries = ['php-geshi', 'php-phpseclib', 'libphp-simplepie', 'libjs-jquery-cookie', 'libjs-jquery-ui'];
    await installDebian([...PHP_PACKAGES, ...libraries]);
    await unpackDebian(['dokuwiki'], folder);
    const site = join(folder, 'usr/share/dokuwiki');
    // Without Debian's preload script, DokuWiki reads `conf/` beside its code.
    await rm(join(site, 'inc/preload.php'));
    await rm(join(site, 'install.php'));
    await symlink(join(folder, 'etc/dokuwiki'), join(site, 'conf'));
    await cp(seedFile('php/dokuwiki.php'), join(site, 'conf/local.php'));
    await cp(join(folder, 'var/lib/dokuwiki/data'), seedOf(folder), { recursive: true });
    for (const [index, article] of articles.entries()) {
      const text = `====== ${article.title} ======\n${wikiText(article, index, '  *')}`;
      await writeFile(join(seedOf(folder), 'pages', `${article.title.toLowerCase().replaceAll(' ', '_')}.txt`), text);
    }
    await run('php', [join(site, 'bin/indexer.php')], { env: { APP_DATA: seedOf(folder) } });
  },
  start: (folder) =>
    serveSeeded(
      folder,
      paths(
        '/doku.php?*',
        'id=travel_policy id=book_club id=fire_drill&do=edit do=index do=search&q=office do=media id=printer_setup',
      ),
      phpServer(join(folder, 'usr/share/dokuwiki')),
    ),
};

const roundcube: App = {
  name: 'roundcube',
  languages: ['es', 'pt', 'fr', 'de', 'ru', 'tr', 'ar', 'zh', 'ja', 'ko'],
  kind: 'mail',
  split: 'test',
  credit: 'roundcube-core 1.6 (Debian 12), GPL-3.0-or-later',
  async install(folder) {
    const libraries = ['auth-sasl', 'mail-mime', 'net-smtp', 'masterminds-html5', 'guzzlehttp-guzzle'];
    await installDebian([...PHP_PACKAGES, ...libraries.map((name) => `php-${name}`)]);
    const scripts = ['bootstrap4', 'jquery', 'jquery-minicolors', 'jquery-ui', 'jstimezonedetect'];
    await unpackDebian(['roundcube-core', ...scripts.map((name) => `libjs-${name}`)], folder);
    await installNpm(['hoodiecrow-imap@2.1.0', 'smtp-server@3.13.6'], folder);
    await cp(seedFile('php/roundcube.php'), join(folder, 'etc/roundcube/config.inc.php'));
    await writeFile(join(folder, 'prepend.php'), "<?php define('INSTALL_PATH', __DIR__ . '/var/lib/roundcube/');");
    await mkdir(seedOf(folder));
  },
  async start(folder) {
    const mail = await runServer(folder, [], (port) => ({
      program: process.execPath,
      args: [seedFile('mail-server.js'), String(port)],
    }));
    try {
      const env = (await (await fetch(mail.origin)).json()) as Record<string, string>;
      const site = await serveSeeded(
        folder,
        paths(
          '/?_task=*',
          'mail mail&_mbox=Archive mail&_action=compose mail&_action=show&_uid=3&_mbox=INBOX settings addressbook',
        ),
        phpServer(join(folder, 'var/lib/roundcube'), { env, prepend: join(folder, 'prepend.php'), sockets: true }),
      );
      return { ...site, stop: () => site.stop().finally(mail.stop) };
    } catch (error) {
      await mail.stop();
      throw error;
    }
  },
  signIn: signInAt('/', '_user'),
};

export const phpApps: App[] = [mediawiki, dokuwiki, roundcube];
