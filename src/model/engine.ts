import { asCriticError, CriticError } from '../core/errors.js';
import { buildModelInput } from '../core/features/model-input.js';
import { compareFrames } from '../core/features/scene.js';
import type { Action, Backend, Frame, LoadProgress, Verdict } from '../core/types.js';
import { verdictOf } from '../core/verdict/verdict.js';
import { feedsOf } from './feeds.js';
import { checkGraph, GRAPH_FILES, parseManifest, type GraphFile, type Manifest } from './manifest.js';
import { openNetwork, type Runtime } from './network.js';
import { readWith } from './reader.js';

export type { Runtime };
export type ModelFile = 'manifest.json' | GraphFile;

export interface EngineOptions {
  runtime: Runtime;
  backend: Backend;
  /** Reads one file of the model folder, telling how many of its bytes have arrived. */
  read(file: ModelFile, onBytes: (loaded: number) => void): Promise<Uint8Array>;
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
  const { manifest, graphs, total } = await download(options).catch((error: unknown) => {
    throw asCriticError(error, 'bad-model', 'Cannot read the model');
  });
  onProgress?.({ stage: 'compile', loaded: total, total });
  const reader = await openNetwork(runtime, backend, graphs[0]);
  const critic = await openNetwork(runtime, backend, graphs[1]).catch(async (error: unknown) => {
    await reader.close();
    throw error;
  });
  onProgress?.({ stage: 'ready', loaded: total, total });

  return {
    async judge({ before, after, action, task }) {
      const scene = compareFrames(before, after, action);
      const input = await buildModelInput(scene, action, task, readWith(reader));
      const { answer } = await critic.run(feedsOf(input));
      if (!answer.every(Number.isFinite))
        throw new CriticError('critic-failed', 'The model gave an answer that is not a number.');
      return verdictOf({ scene, views: input.views, action, after, answer }, manifest.calibration, threshold);
    },
    async close() {
      await reader.close();
      await critic.close();
    },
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
