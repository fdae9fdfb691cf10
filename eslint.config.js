import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders that each folder of src/ may import. All of it points inward, to core. */
const MAY_IMPORT = {
  core: [],
  legacy: ['core'],
  model: ['core'],
  runs: ['core'],
  witness: ['core'],
  browser: ['core', 'model', 'runs', 'witness', 'workers'],
  node: ['core', 'model', 'runs', 'browser'],
  agents: ['core', 'model', 'witness', 'node', 'browser'],
  cli: ['core', 'model', 'runs', 'node', 'agents'],
  demo: ['core', 'model', 'runs', 'browser'],
};
const FOLDERS = [...Object.keys(MAY_IMPORT), 'workers', 'lab', 'tests'];

const NO_NODE = { regex: '^node:|^sharp$', message: 'This folder also runs in a browser.' };
const NO_PACKAGES = { regex: '^[^.]', message: 'The core imports no package and no Node API.' };
const EXTRA_BANS = {
  core: [NO_PACKAGES],
  legacy: [NO_PACKAGES],
  model: [NO_NODE],
  runs: [NO_NODE],
  witness: [NO_NODE],
  browser: [NO_NODE],
  demo: [NO_NODE],
};

function importsOnly(files, allowed, extraBans = []) {
  const outward = {
    regex: `^(\\.\\./)+(src/)?(${FOLDERS.filter((folder) => !allowed.includes(folder)).join('|')})/`,
    message: `Imports point inward. From here, import only: ${allowed.join(', ')}.`,
  };
  return { files, rules: { 'no-restricted-imports': ['error', { patterns: [outward, ...extraBans] }] } };
}

/** Timers, URLs, text coding and abort signals are in every runtime; the rest belongs to one platform. */
const PLATFORM_GLOBALS = Object.keys({ ...globals.browser, ...globals.node }).filter(
  (name) => !(name in globals['shared-node-browser']) || ['fetch', 'navigator'].includes(name),
);

export default defineConfig(
  globalIgnores(['dist', 'demo-dist', '.cache', 'python', 'training', '**/*.generated.ts']),
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.ts', 'workers/**/*.ts'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  Object.entries(MAY_IMPORT).map(([folder, allowed]) =>
    importsOnly([`src/${folder}/**`], [folder, ...allowed], EXTRA_BANS[folder]),
  ),
  // The one way into the code that only released model folders need.
  importsOnly(['src/model/inputs.ts'], ['model', 'core', 'legacy'], [NO_NODE]),
  importsOnly(['workers/**'], ['workers', 'core', 'model', 'browser'], [NO_NODE]),
  importsOnly(['tests/core/**'], ['core']),
  { files: ['src/core/**'], rules: { 'no-restricted-globals': ['error', ...PLATFORM_GLOBALS] } },
);
