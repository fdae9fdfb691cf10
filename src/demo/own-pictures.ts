import type { Critic, Picture } from '../browser/index.js';
import { messageOf } from '../core/errors.js';
import { find, stamp } from './dom.js';
import { frameView } from './frame-view.js';
import { drawPictureStep, PICTURE_ACTION } from './picture-step.js';
import { answerTo, changedShare } from './pixel-diff/pixel-diff.js';
import { OUTCOME_NAMES, withQuotations } from './verdict-card.js';

const VIEW_WIDTH = 1200;

function preview(field: HTMLInputElement): void {
  const image = find<HTMLImageElement>('img', field.parentElement!);
  const file = field.files?.[0];
  URL.revokeObjectURL(image.src);
  image.hidden = !file;
  // Judging names what is wrong with the file.
  image.onerror = () => (image.hidden = true);
  if (file) image.src = URL.createObjectURL(file);
}

function filesOf(file: File): FileList {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  return transfer.files;
}

/** Judges two screenshots that the visitor brings. */
export function acceptOwnPictures(critic: Critic<Picture>): void {
  const form = find<HTMLFormElement>('#own');
  const output = find('output', form);
  const fields = [...form.querySelectorAll<HTMLInputElement>('[type=file]')];
  let judging: AbortController | undefined;

  function show(...parts: (string | Node)[]): void {
    delete output.dataset.outcome;
    output.replaceChildren(...parts);
  }

  /** No verdict outlives its input. One that was on its way is asked for again. */
  function outdate(): void {
    if (judging && form.matches(':valid')) return void judge();
    judging?.abort();
    judging = undefined;
    show();
  }

  function take(field: HTMLInputElement): void {
    preview(field);
    outdate();
  }

  async function judge(): Promise<void> {
    judging?.abort();
    const { signal } = (judging = new AbortController());
    const entries = new FormData(form);
    const [before, after] = [entries.get('before') as File, entries.get('after') as File];
    show('Judging…');
    try {
      const verdict = await critic.score({ before, after, action: entries.get('action') as string }, { signal });
      const answer = answerTo(await changedShare(before, after));
      const picture = await createImageBitmap(after);
      const view = frameView(picture, VIEW_WIDTH, verdict.attention);
      picture.close();
      if (signal.aborted) return;
      const words = stamp('own-verdict', {
        b: `${OUTCOME_NAMES[verdict.outcome]}.`,
        small: `pixelmatch: ${answer.words}, as ${answer.detail}.`,
      });
      find('span', words).append(...withQuotations(verdict.reason));
      show(words, view);
      output.dataset.outcome = verdict.outcome;
    } catch (error) {
      if (signal.aborted) return;
      show(messageOf(error));
    }
    judging = undefined;
  }

  for (const field of fields) field.addEventListener('change', () => take(field));
  find('[name=action]', form).addEventListener('input', outdate);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void judge();
  });

  find('#example').addEventListener('click', async () => {
    for (const [index, field] of fields.entries()) {
      field.files = filesOf(await drawPictureStep(index === 1));
      preview(field);
    }
    find<HTMLInputElement>('[name=action]', form).value = PICTURE_ACTION;
    await judge();
  });

  form.addEventListener('dragover', (event) => event.preventDefault());
  form.addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])].sort((a, b) => a.lastModified - b.lastModified);
    if (files.length === 0) return;
    event.preventDefault();
    // Two at once fill both fields, the older first. One goes where it was dropped, or else in the empty field.
    const single = fields.find((field) => field === event.target) ?? fields[fields[0].value ? 1 : 0];
    (files.length > 1 ? fields : [single]).forEach((field, index) => {
      field.files = filesOf(files[index]);
      take(field);
    });
  });
}
