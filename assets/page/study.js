// The analysis board's worker. It stays free to answer taps, so two more do its searching.

import init, { Desk } from "./computer.js";
import { fetchMessages } from "./languages.js";

/** In milliseconds. A search can be stopped only by ending its worker, so none starts while the player is stepping. */
const SEARCH_PAUSE = 150;

/** @type {Worker | undefined} */
let reviewer;
/** @type {Worker | undefined} */
let searcher;
/** @type {number | undefined} */
let timer;
let spoken = "";

/** @param {Uint8Array} job */
function start(job) {
  const worker = new Worker("thinker.js", { type: "module" });
  worker.onmessage = async ({ data }) => (await desk).hear(data);
  worker.postMessage(job);
  return worker;
}

/** @type {import("./computer.js").Searchers} */
const searchers = {
  review(job) {
    reviewer?.terminate();
    reviewer = start(job);
  },
  search(job) {
    searcher?.terminate();
    clearTimeout(timer);
    if (!job) return;
    timer = setTimeout(() => {
      searcher = start(job);
    }, SEARCH_PAUSE);
  },
};

let desk = init({ module_or_path: "computer_bg.wasm" }).then(() => new Desk(searchers));

// Each request waits for the one before, which may be waiting for its language.
addEventListener("message", ({ data: { language, request } }) => {
  desk = desk.then(async (ready) => {
    if (language !== spoken) {
      const parts = await Promise.all([fetchMessages(language), fetchMessages(language, "study")]);
      ready.speak(language, parts.join(""));
    }
    spoken = language;
    ready.ask(request);
    return ready;
  });
});

// This reaches worker.js as an error.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
