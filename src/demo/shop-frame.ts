// Runs in the shop's frame. The watcher lives there, as it would in a page of your own, so that it has the shop's
// viewport and language, and sees nothing of the demo around it.
import { createOverlay, domCamera, watch, type Critic, type Overlay, type Watcher } from '../browser/index.js';
import { Server } from './shop/server.js';
import { openShop, type Shop } from './shop/shop.js';

export interface ShopFrame {
  page: Document;
  shop: Shop;
  server: Server;
  overlay: Overlay;
  watchWith(critic: Critic<ImageBitmap>): Promise<Watcher<ImageBitmap>>;
}

declare global {
  interface Window {
    shopFrame?: ShopFrame;
  }
}

const server = new Server();
const overlay = createOverlay();

window.shopFrame = {
  page: document,
  shop: openShop(server),
  server,
  overlay,
  async watchWith(critic) {
    const camera = domCamera();
    // The first picture loads the camera's library, which on a slow line takes longer than a step may.
    await camera.grab();
    return watch(critic, camera, { overlay });
  },
};
