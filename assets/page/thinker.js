// The computer's own worker, so that its thinking holds up neither the clock nor the page.

import init, { think } from "./computer.js";

const ready = init({ module_or_path: "computer_bg.wasm" });

addEventListener("message", async ({ data }) => {
  await ready;
  postMessage(think(data) ?? new Uint8Array());
});

// This reaches worker.js as an error, and it then starts another.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
