import type { Critic, Picture } from '../browser/index.js';
import { messageOf } from '../core/errors.js';
import { find } from './dom.js';
import { frameView } from './frame-view.js';
import { OUTCOME_NAMES } from './verdict-card.js';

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
export function acceptOwnPictures(loading: Promise<Critic<Picture>>): void {
  const form = find<HTMLFormElement>('#own');
  const output = find('output', form);
  const fields = [...form.querySelectorAll<HTMLInputElement>('[type=file]')];

  function take(field: HTMLInputElement): void {
    delete output.dataset.outcome;
    output.replaceChildren();
    preview(field);
  }

  async function judge(): Promise<void> {
    const entries = new FormData(form);
    const [before, after] = [entries.get('before') as File, entries.get('after') as File];
    delete output.dataset.outcome;
    output.textContent = 'Judging…';
    try {
      const verdict = await (await loading).score({ before, after, action: entries.get('action') as string });
      const picture = await createImageBitmap(after);
      output.dataset.outcome = verdict.outcome;
      const sentence = `${OUTCOME_NAMES[verdict.outcome]}. ${verdict.reason}`;
      output.replaceChildren(sentence, frameView(picture, VIEW_WIDTH, verdict.attention));
      picture.close();
    } catch (error) {
      output.textContent = messageOf(error);
    }
  }

  for (const field of fields) field.addEventListener('change', () => take(field));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void judge();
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
