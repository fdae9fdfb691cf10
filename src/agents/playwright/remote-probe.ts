import type { Frame, JSHandle } from 'playwright-core';
import type { Touch } from '../../core/live/signals.js';
import { PROBE_SCRIPT } from '../../witness/probe.generated.js';
import type { Beginning, Probe, ProbeSettings } from '../../witness/probe/probe.js';

/** The probe in one frame of a driven page. It follows the frame from one document to the next. */
export class RemoteProbe {
  /** A document was replaced after the action began. */
  hasLeftDocument = false;
  firstTouch: Touch | undefined;
  private handle: JSHandle<Probe> | undefined;
  private beginning: Beginning | undefined;
  private isStopped = false;

  constructor(
    private readonly frame: Frame,
    private readonly settings: ProbeSettings,
  ) {}

  ask<Name extends 'identify' | 'proceed' | 'report' | 'texts'>(name: Name): Promise<ReturnType<Probe[Name]>> {
    return this.use((handle) => handle.evaluate((probe, asked) => probe[asked as Name](), name as string)) as never;
  }

  /** Starts the probe if the document has none. After a failure, the next question starts another. */
  private async use<Value>(question: (handle: JSHandle<Probe>) => Promise<Value>): Promise<Value> {
    try {
      if (!this.handle) {
        const source = `(() => { ${PROBE_SCRIPT}; return probe.startProbe(${JSON.stringify(this.settings)}); })()`;
        const started = (this.handle = await this.frame.evaluateHandle<Probe>(source));
        if (this.isStopped) await this.stop();
        else if (this.beginning) await started.evaluate((probe, lines) => probe.resume(lines), this.beginning.standing);
      }
      return await question(this.handle);
    } catch (error) {
      this.release().catch(() => {});
      this.handle = undefined;
      this.hasLeftDocument = this.beginning !== undefined;
      throw error;
    }
  }

  async begin(located?: JSHandle<Element>): Promise<Beginning> {
    const sent = await this.use((handle) => {
      // Asked first, so that it is waiting in the page before a click can navigate: input overtakes questions.
      handle
        .evaluate((probe) => probe.firstTouch)
        .then((touch) => (this.firstTouch = touch))
        .catch(() => {});
      return handle.evaluate((probe, element) => probe.begin(element), located);
    });
    return (this.beginning = sent);
  }

  stop(): Promise<void> {
    this.isStopped = true;
    return this.release();
  }

  private async release(): Promise<void> {
    const { handle } = this;
    await handle?.evaluate((probe) => probe.stop());
    await handle?.dispose();
  }
}
