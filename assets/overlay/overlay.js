// Shows the HTML that the program sends, from crates/browser/src/screens/overlay.rs.

import { morph } from "./morph.js";

const RETRY = 1000;

function listen() {
  const source = new EventSource("frames");
  source.addEventListener("message", (message) => morph(document.body, JSON.parse(message.data)));
  // By itself it would give up after a refusal.
  source.addEventListener("error", () => {
    source.close();
    document.body.replaceChildren();
    setTimeout(listen, RETRY);
  });
}

document.documentElement.dataset.part = location.pathname.slice(1) || "all";
listen();
