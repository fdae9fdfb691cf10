/** What one text node shows on one line of the screen. */
export interface NamedLine {
  size: number;
  /** Each letter or digit with its middle. An empty one marks a control's words, which no text node holds. */
  letters: [string, number, number][];
}

/** Runs in the page. Gives JSON, because Playwright is slow to pass many small values. */
export function namedLines(): string {
  const lines: NamedLine[] = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node.parentElement!;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(element).fontSize);
    let lineTop = NaN;
    for (const { 0: letter, index } of node.textContent!.matchAll(/[\p{L}\p{N}]/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + letter.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      if (y + height > innerHeight) break;
      const goesOn = Math.abs(y - lineTop) < size / 2;
      // What lies over only the end of a line is clear padding more often than not.
      const isShown = [0.2, 0.8].every((part) => {
        const [across, down] = [x + part * width, y + part * height];
        return (
          document.elementFromPoint(across, down) === element ||
          (goesOn && document.elementsFromPoint(across, down).includes(element))
        );
      });
      if (width === 0 || !isShown) continue;
      if (!goesOn) lines.push({ size, letters: [] });
      lineTop = y;
      lines.at(-1)!.letters.push([letter, x + width / 2, y + height / 2]);
    }
  }
  for (const control of document.querySelectorAll('select, input:not([type=checkbox], [type=radio])')) {
    const { x, y, width, height } = control.getBoundingClientRect();
    if (width > 20) lines.push({ size: 0, letters: [['', x + 12, y + height / 2]] });
  }
  return JSON.stringify(lines);
}
