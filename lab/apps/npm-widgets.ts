// Libraries that ship no demo. Each gets a small page in `pages/` that mounts it on made-up records.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { App } from './app.js';
import { paths } from './support/paths.js';
import { unpackNpm } from './support/registries.js';
import { serveStatic } from './support/static-server.js';

const PAGES = fileURLToPath(new URL('pages', import.meta.url));

interface Widget extends Pick<App, 'name' | 'kind'> {
  /** Each is served under its name, without the scope. */
  specs: string[];
  licence: string;
  /** Values of the page's `?look=`, which picks a theme. */
  looks?: string;
}

function unscopedName(spec: string): string {
  return spec.replace(/^@[^/]+\//, '').replace(/@.*/, '');
}

function npmWidget({ name, kind, specs, licence, looks }: Widget): App {
  return {
    name,
    kind,
    split: 'train',
    credit: `${specs.join(', ')} (npm), ${licence}`,
    async install(folder) {
      for (const spec of specs) await unpackNpm(spec, join(folder, unscopedName(spec)));
    },
    start: (folder) => serveStatic([PAGES, folder], looks ? paths(`/${name}.html?look=*`, looks) : [`/${name}.html`]),
  };
}

const widgets: Widget[] = [
  { name: 'tinymce', kind: 'editor', specs: ['tinymce@6.8.6'], licence: 'MIT', looks: 'oxide oxide-dark tinymce-5' },
  { name: 'quill', kind: 'editor', specs: ['quill@2.0.3'], licence: 'BSD-3-Clause' },
  {
    name: 'tabulator',
    kind: 'tool',
    specs: ['tabulator-tables@6.7.1'],
    licence: 'MIT',
    looks: 'simple midnight modern site semanticui',
  },
  {
    name: 'surveyjs',
    kind: 'forms',
    specs: ['survey-core@2.5.38', 'survey-js-ui@2.5.38'],
    licence: 'MIT',
    looks: 'DefaultLight SharpLight FlatDark ContrastLight PlainLightPanelless LayeredDarkPanelless',
  },
  {
    name: 'fullcalendar',
    kind: 'tool',
    specs: ['fullcalendar@6.1.22'],
    licence: 'MIT',
    looks: 'dayGridMonth timeGridWeek listMonth',
  },
  { name: 'w2ui', kind: 'tool', specs: ['w2ui@2.0.0'], licence: 'MIT' },
  { name: 'swagger-ui', kind: 'documentation', specs: ['swagger-ui-dist@5.36.0'], licence: 'Apache-2.0' },
  { name: 'layui', kind: 'forms', specs: ['layui@2.13.6'], licence: 'MIT' },
  {
    name: 'storefront',
    kind: 'shop',
    specs: ['bootswatch@5.3.8', 'bootstrap@5.3.8', 'alpinejs@3.14.9'],
    licence: 'MIT',
    looks: 'flatly darkly journal lux minty morph quartz sketchy solar superhero united vapor yeti zephyr',
  },
];

export const npmWidgets: App[] = widgets.map(npmWidget);
