// The computer's own worker, so that its thinking holds up neither the clock nor the page.

import init, { think } from "./computer.js";

const ready = init({ module_or_path: "computer_bg.wasm" });

addEventListener("message", async ({ data }) => {
  await ready;
  think(data);
});

// This reaches whoever has started it as an error.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
