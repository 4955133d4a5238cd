// Keeps the browser's history as deep as the page's screens and dialogs, so that Back goes up one of them.

/** @typedef {{ address: string, place: string, depth: number }} Entry */

/** @type {Entry | undefined} */
let wanted;
let isRewinding = false;

/** What the page has noted in this entry, unless it is a link that has just been opened. */
export function notedPlace() {
  return String(history.state?.place ?? "");
}

/** @param {Entry} entry */
export function locate(entry) {
  wanted = entry;
  if (isRewinding) return;
  const { address, place, depth } = entry;
  const url = location.pathname + location.search + (address && `#${address}`);
  if (history.state?.depth === undefined) history.replaceState({ place, depth: 0 }, "");
  if (history.state.depth > depth) {
    setRewinding(true);
    history.go(depth - history.state.depth);
    return;
  }
  while (history.state.depth < depth) history.pushState({ place, depth: history.state.depth + 1 }, "", url);
  history.replaceState({ place, depth }, "", url);
}

/** @param {boolean} isOn */
function setRewinding(isOn) {
  isRewinding = isOn;
  document.documentElement.toggleAttribute("data-rewinding", isOn);
}

/** @param {() => void} goBack */
export function followHistory(goBack) {
  addEventListener("popstate", ({ state }) => {
    if (state && wanted && isRewinding) {
      setRewinding(false);
      locate(wanted);
    } else if (state && wanted && state.depth < wanted.depth) {
      goBack();
    } else {
      // Forward, or another link to the same page, which the browser does not load by itself.
      location.reload();
    }
  });
}
