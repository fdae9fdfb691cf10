import type { Critic, Picture } from '../../browser/index.js';
import { messageOf } from '../../core/errors.js';
import { plural } from '../../core/text/plural.js';
import { headlineOf, type Summary } from '../../runs/report/summary.js';
import { find } from '../dom.js';
import { filesOfDrop, filesOfField, type DroppedFile } from './dropped-files.js';
import { forgetReport, keepReport, KEPT_REPORT_URL, recallReport, type KeptReport } from './kept-report.js';

/** Turns a recorded run that the visitor brings into a report. */
export function acceptOwnRuns(loading: Promise<Critic<Picture>>): void {
  const card = find('#runs');
  const status = find('output', card);
  const progress = find<HTMLProgressElement>('progress', card);
  const links = find('.links', card);
  const [openLink, saveLink] = links.querySelectorAll('a');
  /** The job whose result the card is to show. */
  let latest: { dropped: Promise<DroppedFile[]> } | undefined;

  const addButton = (textContent: string, onclick: () => void): HTMLElement =>
    links.appendChild(Object.assign(document.createElement('button'), { type: 'button', textContent, onclick }));
  const rescoreButton = addButton('Judge by the pictures alone', () => void report(latest!.dropped, true));
  const forgetButton = addButton('Forget it', async () => {
    await forgetReport();
    [status.textContent, links.hidden] = ['This browser no longer keeps the report.', true];
    find('input', card).focus();
  });

  function offer({ report, caption }: KeptReport, isKept: boolean, hasLiveVerdicts = false): void {
    URL.revokeObjectURL(saveLink!.href);
    saveLink!.href = URL.createObjectURL(report);
    openLink!.href = isKept ? KEPT_REPORT_URL : saveLink!.href;
    status.textContent = `${caption} ${isKept ? 'This browser keeps the report.' : 'Save it: this browser cannot keep it.'}`;
    [links.hidden, forgetButton.hidden, rescoreButton.hidden] = [false, !isKept, !hasLiveVerdicts];
  }

  async function report(dropped: Promise<DroppedFile[]>, rescore = false): Promise<void> {
    const job = (latest = { dropped });
    [status.textContent, links.hidden, progress.hidden] = ['Reading…', true, true];
    try {
      // The importers load only for a visitor who needs them.
      const [{ makeReport }, critic, files] = await Promise.all([import('./make-report.js'), loading, dropped]);
      if (files.length === 0) throw new Error('There were no files in that.');
      const { report, title, summary } = await makeReport(critic, files, {
        rescore,
        onProgress(value, max) {
          if (latest !== job) throw new Error('A newer drop took its place.');
          Object.assign(progress, { value, max, hidden: false });
          status.textContent = `Judging step ${value + 1} of ${max}…`;
        },
      });
      if (latest !== job) return;
      // With nothing to show, the last report must not be replaced.
      if (summary.steps + summary.skipped.length === 0) throw new Error(summary.errors[0]!.error);
      const made = { report, caption: `${title}: ${describe(summary)}` };
      const isKept = await keepReport(made).then(
        () => true,
        () => false,
      );
      if (latest !== job) return;
      offer(made, isKept, summary.live > 0);
    } catch (error) {
      if (latest !== job) return;
      status.textContent = messageOf(error);
    }
    progress.hidden = true;
  }

  for (const field of card.querySelectorAll('input')) {
    field.addEventListener('change', () => {
      void report(Promise.resolve(filesOfField(field)));
      field.value = '';
    });
  }
  card.addEventListener('dragover', (event) => event.preventDefault());
  card.addEventListener('drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer) void report(filesOfDrop(event.dataTransfer));
  });
  recallReport().then(
    (kept) => kept && !latest && offer(kept, true),
    () => {}, // A browser that denies storage has kept nothing.
  );
}

function describe({ steps, live, failed, errors, skipped }: Summary): string {
  const sentences = [
    `${headlineOf(failed.length, steps)}.`,
    live > 0 && `${plural(live, 'verdict')} came from the live recording.`,
    skipped.length > 0 && `Skipped ${plural(skipped.length, 'step')}.`,
    errors.length > 0 && `${errors.length} could not be read. ${errors[0]!.error}`,
  ];
  return sentences.filter(Boolean).join(' ');
}
