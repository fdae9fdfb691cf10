import { createHash } from 'node:crypto';
import type { Frame } from 'playwright-core';
import type { Touch } from '../../core/live/signals.js';
import type { Rect } from '../../core/types.js';
import { PROBE_MODULE, TAPS_MODULE } from '../../witness/probe.generated.js';
import type { Beginning, Probe, ProbeSettings } from '../../witness/probe/probe.js';
import { worldsOf, type Remote, type Worlds } from './worlds.js';

type Question = 'identify' | 'closedFrames' | 'proceed' | 'report' | 'texts';

/** Code that has run before starts and reads a page about a third sooner. Each version keeps its own. */
const KEPT_MODULE = `(globalThis.probe${createHash('sha256').update(PROBE_MODULE).digest('hex')} ??= ${PROBE_MODULE})`;

/** The probe of one document, with what has to be taken away again. */
interface Started {
  probe: Remote;
  remove(): Promise<void>;
}

async function removeAll(worlds: Worlds, remotes: (Remote | undefined)[]): Promise<void> {
  await Promise.allSettled(remotes.map((remote) => remote?.call('stop').finally(() => remote.release())));
  await worlds.close().catch(() => {});
}

/** The probe in one frame of a driven page. It follows the frame from one document to the next. */
export class RemoteProbe {
  /** A document was replaced after the action began. */
  hasLeftDocument = false;
  firstTouch: Touch | undefined;
  /** What was typed into secret fields, heard before a navigation could take it away. */
  readonly typedSecrets = new Set<string>();
  private started: Promise<Started> | undefined;
  private beginning: Beginning | undefined;
  private isStopped = false;

  constructor(
    private readonly frame: Frame,
    private readonly settings: ProbeSettings,
  ) {}

  ask<Name extends Question>(name: Name): Promise<ReturnType<Probe[Name]>> {
    return this.use((probe) => probe.call(name)) as Promise<ReturnType<Probe[Name]>>;
  }

  /** `located` is the box of the element that the action's locator names. */
  async begin(located?: Rect): Promise<Beginning> {
    const sent = await this.use((probe) => {
      // Asked first, so that they are waiting in the page before a click can navigate: input overtakes questions.
      probe.call('firstTouch').then(
        (touch) => (this.firstTouch = touch as Touch | undefined),
        () => {},
      );
      this.hearSecrets(probe).catch(() => {});
      return probe.call('begin', located);
    });
    return (this.beginning = sent as Beginning);
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await (await this.started)?.remove();
  }

  /** Starts the probe if the document has none. After a failure, the next question starts another. */
  private async use(question: (probe: Remote) => Promise<unknown>): Promise<unknown> {
    if (this.isStopped) throw new Error('the step has ended');
    const started = (this.started ??= this.start());
    try {
      return await question((await started).probe);
    } catch (error) {
      if (this.started === started) this.started = undefined;
      started.then(({ remove }) => remove()).catch(() => {});
      this.hasLeftDocument = this.beginning !== undefined;
      throw error;
    }
  }

  private async start(): Promise<Started> {
    const { settings, beginning } = this;
    const worlds = await worldsOf(this.frame);
    let taps: Remote | undefined;
    let probe: Remote | undefined;
    const remove = (): Promise<void> => removeAll(worlds, [probe, taps]);
    try {
      taps = await worlds.inPage(`${TAPS_MODULE}.installTaps(${JSON.stringify(settings.channel)})`);
      probe = await worlds.apart(
        `${worlds.isIsolated ? KEPT_MODULE : PROBE_MODULE}.startProbe(${JSON.stringify(settings)})`,
      );
      if (beginning) await probe.call('resume', beginning.standing);
      return { probe, remove };
    } catch (error) {
      void remove();
      throw error;
    }
  }

  private async hearSecrets(probe: Remote): Promise<void> {
    for (;;) {
      const secrets = (await probe.call('nextSecrets')) as string[];
      if (secrets.length === 0) return;
      for (const secret of secrets) this.typedSecrets.add(secret);
    }
  }
}
