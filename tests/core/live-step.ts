const BOX = { x: 10, y: 10, width: 80, height: 30 };

export const control = (name, rest = {}) => ({
  id: 0,
  role: 'button',
  name,
  caption: '',
  row: [],
  group: '',
  rank: 0,
  among: 0,
  box: BOX,
  isDisabled: false,
  ...rest,
});

export const field = (now, rest = {}) =>
  control('Code', { role: 'field', before: '', now, isVisible: true, gotInput: true, isSecret: false, ...rest });

export const touch = (rest) => ({ by: 'pointer', peers: [], isOnAim: false, isBlank: false, ...rest });

/** A click after which nothing happened, with whatever is given in its place. */
export function liveStep({ page = {}, outset = {}, ...rest } = {}) {
  const url = 'http://shop.test/';
  const lists =
    'touches fields unseen panes lines changed affected ambient styled requests backgroundUrls exceptions secrets';
  return {
    action: { type: 'click' },
    outset: { url, controls: [], ...outset },
    page: {
      ...Object.fromEntries(lists.split(' ').map((name) => [name, []])),
      url,
      language: '',
      lineCounts: { added: 0, removed: 0, brief: 0, kept: 0 },
      indicators: { busy: 0, turning: 0, pulsing: 0 },
      ...page,
    },
    requests: [],
    tabs: [],
    downloads: [],
    dialogs: [],
    exceptions: [],
    consoleErrors: [],
    secrets: [],
    differences: [],
    area: { x: 0, y: 0, width: 800, height: 500 },
    ...rest,
  } as never;
}
