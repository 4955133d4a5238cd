// Shows the HTML that the program sends, from crates/browser/src/screens/overlay.rs.
//
// Chromium keeps at most six connections to a host. So one source listens for all, and hands each frame on. When it
// closes, the lock passes to another.

import { morph } from "./morph.js";

const RETRY = 1000;

/** It carries a frame, or null from a new source that asks for one. */
const sources = new BroadcastChannel("frames");

/**
 * The last frame, in the source that listens.
 * @type {string | undefined}
 */
let heard;

/** @param {string} html */
function handOn(html) {
  heard = html;
  sources.postMessage(html);
  morph(document.body, html);
}

function listen() {
  const frames = new EventSource("frames");
  frames.addEventListener("message", (message) => handOn(JSON.parse(message.data)));
  // By itself it would give up after a refusal.
  frames.addEventListener("error", () => {
    frames.close();
    handOn("");
    setTimeout(listen, RETRY);
  });
}

document.documentElement.dataset.part = location.pathname.slice(1) || "all";
sources.addEventListener("message", ({ data }) => {
  if (data !== null) morph(document.body, data);
  else if (heard !== undefined) sources.postMessage(heard);
});
sources.postMessage(null);
// A page in the back/forward cache would keep the lock, and hand nothing on.
const closed = new Promise((resolve) => addEventListener("pagehide", resolve));
addEventListener("pageshow", (event) => event.persisted && location.reload());
navigator.locks.request("frames", () => {
  listen();
  return closed;
});
