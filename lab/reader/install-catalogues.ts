// Installs the training apps from whose translations training/reader/corpus.py takes phrases.
import { apps } from '../apps/catalog.js';
import { launchApp } from '../apps/launch.js';

for (const app of apps.filter(({ name }) => name === 'mediawiki' || name === 'oscar'))
  await (await launchApp(app)).stop();
