import {
  CriticError,
  loadCritic,
  type Critic,
  type LoadOptions,
  type LoadProgress,
  type Picture,
} from '../browser/index.js';
import { messageOf } from '../core/errors.js';
import { find } from './dom.js';
import { showStatus } from './verdict-card.js';

type Model = 'small' | 'siglip';

const THRESHOLD = 0.5;
const MODELS: Record<Model, { name: string; options: LoadOptions }> = {
  small: { name: 'The small model', options: {} },
  // Without a GPU, SigLIP takes seconds a verdict, and far more on a phone.
  siglip: { name: 'SigLIP', options: { model: 'siglip', timeoutMs: 180_000 } },
};
const BACKEND_NAMES = { webgpu: 'WebGPU', wasm: 'WebAssembly' };
const HOW_TO_GET_SIGLIP =
  'In a clone, run "npm run viscritic -- pull siglip". For a built site, add "--out demo-dist/siglip".';

const buttonOf = (model: Model): HTMLElement => find(`#models [value=${model}]`);

function showProgress(name: string, { stage, loaded, total }: LoadProgress): void {
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const isCounted = stage === 'download' && total > 0;
  const bar = find<HTMLProgressElement>('#loading progress');
  if (isCounted) bar.value = loaded / total;
  else bar.removeAttribute('value');
  const words = isCounted ? `${megabytes(loaded)} of ${megabytes(total)} MB` : 'starting the runtime';
  find('#loading span').textContent = `${name}: ${words}`;
  find('#loading').hidden = false;
}

function explain(model: Model, error: unknown): string {
  const isMissing = model === 'siglip' && error instanceof CriticError && error.code === 'bad-model';
  return `${MODELS[model].name} did not load: ${messageOf(error).split('\n')[0]}${isMissing ? ` ${HOW_TO_GET_SIGLIP}` : ''}`;
}

/** Loads the chosen model. Until it works, the one that did stays selected and goes on judging. */
export class ModelSwitch {
  /** Resolves when a model first works, which may take several tries. */
  readonly ready: Promise<void>;
  /** Judges with whichever model is selected. */
  readonly critic: Critic<Picture>;
  private readonly loaded = new Map<Model, Critic<Picture>>();
  private selected: Critic<Picture> | undefined;
  private attempt = { stop: new AbortController(), done: Promise.resolve() };
  private becomeReady = (): void => {};

  constructor() {
    this.ready = new Promise((resolve) => (this.becomeReady = resolve));
    const backendOf = (): Critic['backend'] => this.selected?.backend ?? 'wasm';
    this.critic = {
      threshold: THRESHOLD,
      get backend() {
        return backendOf();
      },
      score: async (step, options) => (this.selected ?? (await this.awaited())).score(step, options),
      weigh: async (step, options) => (this.selected ?? (await this.awaited())).weigh!(step, options),
      close: async () => void (await Promise.all([...this.loaded.values()].map((critic) => critic.close()))),
    };
    for (const model of Object.keys(MODELS) as Model[])
      buttonOf(model).addEventListener('click', () => this.choose(model));
    this.choose(new URLSearchParams(location.search).get('model') === 'siglip' ? 'siglip' : 'small');
  }

  private async awaited(): Promise<Critic<Picture>> {
    for (let seen; seen !== this.attempt && !this.selected;) await (seen = this.attempt).done;
    if (!this.selected) throw new CriticError('bad-model', 'No model has loaded. Choose one at the top of the page.');
    return this.selected;
  }

  private choose(model: Model): void {
    if (buttonOf(model).ariaBusy) return;
    this.attempt.stop.abort();
    find('#model-trouble').textContent = '';
    const stop = new AbortController();
    this.attempt = { stop, done: this.load(model, stop.signal) };
  }

  private showLoading(model: Model | undefined): void {
    for (const each of Object.keys(MODELS) as Model[]) buttonOf(each).ariaBusy = each === model ? 'true' : null;
    find('#loading').hidden = !model;
    if (model) showProgress(MODELS[model].name, { stage: 'download', loaded: 0, total: 0 });
  }

  private async load(model: Model, signal: AbortSignal): Promise<void> {
    const { name, options } = MODELS[model];
    const onProgress = (progress: LoadProgress): void => showProgress(name, progress);
    this.showLoading(model);
    if (!this.selected) this.showNoModel('Loading', 'The model is on its way to this tab.');
    try {
      const critic =
        this.loaded.get(model) ?? (await loadCritic({ ...options, threshold: THRESHOLD, signal, onProgress }));
      this.loaded.set(model, critic);
      if (signal.aborted) return;
      this.select(model, critic);
    } catch (error) {
      if (signal.aborted) return;
      find('#model-trouble').textContent = explain(model, error);
      if (!this.selected && model !== 'small') return this.load('small', signal);
      if (!this.selected) this.showNoModel('No model', 'Press Small, at the top of the page, to try again.');
    }
    this.showLoading(undefined);
  }

  private showNoModel(headline: string, detail: string): void {
    find('#backend').textContent = headline;
    showStatus(headline, detail);
  }

  private select(model: Model, critic: Critic<Picture>): void {
    if (!this.selected) showStatus('Ready', 'Waiting for the first action.');
    this.selected = critic;
    for (const each of Object.keys(MODELS) as Model[]) buttonOf(each).ariaPressed = String(each === model);
    find('#backend').dataset.backend = critic.backend;
    find('#backend').textContent = `Live on ${BACKEND_NAMES[critic.backend]}`;
    // So that a choice can be shared, and survives a reload.
    const address = new URL(location.href);
    if (model === 'small') address.searchParams.delete('model');
    else address.searchParams.set('model', model);
    history.replaceState(null, '', address);
    this.becomeReady();
  }
}
