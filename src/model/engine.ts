import { keepSighting } from '../core/appearance/verdict.js';
import { asCriticError, CriticError } from '../core/errors.js';
import { observe } from '../core/features/observation.js';
import { compareFrames } from '../core/features/scene.js';
import type { LiveStep } from '../core/live/signals.js';
import type { Action, Backend, Frame, LoadProgress, PageControls, Verdict } from '../core/types.js';
import { verdictOf } from '../core/verdict/verdict.js';
import { emptyLike, waitVerdictOf } from '../core/verdict/wait.js';
import { createAppearance } from './appearance/stage.js';
import { feedsOf } from './feeds.js';
import { readFolder, type Folder, type ReadFile } from './folder.js';
import { languageOf, lazily, type OpenGraph } from './graphs.js';
import { alignerFor, builderFor, judgesWaits, readerOf, towerFeedsFor } from './inputs.js';
import { createJudge } from './judge.js';
import { rolesOf } from './manifest.js';
import { openNetwork, type Runtime } from './network.js';
import type { Checkpoint } from './siglip/folder.js';
import { reusing } from './siglip/reuse.js';
import { towerFailure, type Towers } from './siglip/towers.js';

export type { Runtime };

export interface EngineOptions {
  runtime: Runtime;
  backend: Backend;
  read: ReadFile;
  /** Reads the shipped folder. Called only for a model that extends it, or that has no judge for a live step. */
  readShipped?: ReadFile;
  /** Called only for a model that reads SigLIP's features. */
  openTowers?(checkpoint: Checkpoint, onBytes: (loaded: number, total: number) => void): Promise<Towers>;
  threshold: number;
  onProgress?: (progress: LoadProgress) => void;
}

export interface DecodedStep {
  before: Frame;
  after: Frame;
  action: Action;
  task?: string;
  controls?: PageControls;
}

/** Calls must not overlap: the runtime hangs on concurrent runs. */
export interface Engine {
  judge(step: DecodedStep): Promise<Verdict>;
  weigh(step: LiveStep): Promise<Verdict>;
  close(): Promise<void>;
}

/** The whole path from decoded frames to a verdict, on any platform. */
export async function createEngine(options: EngineOptions): Promise<Engine> {
  const { runtime, backend, threshold, onProgress } = options;
  const unreadable = (error: unknown): never => {
    throw asCriticError(error, 'bad-model', 'Cannot read the model');
  };
  const folder = await readFolder(options.read, {
    readShipped: options.readShipped,
    onBytes: (loaded, total) => onProgress?.({ stage: 'download', loaded, total }),
  }).catch(unreadable);
  const { manifest, files, total: graphBytes } = folder;
  const roles = rolesOf(manifest);
  let total = graphBytes;
  const opened: { close(): Promise<void> }[] = [];
  async function close(): Promise<void> {
    for (const part of opened.splice(0)) await part.close();
  }
  async function keep<Part extends (typeof opened)[number]>(opening: Promise<Part>): Promise<Part> {
    const part = await opening.catch((error: unknown) => close().then(() => Promise.reject(error)));
    opened.push(part);
    return part;
  }

  let towers: Towers | undefined;
  if (manifest.siglip) {
    if (!options.openTowers) throw new CriticError('bad-model', "This model needs SigLIP's towers.");
    const opening = options.openTowers(manifest.siglip, (loaded, towerBytes) => {
      total = graphBytes + towerBytes;
      onProgress?.({ stage: 'download', loaded: graphBytes + loaded, total });
    });
    towers = reusing(await keep(opening.catch(towerFailure('bad-model', 'load'))));
  }
  onProgress?.({ stage: 'compile', loaded: total, total });
  const reader = await readerOf(folder, (graph) => keep(openNetwork(runtime, backend, graph)));
  const pixels = await keep(openNetwork(runtime, backend, files.get(roles.pixels.graph)!));

  // A borrowed graph that fails to open leaves the others open.
  const openLater: OpenGraph = async (graph) => {
    const network = await openNetwork(runtime, backend, graph);
    opened.push(network);
    return network;
  };
  const language = languageOf(folder, openLater);
  // Compiled now, or the first verdict would spend its time limit on that.
  if (roles.text) await language.encode([]).catch((error: unknown) => close().then(() => Promise.reject(error)));
  onProgress?.({ stage: 'ready', loaded: total, total });
  const buildInput = builderFor(manifest)(language);
  const checkAppearance = createAppearance({ folder, open: openLater, encode: language.encode, towers, threshold });
  const liveJudge = lazily(async () => {
    const home = roles.judge ? folder : await borrowJudge(options).catch(unreadable);
    return createJudge({
      network: await openLater(home.files.get(rolesOf(home.manifest).judge!.graph)!),
      encode: (home === folder ? language : languageOf(home, openLater)).encode,
      calibration: home.manifest.liveCalibration!,
      threshold,
    });
  });

  async function judgeFrames({ before, after, action, task, controls }: DecodedStep): Promise<Verdict> {
    const scene = compareFrames(before, after, action, alignerFor(manifest));
    const input = await buildInput(await observe(scene, reader), { action, task }, reader);
    const features = towers && (await towerFeedsFor(manifest)?.(towers, { scene, views: input.views, action, task }));
    const { answer } = await pixels.run({ ...feedsOf(input), ...features });
    if (!answer.every(Number.isFinite))
      throw new CriticError('critic-failed', 'The model gave an answer that is not a number.');
    const verdict = verdictOf({ scene, input, action, before, after, answer }, manifest.calibration, threshold);
    return checkAppearance({ scene, lines: input.lines, action, before, controls }, verdict);
  }

  return {
    async judge(step) {
      const seen = await judgeFrames(step);
      if (step.action.type !== 'wait' || !judgesWaits(manifest)) return seen;
      const { after } = step;
      const arrival =
        seen.regions.length === 0
          ? await judgeFrames({ before: emptyLike(after), after, action: { type: 'navigate' } })
          : undefined;
      return waitVerdictOf(seen, arrival, manifest.calibration, threshold);
    },
    weigh: async (step) => keepSighting(await (await liveJudge())(step), step.pixels, threshold),
    close,
  };
}

async function borrowJudge({ readShipped }: EngineOptions): Promise<Folder> {
  const shipped = readShipped && (await readFolder(readShipped, { roles: ['text', 'judge'] }));
  if (shipped && rolesOf(shipped.manifest).judge) return shipped;
  throw new CriticError('bad-model', 'This model has no judge for live steps, and there is no shipped one to borrow.');
}
