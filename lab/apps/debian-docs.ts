// Manuals that Debian ships as HTML: long pages, dense links, many generations of web design.
import { join } from 'node:path';
import type { App } from './app.js';
import { paths } from './support/paths.js';
import { unpackDebian } from './support/registries.js';
import { serveStatic } from './support/static-server.js';

interface Manual {
  name: string;
  /** The manual first, then the packages that its relative links point into. */
  packages: string[];
  licence: string;
  root: string;
  entries: string[];
}

function debianManual({ name, packages, licence, root, entries }: Manual): App {
  return {
    name,
    kind: 'documentation',
    split: 'train',
    credit: `${packages[0]} (Debian 12), ${licence}`,
    install: (folder) => unpackDebian(packages, folder),
    start: (folder) => serveStatic([join(folder, root)], entries),
  };
}

const manuals: Manual[] = [
  {
    name: 'python-docs',
    packages: ['python3.11-doc', 'libjs-jquery', 'libjs-underscore', 'libjs-sphinxdoc'],
    licence: 'PSF-2.0',
    root: 'usr/share/doc/python3.11/html',
    entries: paths(
      '/*.html',
      'index tutorial/index tutorial/errors library/index library/json howto/sorting faq/general',
    ),
  },
  {
    name: 'apache-docs',
    packages: ['apache2-doc'],
    licence: 'Apache-2.0',
    root: 'usr/share/doc/apache2-doc/manual',
    entries: paths('/*.html', 'en/index en/mod/index en/howto/auth en/rewrite/index en/caching fr/index de/index'),
  },
  {
    name: 'postgresql-docs',
    packages: ['postgresql-doc-15'],
    licence: 'PostgreSQL',
    root: 'usr/share/doc/postgresql-doc-15/html',
    entries: paths('/*.html', 'index tutorial-join datatype sql-commands indexes backup'),
  },
];

export const debianDocs: App[] = manuals.map(debianManual);
