// What makes the player's next visit quicker.

/** Lets a relay's page be installed and used offline. That fetches all of its files, so it waits for a quiet moment. */
export function offerInstalling() {
  const isOffered = document.querySelector("link[rel=manifest]") !== null;
  if (isOffered || document.documentElement.dataset.server !== "relay" || !isSecureContext) return;
  for (const [rel, href] of Object.entries({ manifest: "app.webmanifest", "apple-touch-icon": "icon-192.png" })) {
    document.head.append(Object.assign(document.createElement("link"), { rel, href }));
  }
  // A private window may refuse.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

/**
 * How the page looked last, so that it need not wait for the program to look so again.
 * @returns {{ language?: string, theme?: string }}
 */
export function lastLook() {
  try {
    return JSON.parse(localStorage.getItem("look") ?? "{}");
  } catch {
    return {};
  }
}

/** @param {{ language: string, theme: string }} look */
export function noteLook({ language, theme }) {
  try {
    localStorage.setItem("look", JSON.stringify({ language, theme }));
  } catch {
    // This browser stores nothing.
  }
}
