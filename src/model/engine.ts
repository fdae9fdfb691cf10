import { asCriticError, CriticError } from '../core/errors.js';
import { buildModelInput } from '../core/features/model-input.js';
import { compareFrames } from '../core/features/scene.js';
import type { Action, Backend, Frame, LoadProgress, Verdict } from '../core/types.js';
import { verdictOf } from '../core/verdict/verdict.js';
import { feedsOf } from './feeds.js';
import { checkGraph, GRAPH_FILES, parseManifest, type GraphFile, type Manifest } from './manifest.js';
import { openNetwork, type Runtime } from './network.js';
import { readWith } from './reader.js';
import { towerFeeds } from './siglip/feeds.js';
import type { Checkpoint } from './siglip/folder.js';
import { reusing } from './siglip/reuse.js';
import type { Towers } from './siglip/towers.js';

export type { Runtime };
export type ModelFile = 'manifest.json' | GraphFile;

export interface EngineOptions {
  runtime: Runtime;
  backend: Backend;
  /** Reads one file of the model folder, telling how many of its bytes have arrived. */
  read(file: ModelFile, onBytes: (loaded: number) => void): Promise<Uint8Array>;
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
}

export interface Engine {
  /** Calls must not overlap: the runtime hangs on concurrent runs. */
  judge(step: DecodedStep): Promise<Verdict>;
  close(): Promise<void>;
}

/** The whole path from decoded frames to a verdict, on any platform. */
export async function createEngine(options: EngineOptions): Promise<Engine> {
  const { runtime, backend, threshold, onProgress } = options;
  const unreadable = (error: unknown): never => {
    throw asCriticError(error, 'bad-model', 'Cannot read the model');
  };
  const { manifest, graphs, total: graphBytes } = await download(options).catch(unreadable);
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
    towers = reusing(await keep(opening.catch(unreadable)));
  }
  onProgress?.({ stage: 'compile', loaded: total, total });
  const reader = await keep(openNetwork(runtime, backend, graphs[0]));
  const critic = await keep(openNetwork(runtime, backend, graphs[1]));
  onProgress?.({ stage: 'ready', loaded: total, total });

  return {
    async judge({ before, after, action, task }) {
      const scene = compareFrames(before, after, action);
      const input = await buildModelInput(scene, action, task, readWith(reader));
      const features = towers && (await towerFeeds(towers, { scene, views: input.views, action, task }));
      const { answer } = await critic.run({ ...feedsOf(input), ...features });
      if (!answer.every(Number.isFinite))
        throw new CriticError('critic-failed', 'The model gave an answer that is not a number.');
      return verdictOf({ scene, views: input.views, action, before, after, answer }, manifest.calibration, threshold);
    },
    close,
  };
}

async function download(options: EngineOptions): Promise<{ manifest: Manifest; graphs: Uint8Array[]; total: number }> {
  const manifest = parseManifest(await options.read('manifest.json', () => undefined));
  const total = GRAPH_FILES.reduce((sum, name) => sum + manifest.files[name].bytes, 0);
  const graphs: Uint8Array[] = [];
  let done = 0;
  for (const name of GRAPH_FILES) {
    const graph = await options.read(name, (loaded) =>
      options.onProgress?.({ stage: 'download', loaded: Math.min(done + loaded, total), total }),
    );
    checkGraph(manifest, name, graph);
    graphs.push(graph);
    done += graph.length;
  }
  return { manifest, graphs, total };
}
