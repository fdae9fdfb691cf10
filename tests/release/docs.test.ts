// The examples import the package by name, so they are checked against dist/. `npm test` builds first.
import { execFile } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/screens.js';

const project = scratchFolder();
mkdirSync(join(project, 'node_modules'));
symlinkSync(resolve('.'), join(project, 'node_modules/viscritic'), 'junction');
for (const name of ['playwright-core', '@playwright']) {
  symlinkSync(resolve('node_modules', name), join(project, 'node_modules', name), 'junction');
}

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const examples = pages
  .filter((page) => page.endsWith('.md') && existsSync(page))
  .flatMap((page) => {
    const text = readFileSync(page, 'utf8');
    return [...text.matchAll(/^```[jt]s\r?\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
      name: `${page.replace('/', '-')}-line-${text.slice(0, index).split('\n').length}`,
      code,
    }));
  });

/** What an example may take as given by its reader, or by the example before it. */
const GIVEN = `export {}; declare global {
  type Page = import('playwright-core').Page;
  const page: Page, context: import('playwright-core').BrowserContext, renew: import('playwright-core').Locator;
  const loadCritic: typeof import('viscritic').loadCritic, critic: Awaited<ReturnType<typeof loadCritic>>;
  const watchPage: typeof import('viscritic/playwright').watchPage, watcher: ReturnType<typeof watchPage>;
  const action: import('viscritic').Action, candidates: string[], task: string, messages: object[];
  function perform(page?: Page, action?: import('viscritic').Action): Promise<void>;
  function openStagingCopy(): Promise<Page>;
  function reward(task: unknown, action: unknown): Promise<number>;
  const db: { loan(id: number): Promise<{ renewed: boolean }> };
}`;

function write(name, code) {
  writeFileSync(join(project, name), code);
  return join(project, name);
}

async function outputOf(name, code) {
  return (await promisify(execFile)(process.execPath, [write(`${name}.mjs`, code)], { cwd: project })).stdout;
}

test("every example has the package's types", () => {
  const files = examples.map(({ name, code }) => {
    // One program has one set of conditions, so an example for a page is given the entry that a bundler would choose.
    const isForPage = /\b(document|domCamera|shareTab|createOverlay)\b/.test(code);
    return write(`${name}.mts`, isForPage ? code.replaceAll("'viscritic'", "'viscritic/browser'") : code);
  });
  const options = { strict: true, module: ts.ModuleKind.NodeNext, types: ['node'] };
  const program = ts.createProgram([write('given.d.mts', GIVEN), ...files], options);
  const problems = program.getRootFileNames().flatMap((name) => {
    const file = program.getSourceFile(name);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
      ({ messageText }) => `${name.slice(project.length + 1)}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  });
  expect(files.length).toBeGreaterThan(5);
  expect(problems).toEqual([]);
});

test('the quick starts for Node run as they are written', async () => {
  const quickStarts = examples.filter(({ code }) => code.includes("'viscritic'") && code.includes("'before.png'"));
  // Equal pictures, so that an example which prints only failures has something to say.
  for (const name of ['before.png', 'after.png']) {
    copyFileSync('tests/release/formats/1/frames/before.png', join(project, name));
  }
  expect(quickStarts).not.toEqual([]);
  for (const { name, code } of quickStarts) {
    expect(await outputOf(name, code), name).toMatch(/no-op/);
  }
});

test.each(['README.md', 'docs-playwright.md'])("Playwright's quick start in %s runs as it is written", async (page) => {
  const { name, code } = examples.find(({ name }) => name.startsWith(page));
  const script = `
    import { launchChromium } from './node_modules/viscritic/dist/src/node/launch-chromium.js';
    const browser = await launchChromium();
    const page = await browser.newPage({ viewport: { width: 320, height: 200 } });
    await page.setContent('<button style="all: unset">Renew</button>');
    ${code}
    await browser.close();`;
  expect(await outputOf(name, script)).toMatch(/^no-op/);
});
