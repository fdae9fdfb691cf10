import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachePath } from '../../../support/paths.js';

const pathOf = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/** The messages are not in this repository: their fingerprints pick them from Wagtail's package, on first use. */
export function wagtailMessages<Messages>(): Messages {
  const cached = cachePath('live/wagtail.json');
  if (!existsSync(cached)) {
    const command = ['-m', 'training.held_out_catalogue', pathOf('wagtail-fingerprints.json')];
    const messages = execFileSync(pathOf('../../../../training/python'), command);
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(cached, messages);
  }
  return JSON.parse(readFileSync(cached, 'utf8')) as Messages;
}
