import { wordsAsked } from '../core/appearance/question.js';
import { keepSighting } from '../core/appearance/verdict.js';
import { asCriticError, CriticError } from '../core/errors.js';
import { observe } from '../core/features/observation.js';
import { compareFrames } from '../core/features/scene.js';
import type { LiveStep } from '../core/live/signals.js';
import type { Encode } from '../core/text/meaning.js';
import type { Action, Backend, Frame, LoadProgress, PageControls, Verdict } from '../core/types.js';
import { verdictOf } from '../core/verdict/verdict.js';
import { emptyLike, waitVerdictOf } from '../core/verdict/wait.js';
import { createAppearance } from './appearance/stage.js';
import type { Encoders } from './encoders/encoders.js';
import { readFolder, type Folder, type ReadFile } from './folder.js';
import { encoderOf, lazily, type OpenGraph } from './graphs.js';
import { alignerFor, builderFor, judgesWaits, openReader, towerFeedsFor } from './inputs.js';
import { createJudge } from './judge.js';
import { rolesOf } from './manifest.js';
import { checkAnswer, openNetwork, type Runtime } from './network.js';
import { openProcessor, openQuicker } from './processor.js';
import type { Checkpoint } from './siglip/folder.js';
import { reusing } from './siglip/reuse.js';
import { towerFailure, type Towers } from './siglip/towers.js';

export type { Runtime };

export interface EngineOptions {
  runtime: Runtime;
  /** With 'auto' the runtime must have both. */
  backend: Backend | 'auto';
  encoders?: Encoders;
  read: ReadFile;
  /** Reads the shipped folder. Called only for a model that extends it, or that has no judge for a live step. */
  readShipped?: ReadFile;
  /** Called only for a model that reads SigLIP's features. */
  openTowers?(checkpoint: Checkpoint, onBytes: (loaded: number, total: number) => void): Promise<Towers>;
  threshold: number;
  onProgress?: (progress: LoadProgress) => void;
  /** For the benchmark. A verdict goes to and fro between preparing and inferring. */
  onStageEnd?(stage: 'compare' | 'prepare' | 'infer'): void;
}

export interface DecodedStep {
  before: Frame;
  after: Frame;
  action: Action;
  task?: string;
  controls?: PageControls;
}

/** Calls may overlap, unless the model has SigLIP's towers. */
export interface Engine {
  backend: Backend;
  judge(step: DecodedStep): Promise<Verdict>;
  weigh(step: LiveStep): Promise<Verdict>;
  close(): Promise<void>;
}

/** The whole path from decoded frames to a verdict, on any platform. */
export async function createEngine(options: EngineOptions): Promise<Engine> {
  const { runtime, threshold, onProgress, onStageEnd } = options;
  const unreadable = (error: unknown): never => {
    throw asCriticError(error, 'bad-model', 'Cannot read the model');
  };
  const folder = await readFolder(options.read, {
    readShipped: options.readShipped,
    onBytes: (loaded, total) => onProgress?.({ stage: 'download', loaded, total }),
  }).catch(unreadable);
  const { manifest, total: graphBytes } = folder;
  let total = graphBytes;
  const opened: { close(): Promise<void> }[] = [];
  async function close(): Promise<void> {
    for (const part of opened.splice(0)) await part.close();
  }
  async function orClose<Part>(open: () => Part | Promise<Part>): Promise<Part> {
    try {
      return await open();
    } catch (error) {
      await close();
      throw error;
    }
  }
  async function keep<Part extends (typeof opened)[number]>(opening: Promise<Part>): Promise<Part> {
    const part = await orClose(() => opening);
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
  const open = (backend: Backend): ReturnType<typeof openProcessor> =>
    openProcessor(runtime, backend, folder, options.encoders);
  // SigLIP's towers are far too large for a CPU to win.
  const wanted = options.backend === 'auto' && towers ? 'webgpu' : options.backend;
  const processor = await keep(wanted === 'auto' ? openQuicker(open) : open(wanted));
  // One that fails to open leaves the others open.
  const openOnCpu: OpenGraph = async (graph) => {
    const network = await openNetwork(runtime, 'wasm', graph);
    opened.push(network);
    return network;
  };
  const inferring =
    <Given extends unknown[], Answer>(infer: (...given: Given) => Promise<Answer>) =>
    (...given: Given): Promise<Answer> => {
      onStageEnd?.('prepare');
      return infer(...given).finally(() => onStageEnd?.('infer'));
    };
  const { findLines, read } = await orClose(() => openReader(folder, openOnCpu, options.encoders));
  const reader = { findLines, read: inferring(read) };
  const encode = inferring(await orClose(() => encoderOf(folder, processor.text)));
  const liveJudge = lazily(async () => {
    const home = rolesOf(manifest).judge ? folder : await borrowJudge(options).catch(unreadable);
    return createJudge({
      network: await openOnCpu(home.files.get(rolesOf(home.manifest).judge!.graph)!),
      encode: home === folder ? encode : encoderOf(home),
      calibration: home.manifest.liveCalibration!,
      threshold,
    });
  });
  // The runtime starts with its first graph, which no verdict should wait for.
  if (rolesOf(manifest).judge) await orClose(liveJudge);
  onProgress?.({ stage: 'ready', loaded: total, total });

  /** On a GPU more tokens cost nothing and a second pass much, so the first takes along what the icons may ask. */
  const encoderFor = (action: Action): Encode =>
    processor.backend === 'wasm' ? encode : async (texts) => (await encode([wordsAsked(action), ...texts])).slice(1);
  const checkAppearance = createAppearance({ folder, open: openOnCpu, encode, towers, threshold });
  async function judgeFrames({ before, after, action, task, controls }: DecodedStep): Promise<Verdict> {
    const scene = compareFrames(before, after, action, alignerFor(manifest));
    onStageEnd?.('compare');
    const input = await builderFor(manifest)(encoderFor(action))(
      await observe(scene, reader),
      { action, task },
      reader,
    );
    const features = towers && (await towerFeedsFor(manifest)?.(towers, { scene, views: input.views, action, task }));
    const answer = checkAnswer(await inferring(processor.pixels)(input, features));
    const verdict = verdictOf({ scene, input, action, before, after, answer }, manifest.calibration, threshold);
    return checkAppearance({ scene, lines: input.lines, action, before, controls }, verdict);
  }

  return {
    backend: processor.backend,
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
