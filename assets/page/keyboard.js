// The keys, and where the keyboard's focus goes when its control does.

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { ArrowLeft: "step-back", ArrowRight: "step-forward", Home: "step-first", End: "step-last" };

/** The first of these takes over. None answers an offer or scores a row, so a second Enter does no harm there. */
const HEIRS = ["#rematch:enabled", "#dice-roll:enabled", '.cell[tabindex="0"]', "#stage", "main button:enabled"];

/** The control that has opened the dialog. */
let opener = "";

/**
 * @param {Element} cell
 * @param {[number, number]} step
 */
function neighbor(cell, [right, down]) {
  const row = cell.parentElement;
  const rows = [...(row?.parentElement?.children ?? [])];
  return row && rows[rows.indexOf(row) + down]?.children[[...row.children].indexOf(cell) + right];
}

/** @param {KeyboardEvent} event */
export function takeKey(event) {
  const target = event.target;
  // A key that is held down presses once.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!(target instanceof HTMLElement) || hasModifier || target.closest("input, dialog")) return;
  const arrow = ARROWS[event.key];
  const control = document.getElementById(SHORTCUTS[event.key] ?? `die-${event.key}`);
  if (arrow && target.matches(".cell")) {
    const next = neighbor(target, arrow);
    if (next instanceof HTMLElement) next.focus();
  } else if (event.key === "/") {
    const field = document.getElementById("chat-field");
    if (isUsable(field)) field?.focus();
    else document.getElementById("page-chat")?.click();
  } else if (control) {
    control.click();
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {Element | null} element */
function isUsable(element) {
  return element instanceof HTMLElement && element.offsetParent !== null && !element.matches(":disabled");
}

/**
 * Runs a change of the page, and sees to it that the keyboard is not left nowhere.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const hadDialog = document.querySelector("dialog") !== null;
  change();
  const dialog = document.querySelector("dialog");
  if (dialog && !hadDialog) opener = focused?.id ?? "";
  if (!focused || focused === document.body) return;
  // The table holds the focus only until the dice can be thrown again.
  if (isUsable(focused) && focused.id !== "stage") return;
  const heirs = dialog
    ? [dialog.querySelector("#close")]
    : [hadDialog ? document.getElementById(opener) : null, ...HEIRS.map((heir) => document.querySelector(heir))];
  const heir = heirs.find(isUsable);
  if (heir instanceof HTMLElement && !dialog?.contains(document.activeElement)) heir.focus({ preventScroll: true });
}
