import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll } from 'vitest';

export const OPEN_SETTINGS = { type: 'click', x: 100, y: 120, target: 'Settings button' };

/** A small drawn app, with or without the dialog that its Settings button opens. */
export function screen({ dialog = false } = {}) {
  const text = (x, y, words, fill = '#1f2937', size = 15) =>
    `<text x="${x}" y="${y}" fill="${fill}" font-size="${size}" font-family="sans-serif">${words}</text>`;
  const settings = `<rect x="260" y="90" width="320" height="220" rx="8" fill="#f8fafc" stroke="#475569"/>
    ${text(280, 128, 'Settings', '#111827', 22)}${text(280, 170, 'Language: English')}${text(280, 200, 'Theme: Light')}
    <rect x="480" y="260" width="80" height="32" rx="5" fill="#2563eb"/>${text(502, 281, 'Save', '#fff')}`;
  return sharp(
    Buffer.from(`<svg width="640" height="400"><rect width="640" height="400" fill="#fff"/>
      <rect width="640" height="52" fill="#1e293b"/>${text(24, 33, 'Notes', '#fff', 20)}
      <rect x="50" y="102" width="100" height="36" rx="5" fill="#2563eb"/>${text(70, 125, 'Settings', '#fff')}
      ${text(50, 190, 'Buy bread')}${text(50, 220, 'Call the dentist')}${dialog ? settings : ''}</svg>`),
  );
}

/** A new folder that is removed when the test file ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'viscritic-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
