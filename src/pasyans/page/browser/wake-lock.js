// Keeps the screen on while the player only watches, and so touches nothing.

import { aria, element } from "./dom.js";

const FRAME_MS = 1000;

/** @param {AbortSignal} until */
export function keepScreenAwake(until) {
  let holding = new AbortController();
  function take() {
    holding.abort();
    holding = new AbortController();
    if (!document.hidden) hold(holding.signal);
  }
  // A browser takes the lock away from a hidden tab, and pauses its video.
  document.addEventListener("visibilitychange", take, { signal: until });
  until.addEventListener("abort", () => holding.abort());
  take();
}

/** @param {AbortSignal} until */
async function hold(until) {
  // Plain HTTP and iOS before 16.4 have no such lock, and a browser may refuse it.
  const lock = await navigator.wakeLock?.request("screen").catch(() => null);
  if (until.aborted) lock?.release();
  else if (lock) until.addEventListener("abort", () => lock.release());
  else playVideo(until);
}

/**
 * Browsers let the screen sleep under a silent video, unless it is a live stream, as in a call. It must be in view, and
 * in Safari it must not loop.
 * @param {AbortSignal} until
 */
function playVideo(until) {
  const canvas = Object.assign(element("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  if (!pen || !canvas.captureStream) return;
  const stream = canvas.captureStream();
  const video = aria(element("video", "keep-awake"), { hidden: true });
  Object.assign(video, { muted: true, playsInline: true, tabIndex: -1, srcObject: stream });
  // A canvas sends a frame only when it is drawn on.
  const draw = () => pen.fillRect(0, 0, 2, 2);
  const timer = setInterval(draw, FRAME_MS);
  draw();
  document.body.append(video);
  // If this is refused too, there is nothing left to try.
  video.play().catch(() => {});
  until.addEventListener("abort", () => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
    video.remove();
  });
}
