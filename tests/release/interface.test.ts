// What users may rely on. Adding to it is free; renaming or removing anything needs a new major version.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import ts from 'typescript';
import { expect, test, vi } from 'vitest';

const { exports, bin } = JSON.parse(readFileSync('package.json', 'utf8'));
const words = (text) => text.split(/\s+/).filter(Boolean).sort();

/** The names in an entry's source, by whether they exist at run time. */
function exportsOf(built) {
  const path = built.replace('./dist/', '').replace(/\.js$/, '.ts');
  const { statements } = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
  const [values, types] = [[], []];
  for (const statement of statements) {
    if (ts.isExportDeclaration(statement)) {
      for (const { name, isTypeOnly } of statement.exportClause.elements) {
        (statement.isTypeOnly || isTypeOnly ? types : values).push(name.text);
      }
    } else if (statement.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)) {
      values.push(...(statement.declarationList?.declarations ?? [statement]).map(({ name }) => name.text));
    }
  }
  return { values: values.sort(), types: types.sort() };
}

const EVERYWHERE = `Action ActionType Attention Backend Changes Critic CriticErrorCode Evidence Frame LoadOptions
  LoadProgress Outcome Picture Region Step Verdict`;
const ENTRIES = {
  './node': ['CriticError loadCritic', EVERYWHERE],
  './browser': [
    'CriticError createOverlay domCamera loadCritic shareTab watch',
    `${EVERYWHERE} Camera Expectation Finding Overlay StepResult Validator Watcher WatchOptions`,
  ],
  './playwright': [
    'rehearse watchPage',
    'Expectation Finding PageAction PageOptions PageWatcher Rehearsal StepResult Validator',
  ],
  './cdp': ['watchBrowser', 'BrowserAction BrowserOptions BrowserWatcher Expectation Finding StepResult Validator'],
  './playwright-test': ['expect', ''],
  './agents': [
    'bestOfN fromComputerUse watchPageAgent withRecovery',
    'ComputerUseCall Predictor Ranked Recovered RecoveryOptions',
  ],
};

test('the entries, of which the main one is that of the platform', () => {
  expect(Object.keys(exports).sort()).toEqual(['.', './package.json', ...Object.keys(ENTRIES)].sort());
  const [browser, node] = [exports['./browser'], exports['./node']];
  expect(Object.entries(exports['.'])).toEqual(Object.entries({ browser, node, default: browser }));
  expect(Object.keys(bin)).toEqual(['viscritic']);
});

test.each(Object.entries(ENTRIES))('the exports of %s', (entry, [values, types]) => {
  expect(exportsOf(exports[entry].default)).toEqual({ values: words(values), types: words(types) });
});

test('the commands and their flags', async () => {
  const parse = vi.spyOn(Command.prototype, 'parseAsync').mockReturnThis();
  await import('../../src/cli/main.js');
  const found = parse.mock.contexts[0].commands.map((command) => [
    `${command.name()} ${command.usage().replace('[options] ', '')}`,
    command.options.map(({ long, required }) => (required ? `${long}=` : long)).sort(),
  ]);
  const critic = '--model= --backend= --threshold= --threads=';
  expect(Object.fromEntries(found)).toEqual({
    'score <before|steps> [after]': words(`${critic} --action= --task= --json --heatmap=`),
    'eval <steps...>': words(`${critic} --json`),
    'calibrate <steps...>': words(`${critic} --out= --failure-rate= --json`),
    'report <run...>': words(`${critic} --out= --shard= --pixel-ratio= --rescore --json`),
    'import <run...>': words('--out= --pixel-ratio= --json'),
    'mcp [-- flags...]': words(`${critic} --record=`),
    'pull <model>': words('--out= --force --from='),
    'bench [steps]': words('--backend= --rounds= --json'),
  });
});

test('the Node that the package asks for is enough for all that it installs', () => {
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  const least = (range) => Math.min(...range.split('||').map((part) => rank(/(\d+)(?:\.(\d+))?/.exec(part) ?? [])));
  const rank = ([, major = 0, minor = 0]) => Number(major) * 1000 + Number(minor);
  const tooNew = Object.entries(packages).filter(
    ([, { dev, optional, engines }]) =>
      !dev && !optional && engines?.node && least(engines.node) > least(packages[''].engines.node),
  );
  expect(tooNew.map(([name]) => name)).toEqual([]);
});
