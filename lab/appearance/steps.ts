// Records right and wrong clicks on icons and pictures: npx tsx lab/appearance/steps.ts test|heads
import { mkdir, writeFile } from 'node:fs/promises';
import { launchBrowser, screenshot } from '../support/browser.js';
import { cachePath } from '../support/paths.js';
import { Random } from '../support/random.js';
import { pageOf, VIEWPORT } from './page.js';
import { drawingsOf, objectNames, SETS, type Drawing } from './sets.js';
import { ICON_FAMILIES, ICON_PHRASE, LOOSE_PHRASE, PICTURE_PHRASE, PLACE, spoken } from './wordings.js';

const split = process.argv[2] === 'test' ? 'test' : 'heads';
const PAGES = { test: { icons: 30, pictures: 16 }, heads: { icons: 72, pictures: 24 } }[split];
const CLICKS = 3;
const random = new Random(split);
const folder = cachePath(`icons/${split}`);
const objects = objectNames();

const familyOf = ({ name }: Drawing) => ICON_FAMILIES.find(({ names }) => names.includes(name));

/** Of one set and style. Two toolbars in three hold everyday icons, and the third any that have a short name. */
function choose(all: Drawing[], kind: 'icons' | 'pictures', isEveryday: boolean): Drawing[] {
  const named = all.filter((drawing) =>
    kind === 'pictures'
      ? objects.has(drawing.name)
      : isEveryday
        ? familyOf(drawing)
        : /^[a-z]+(-[a-z]+)?$/.test(drawing.name),
  );
  const { style } = random.pick(named);
  const alike = named.filter((drawing) => drawing.style === style);
  const chosen = new Map<unknown, Drawing>();
  for (const count = random.int(5, 8); chosen.size < count;) {
    const drawing = random.pick(alike.length > 20 ? alike : named);
    chosen.set(familyOf(drawing) ?? drawing.name, drawing);
  }
  return [...chosen.values()];
}

/** The test set calls a drawing by the name that its makers gave it. */
function phraseFor(drawing: Drawing, kind: 'icons' | 'pictures'): string {
  const family = split === 'heads' && kind === 'icons' && random.chance(0.5) && familyOf(drawing);
  const words = family ? random.pick(family.words) : spoken(drawing.name);
  return random.expand(kind === 'icons' ? ICON_PHRASE + PLACE : PICTURE_PHRASE).replace('%', words);
}

await mkdir(folder, { recursive: true });
const browser = await launchBrowser();
const page = await browser.newPage({ viewport: VIEWPORT });
const session = await page.context().newCDPSession(page);
const shoot = async (name: string): Promise<string> =>
  writeFile(`${folder}/${name}`, await screenshot(session)).then(() => name);
const steps: object[] = [];
const loose = Array.from({ length: 70 }, () => random.expand(LOOSE_PHRASE));
const earlier: string[] = [];
for (const kind of ['icons', 'pictures'] as const) {
  const sets = SETS[split][kind].split(' ').map(drawingsOf);
  for (let number = 0; number < PAGES[kind]; number++) {
    const episode = `${kind}-${number}`;
    const isEveryday = Math.floor(number / sets.length) % 3 < 2;
    const drawings = choose(sets[number % sets.length], kind, isEveryday);
    const phrases = drawings.map((drawing) => phraseFor(drawing, kind));
    await page.setContent(pageOf(random, drawings, kind));
    const before = await shoot(`${episode}.png`);
    const clicked = [...drawings.keys()].sort(() => random.between(-1, 1)).slice(0, CLICKS);
    for (const [turn, index] of clicked.entries()) {
      const { x, y, width, height } = await page.evaluate((i) => {
        const button = document.querySelectorAll('button')[i];
        button.click();
        return button.getBoundingClientRect().toJSON() as DOMRect;
      }, index);
      const after = await shoot(`${episode}-${turn}.png`);
      const point = {
        x: Math.round(x + width * random.between(0.35, 0.65)),
        y: Math.round(y + height * random.between(0.35, 0.65)),
      };
      const box = random.chance(0.25) ? [x, y, width, height] : undefined;
      const add = (target: string, label: string, tag: string): number =>
        steps.push({
          id: `${episode}/${turn}/${tag}`,
          episode,
          before,
          after,
          action: { type: 'click', ...point, box, target },
          label,
          tags: [kind, drawings[0].set, tag, ...(kind === 'icons' ? [isEveryday ? 'everyday' : 'any'] : [])],
        });
      // Each frame and each phrase comes once right and once wrong, so neither alone tells the label.
      add(phrases[index], 'success', 'right');
      add(phrases[clicked[(turn + 1) % CLICKS]], 'wrong-target', 'wrong');
      if (split === 'test') continue;
      add(phrases[clicked[(turn + 2) % CLICKS]], 'wrong-target', 'also-wrong');
      // An app may call a control anything. A poor fit is a miss only beside a good one.
      const isNickname = kind === 'icons' && earlier.length > 0 && random.chance(0.3);
      const words = random.pick(isNickname ? earlier : loose);
      const isOnPage = drawings.some((drawing) =>
        [spoken(drawing.name), ...(familyOf(drawing)?.words ?? [])].some((word) => words.includes(word)),
      );
      if (!isOnPage) add(words, 'success', isNickname ? 'nickname' : 'loose');
    }
    earlier.push(...clicked.map((index) => phrases[index]));
  }
}
await browser.close();
await writeFile(`${folder}/steps.jsonl`, steps.map((step) => `${JSON.stringify(step)}\n`).join(''));
console.log(`${steps.length} steps in ${folder}/steps.jsonl`);
