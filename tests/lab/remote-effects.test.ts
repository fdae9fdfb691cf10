import { expect, test } from 'vitest';
import { withoutHover } from '../../lab/samples/remote-effects.js';

const takes = [{ cause: 'swallowed', after: 'hovered.png' }];
const episode = {
  pixelRatio: 1,
  scenes: [{ move: { type: 'click', x: 10, y: 10, target: { role: 'button' } }, takes }],
};
const click = (effectAt) => ({
  id: 'shop/0/0/1',
  episode: 'shop/0',
  before: 'shop/0/plain.png',
  label: 'success',
  action: { type: 'click', x: 10, y: 10 },
  effect: [{ x: effectAt, y: 0, width: 20, height: 20 }],
});

test('only a good click with a distant effect is given again from the hovered frame', () => {
  const samples = [click(300), click(0), { ...click(300), label: 'timeout' }];
  expect(withoutHover(samples, episode)).toEqual([
    { ...click(300), id: 'shop/0/0/1/unhovered', before: 'shop/0/hovered.png' },
  ]);
});
