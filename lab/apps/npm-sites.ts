// Finished sites that ship inside npm packages: admin templates, galleries and samples.
import { cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { App } from './app.js';
import { paths } from './support/paths.js';
import { unpackNpm } from './support/registries.js';
import { serveStatic } from './support/static-server.js';

interface NpmSite extends Pick<App, 'name' | 'kind'> {
  spec: string;
  licence: string;
  /** The folder of the package to serve, if not all of it. */
  root?: string;
  entries: string[];
  /** Supplies what the pages need and the package leaves out. */
  complete?(folder: string): Promise<void>;
}

function npmSite({ name, kind, spec, licence, root = '.', entries, complete }: NpmSite): App {
  return {
    name,
    kind,
    // Many controls of a template lead nowhere, which makes it unfit to measure on.
    split: 'train',
    credit: `${spec} (npm), ${licence}`,
    async install(folder) {
      await unpackNpm(spec, folder);
      await complete?.(folder);
    },
    start: (folder) => serveStatic([join(folder, root)], entries),
  };
}

async function addAdminLtePlugins(folder: string): Promise<void> {
  const plugins = [
    { name: 'jquery', spec: 'jquery@3.6.0', part: 'dist' },
    { name: 'bootstrap', spec: 'bootstrap@4.6.1', part: 'dist' },
    { name: 'fontawesome-free', spec: '@fortawesome/fontawesome-free@5.15.4', part: '.' },
    { name: 'icheck-bootstrap', spec: 'icheck-bootstrap@3.0.1', part: '.' },
    { name: 'bs-custom-file-input', spec: 'bs-custom-file-input@1.3.4', part: 'dist' },
    { name: 'jquery-validation', spec: 'jquery-validation@1.19.3', part: 'dist' },
  ];
  for (const { name, spec, part } of plugins) {
    await unpackNpm(spec, join(folder, 'packages', name));
    await cp(join(folder, 'packages', name, part), join(folder, 'plugins', name), { recursive: true });
  }
  // This script raises an alert on most loads.
  await writeFile(join(folder, 'dist/js/demo.js'), '');
}

function addUikitLoader(folder: string): Promise<void> {
  const tags = [
    '<link rel="stylesheet" href="/dist/css/uikit.min.css">',
    '<script src="/dist/js/uikit.min.js"></script>',
    '<script src="/dist/js/uikit-icons.min.js"></script>',
  ];
  return writeFile(join(folder, 'tests/js/test.js'), `document.write('${tags.join('')}');`);
}

const sites: NpmSite[] = [
  {
    name: 'admin-lte',
    kind: 'dashboard',
    spec: 'admin-lte@3.2.0',
    complete: addAdminLtePlugins,
    licence: 'MIT',
    entries: paths(
      '/pages/*.html',
      `forms/general forms/validation tables/simple mailbox/mailbox mailbox/read-mail UI/general UI/navbar UI/buttons
       widgets examples/e-commerce examples/project-edit examples/profile examples/faq examples/register`,
    ),
  },
  {
    name: 'tabler',
    kind: 'dashboard',
    spec: '@tabler/preview@1.2.0',
    licence: 'MIT',
    root: 'dist',
    entries: paths(
      '/*.html',
      `form-elements accordion datatables tables tabs settings faq job-listing lists offcanvas segmented-control
       sign-up tasks users emails search-results pricing`,
    ),
  },
  {
    name: 'gentelella-classic',
    kind: 'dashboard',
    spec: 'gentelella@1.4.0',
    licence: 'MIT',
    entries: paths(
      '/production/*.html',
      `form form_advanced form_validation form_wizards general_elements tables tables_dynamic inbox calendar
       e_commerce profile projects`,
    ),
  },
  {
    name: 'gentelella',
    kind: 'dashboard',
    spec: 'gentelella@4.2.0',
    licence: 'MIT',
    root: 'dist',
    entries: paths(
      '/production/*.html',
      `index inbox kanban chat calendar settings form form_advanced form_wizards tables_dynamic e_commerce orders
       file_manager faq contacts`,
    ),
  },
  {
    name: 'sb-admin',
    kind: 'dashboard',
    spec: 'startbootstrap-sb-admin-2@4.1.4',
    licence: 'MIT',
    entries: paths('/*.html', 'index tables cards register login forgot-password'),
  },
  {
    name: 'uikit',
    kind: 'gallery',
    spec: 'uikit@3.25.29',
    complete: addUikitLoader,
    licence: 'MIT',
    entries: paths(
      '/tests/*.html',
      'index accordion alert drop dropdown dropnav filter form modal nav navbar offcanvas switcher tab toggle slider',
    ),
  },
  {
    name: 'ckeditor',
    kind: 'editor',
    spec: 'ckeditor4@4.22.1',
    licence: 'GPL-2.0, LGPL-2.1 or MPL-1.1',
    entries: paths('/samples/*.html', 'index old/replacebyclass old/inlineall old/uilanguages'),
  },
  {
    name: 'jsoneditor',
    kind: 'editor',
    spec: 'jsoneditor@10.4.3',
    licence: 'Apache-2.0',
    entries: paths(
      '/examples/*.html',
      '03_switch_mode 06_custom_styling 07_json_schema_validation 10_templates 16_synchronize_editors',
    ),
  },
  {
    name: 'svgedit',
    kind: 'editor',
    spec: 'svgedit@7.4.2',
    licence: 'MIT and others',
    root: 'dist/editor',
    entries: ['/index.html?storagePrompt=false'],
  },
  {
    name: 'windows-98',
    kind: 'gallery',
    spec: '98.css@0.1.21',
    licence: 'MIT',
    root: 'dist',
    entries: paths('/#*', 'intro checkbox option-button text-box dropdown tree-view tabs table-view'),
  },
  {
    name: 'jquery-ui',
    kind: 'gallery',
    spec: 'jquery-ui@1.12.1',
    licence: 'MIT',
    entries: paths(
      '/demos/*.html',
      `accordion/default tabs/manipulation tabs/vertical dialog/modal-form datepicker/date-range datepicker/inline
       checkboxradio/product-selector controlgroup/default selectmenu/default spinner/default autocomplete/combobox`,
    ),
  },
];

export const npmSites: App[] = sites.map(npmSite);
