import { asCriticError, CriticError } from '../../core/errors.js';
import { guard } from '../../core/watch/time.js';
import { bitmapOfVideo } from '../frames.js';
import { nextPaint, withoutOverlays } from '../overlay/concealment.js';
import type { Camera } from './camera.js';

export interface TabCamera extends Camera {
  /** The bitmap belongs to the caller. */
  grab(): Promise<ImageBitmap>;
  /** Stops sharing. */
  close(): void;
}

const FRAME_DEADLINE_MS = 4000;

const THIS_TAB: DisplayMediaStreamOptions & { preferCurrentTab: boolean } = {
  video: { displaySurface: 'browser', frameRate: 30 },
  audio: false,
  preferCurrentTab: true,
};

/** A still page sends no frames. This keeps it painting, by animating one pixel too faintly to change its colour. */
function keepPainting(): () => void {
  const speck = document.createElement('viscritic-speck');
  speck.dataset.capture = 'exclude';
  const rules = ['all: initial', 'position: fixed', 'inset: 0 auto auto 0', 'width: 1px', 'height: 1px'];
  rules.push('z-index: 2147483647', 'pointer-events: none');
  speck.style.cssText = rules.join(';');
  document.documentElement.append(speck);
  const pulse = speck.animate({ backgroundColor: ['#80808001', '#80808003'] }, { duration: 50, iterations: Infinity });
  return () => {
    pulse.cancel();
    speck.remove();
  };
}

async function awaitFrame(arrival: Promise<void>): Promise<void> {
  const stopPainting = keepPainting();
  try {
    await guard(arrival, undefined, { ms: FRAME_DEADLINE_MS, what: 'Capturing the shared tab' });
  } finally {
    stopPainting();
  }
}

/** The stream lags behind the page, so the frame on show may still hold an overlay or predate the action. */
async function awaitFreshFrame(video: HTMLVideoElement): Promise<void> {
  await nextPaint();
  const paintedAt = performance.now();
  let request = 0;
  const fresh = new Promise<void>((resolve) => {
    const check: VideoFrameRequestCallback = (_now, { captureTime = 0 }) => {
      if (captureTime >= paintedAt) resolve();
      else request = video.requestVideoFrameCallback(check);
    };
    request = video.requestVideoFrameCallback(check);
  });
  await awaitFrame(fresh).finally(() => video.cancelVideoFrameCallback(request));
}

/**
 * Asks the visitor to share this tab, and gives a camera that sees exactly what they see. Call it from a click or a key
 * press. Only desktop Chromium shares tabs; elsewhere use `domCamera`.
 */
export async function shareTab(): Promise<TabCamera> {
  const video = Object.assign(document.createElement('video'), { muted: true, playsInline: true });
  let track: MediaStreamTrack | undefined;

  function close(): void {
    track?.stop();
    video.srcObject = null;
  }

  try {
    if (!navigator.mediaDevices?.getDisplayMedia) throw new Error('this browser does not offer it; use domCamera()');
    const stream = await navigator.mediaDevices.getDisplayMedia(THIS_TAB);
    [track] = stream.getVideoTracks();
    if (track.getSettings().displaySurface !== 'browser') throw new Error('a window or a screen was chosen');
    video.srcObject = stream;
    // Playing begins only with the first frame.
    await awaitFrame(video.play());
  } catch (error) {
    close();
    throw asCriticError(error, 'capture-failed', 'Cannot share this tab');
  }

  return {
    close,
    showsPage: true,
    grab: () =>
      withoutOverlays(async () => {
        if (track.readyState === 'ended') throw new CriticError('capture-failed', 'The tab is no longer shared.');
        await awaitFreshFrame(video);
        return bitmapOfVideo(video);
      }),
  };
}
