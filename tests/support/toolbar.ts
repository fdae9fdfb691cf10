import sharp from 'sharp';

// Icons drawn for these tests, so that no model has seen them.
const ICONS = {
  trash: '<path d="M4 6.5h16M9 6.5V3.5h6v3M6 6.5l1 14h10l1-14M10 10.5v6M14 10.5v6"/>',
  search: '<circle cx="10" cy="10" r="6.5"/><path d="M15 15l6 6"/>',
  heart: '<path d="M12 20.5S3 15 3 9a4.7 4.7 0 0 1 9-2 4.7 4.7 0 0 1 9 2c0 6-9 11.5-9 11.5z"/>',
  home: '<path d="M2.5 11.5 12 3l9.5 8.5M5 10v11h5v-6h4v6h5V10"/>',
  lock: '<rect x="5" y="10.5" width="14" height="10.5" rx="2"/><path d="M8 10.5V7a4 4 0 0 1 8 0v3.5"/>',
};
type Icon = keyof typeof ICONS;
const NAMES = Object.keys(ICONS);

const iconSvg = (icon: Icon, place = '') =>
  `<svg ${place} width="24" height="24" fill="none" stroke="currentColor" stroke-width="2">${ICONS[icon]}</svg>`;
export const pointOf = (icon: Icon) => ({ x: 32 + 48 * NAMES.indexOf(icon), y: 32 });

/** A toolbar without words, as SVG. After a click it says the same, whichever icon took it. */
function toolbarSvg(isAfter: boolean, [paper, ink] = ['#fff', '#333']) {
  const icons = NAMES.map((icon: Icon) => iconSvg(icon, `x="${pointOf(icon).x - 12}" y="20"`));
  const answer = `<rect x="20" y="110" width="300" height="90" fill="#3b82f6" opacity=".25"/>
    <text x="36" y="150" fill="${ink}">Your changes were saved</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="360" color="${ink}" font-family="Liberation Sans" font-size="16">
    <rect width="640" height="360" fill="${paper}"/>${icons.join('')}
    <text x="400" y="300" fill="${ink}">Publish everything</text>${isAfter ? answer : ''}</svg>`;
}

export const toolbarPictures = (theme?: [string, string]) =>
  Promise.all(
    [false, true].map((isAfter) =>
      sharp(Buffer.from(toolbarSvg(isAfter, theme)))
        .png()
        .toBuffer(),
    ),
  );
