// The stage after the pixels graph: does the control that was hit look like what the action names?
import type { Comparison } from '../../core/appearance/columns.js';
import { questionOf, type SeenStep } from '../../core/appearance/question.js';
import { CLEAR_FIT, withSighting, type Sighting } from '../../core/appearance/verdict.js';
import { scaleRect } from '../../core/pixels/rect.js';
import { dot, type Encode } from '../../core/text/meaning.js';
import type { Verdict } from '../../core/types.js';
import { sigmoid } from '../../core/verdict/calibration.js';
import type { Folder } from '../folder.js';
import { lazily, type OpenGraph } from '../graphs.js';
import { rolesOf } from '../manifest.js';
import type { Network } from '../network.js';
import type { Towers } from '../siglip/towers.js';
import { askHead } from './head.js';
import { compareIcons } from './icons.js';
import { comparePictures, ROUNDS } from './pictures.js';

const TWINS = 0.97;
const CLEAR_MISS = 0.9;

export type Look = (step: SeenStep, verdict: Verdict) => Promise<Verdict>;

export interface AppearanceParts {
  folder: Folder;
  open: OpenGraph;
  encode: Encode;
  towers?: Towers;
  threshold: number;
}

interface Answered {
  comparison: Comparison;
  logit: number;
}

/** The cascade: each round shows SigLIP more, until the answer is clear. */
async function askTowers(towers: Towers, head: Network, step: SeenStep, icons: Answered): Promise<Answered> {
  let answered = icons;
  for (const count of ROUNDS) {
    const comparison = await comparePictures(
      towers,
      step.scene,
      { ...icons.comparison, iconsMiss: icons.logit },
      count,
    );
    answered = { comparison, logit: await askHead(head, comparison) };
    const miss = sigmoid(answered.logit);
    if (miss <= CLEAR_FIT || (count > 0 && (miss >= CLEAR_MISS || count >= comparison.question.rivals.length))) break;
  }
  return answered;
}

function sightingOf(
  eye: Sighting['eye'],
  { comparison, logit }: Answered,
  icons: Comparison,
  step: SeenStep,
): Sighting {
  const { question, words, figures } = comparison;
  const fits = figures.map((figure) => dot(figure, words));
  const better = question.rivals[fits.indexOf(Math.max(...fits)) - 1];
  const [hit, ...rivals] = icons.figures;
  return {
    eye,
    words: question.words,
    miss: sigmoid(logit),
    better: better && scaleRect(better, step.before.width / step.scene.before.width),
    hasTwin: rivals.some((rival) => dot(rival, hit) > TWINS),
  };
}

/** A folder without the role `icons` keeps its pixels graph's verdicts. */
export function createAppearance({ folder, open, encode, towers, threshold }: AppearanceParts): Look {
  const { icons, pictures } = rolesOf(folder.manifest);
  if (!icons) return async (_, verdict) => verdict;
  const [network, iconsHead, picturesHead] = [icons.graph, icons.head, pictures?.head].map((file) =>
    lazily(() => open(folder.files.get(file!)!)),
  );

  return async (step, verdict) => {
    // Where nothing happened, or the page failed, it does not matter what was hit.
    const question = (verdict.ok || verdict.outcome === 'wrong-target') && questionOf(step);
    const comparison =
      question && (await compareIcons({ network: await network(), encode }, step.scene.before, question));
    if (!comparison) return verdict;
    const first = { comparison, logit: await askHead(await iconsHead(), comparison) };
    const second = towers && pictures && (await askTowers(towers, await picturesHead(), step, first));
    return withSighting(verdict, sightingOf(second ? 'siglip' : 'icons', second ?? first, comparison, step), threshold);
  };
}
