import { find } from './dom.js';
import type { ShopFrame } from './shop-frame.js';
import { PHRASES, type Language } from './shop/languages.js';

/** The latest choice is spoken once `idle` resolves, since a step would take the new words for its own effect. */
export function offerLanguages({ shop, overlay }: ShopFrame, idle: () => Promise<unknown> | undefined): void {
  const select = find<HTMLSelectElement>('#language');
  const options = Object.entries(PHRASES).map(([lang, { language }]) =>
    Object.assign(new Option(language, lang), { lang }),
  );
  select.replaceChildren(...options);
  select.addEventListener('change', async () => {
    await idle();
    overlay.hide();
    shop.speak(select.value as Language);
  });
}
