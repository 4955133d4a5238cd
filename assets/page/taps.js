// Keeps a tap from a control that the player has not seen yet, and the second of two taps from acting again.

/** @typedef {Element & { guardedUntil?: number }} Control */

const GUARD_TIME = 400;

/** In pixels. A control that shifts by less is still where the finger was heading. */
const SLACK = 4;

/** A board counts as one. */
const CONTROLS = "button:not(.cell), a.button, summary, .cells[role]";

/** Tapping these twice means twice. */
const REPEATABLE = ".cells, .slot, .steps *, .chips *";

/** @type {Control | null} */
let lastTapped = null;

/** @param {Element} control */
function look(control) {
  const { x, y, width } = control.getBoundingClientRect();
  const label = control.matches(REPEATABLE) ? "" : (control.getAttribute("aria-label") ?? control.textContent);
  // In a list, the same label may have come to stand for another item.
  const action = control.closest(".item, .notice") ? control.getAttribute("data-act") : "";
  return { meaning: `${label} ${action}`, box: [x, y, width] };
}

/** @param {Control} control */
function guard(control) {
  control.guardedUntil = performance.now() + GUARD_TIME;
}

/**
 * Runs a change of the page, and guards each control that it adds, moves, alters or uncovers.
 * @param {() => void} change
 */
export function guarding(change) {
  const dialog = document.querySelector("dialog");
  const before = new Map([...document.querySelectorAll(CONTROLS)].map((control) => [control, look(control)]));
  change();
  if (dialog && !dialog.isConnected) before.clear();
  for (const control of document.querySelectorAll(CONTROLS)) {
    const [old, { meaning, box }] = [before.get(control), look(control)];
    if (old?.meaning !== meaning || box.some((side, index) => Math.abs(side - old.box[index]) > SLACK)) guard(control);
  }
}

/**
 * Tells whether a click counts. Those of the keyboard and of screen readers are aimed at a control, and always do.
 * @param {MouseEvent} click
 * @param {boolean} isBusy Whether the outcome of the last one is still to be shown.
 */
export function admit(click, isBusy) {
  /** @type {Control | null} */
  const control = click.target instanceof Element ? click.target.closest(CONTROLS) : null;
  if (!control || click.detail === 0) return true;
  if (performance.now() < (control.guardedUntil ?? 0)) return false;
  if (control.matches(REPEATABLE)) return true;
  if (isBusy && control === lastTapped) return false;
  lastTapped = control;
  guard(control);
  return true;
}
