import type { Critic, Picture } from '../../browser/index.js';
import { messageOf } from '../../core/errors.js';
import { find } from '../dom.js';
import { filesOfDrop, filesOfField, type DroppedFile } from './dropped-files.js';

/** Turns a recorded run that the visitor brings into a report. */
export function acceptOwnRuns(loading: Promise<Critic<Picture>>): void {
  const card = find('#runs');
  const status = find('output', card);
  const progress = find<HTMLProgressElement>('progress', card);
  const links = find('.links', card);
  let url = '';
  let latest: Promise<DroppedFile[]> | undefined;

  async function report(dropped: Promise<DroppedFile[]>): Promise<void> {
    latest = dropped;
    [status.textContent, links.hidden, progress.hidden] = ['Reading…', true, true];
    try {
      // The importers load only for a visitor who needs them.
      const [{ makeReport }, critic, files] = await Promise.all([import('./make-report.js'), loading, dropped]);
      if (files.length === 0) throw new Error('There were no files in that.');
      const { report, summary } = await makeReport(critic, files, (value, max) => {
        if (latest !== dropped) throw new Error('A newer drop took its place.');
        Object.assign(progress, { value, max, hidden: false });
        status.textContent = `Judging step ${value + 1} of ${max}…`;
      });
      if (latest !== dropped) return;
      URL.revokeObjectURL(url);
      url = URL.createObjectURL(report);
      for (const link of links.querySelectorAll('a')) link.href = url;
      const { steps, failed, errors } = summary;
      const trouble = errors.length > 0 ? ` ${errors.length} could not be read. ${errors[0]!.error}` : '';
      [status.textContent, links.hidden] = [`${failed.length} of ${steps} steps failed.${trouble}`, false];
    } catch (error) {
      if (latest !== dropped) return;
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
}
