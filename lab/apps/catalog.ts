import type { App } from './app.js';
import { condaApps } from './conda-apps.js';
import { debianDocs } from './debian-docs.js';
import { generatedApps } from './generated-apps.js';
import { npmSites } from './npm-sites.js';
import { npmWidgets } from './npm-widgets.js';
import { phpApps } from './php-apps.js';
import { pythonApps } from './python-apps.js';

/** Every app that can be recorded. An app's split never changes, or figures would come from pages seen in training. */
export const apps: App[] = [
  ...npmSites,
  ...npmWidgets,
  ...debianDocs,
  ...phpApps,
  ...condaApps,
  ...pythonApps,
  ...generatedApps,
];
