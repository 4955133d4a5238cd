// The page's own thread. It decides nothing: it shows what the worker sends, and tells it what the player does.

import { morph } from "./morph.js";

/** @typedef {import("./messages").FromWorker} FromWorker */
/** @typedef {import("./messages").ToWorker} ToWorker */

const SPOKEN_LINES = 20;
const VOLUME = 0.5;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, string | undefined>} */
const SHORTCUTS = { ArrowLeft: "step-back", ArrowRight: "step-forward", Home: "step-first", End: "step-last" };

/** @type {Worker | undefined} */
let worker;
/** @type {AudioContext | undefined} */
let audio;
let isTouch = false;
let unansweredActions = 0;
let theme = "system";
const prefersLight = matchMedia("(prefers-color-scheme: light)");

function applyTheme() {
  document.documentElement.dataset.theme = theme === "system" && prefersLight.matches ? "light" : theme;
}

/** @param {ToWorker} message */
function tell(message) {
  worker?.postMessage(message);
}

/**
 * While the page is marked busy, its controls may be about to move.
 * @param {1 | -1} change
 */
function countUnanswered(change) {
  unansweredActions += change;
  document.documentElement.toggleAttribute("data-busy", unansweredActions > 0);
}

/**
 * @param {string | undefined} action
 * @param {HTMLInputElement[]} fields
 */
function act(action, fields = []) {
  if (action) {
    const names = fields.map((field) => field.name);
    tell({ kind: "act", action, names, values: fields.map((field) => field.value), isTouch });
    countUnanswered(1);
  }
}

/** @param {FromWorker} message */
function hear(message) {
  switch (message.kind) {
    case "show":
      document.title = message.title;
      document.documentElement.lang = message.language;
      theme = message.theme;
      applyTheme();
      return show(message.html);
    case "acted":
      return countUnanswered(-1);
    case "announce":
      return announce(message.text);
    case "forget":
      return document.getElementById("spoken")?.replaceChildren();
    case "notify":
      return notify(message.text);
    case "sound":
      return play(message.samples, message.rate);
    case "place":
      return history.replaceState(message.place, "");
    case "download":
      return download(message.name, message.bytes);
    case "failure":
      return fail(message.isTooOld);
  }
}

/** @param {string} html */
function show(html) {
  const app = document.getElementById("app");
  if (!app) return;
  const focused = document.activeElement;
  const followers = [...app.querySelectorAll("[data-follows]")];
  const scrolledUp = followers.filter((list) => list.scrollTop + list.clientHeight < list.scrollHeight - 8);
  const screen = app.firstElementChild;
  const hadResult = document.getElementById("result") !== null;
  morph(app, html);
  if (!hadResult) document.getElementById("result")?.scrollIntoView({ block: "nearest" });
  for (const list of app.querySelectorAll("[data-follows]")) {
    if (!scrolledUp.includes(list)) list.scrollTop = list.scrollHeight;
  }
  const dialog = app.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  if (screen !== app.firstElementChild) scrollTo(0, 0);
  // The keyboard must not be left nowhere when its control goes.
  if (focused !== document.body && !focused?.isConnected && !dialog && !isTouch) {
    const next = app.querySelector("#dice-roll") ?? app.querySelector('.cell[tabindex="0"], .primary');
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

/** @param {string} text */
function announce(text) {
  const spoken = document.getElementById("spoken");
  const line = document.createElement("p");
  line.textContent = text;
  spoken?.append(line);
  if (spoken && spoken.childElementCount > SPOKEN_LINES) spoken.firstElementChild?.remove();
}

/** @param {string} text */
function notify(text) {
  if (document.hasFocus() || typeof Notification !== "function" || Notification.permission !== "granted") return;
  try {
    new Notification(text, { tag: "visavis", icon: "icon.svg" }).onclick = () => focus();
  } catch {
    // Chrome on Android shows only a service worker's. The title calls the player there.
  }
}

/**
 * @param {Float32Array} samples
 * @param {number} rate
 */
function play(samples, rate) {
  if (audio?.state !== "running") return;
  const buffer = audio.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples.map((sample) => sample * VOLUME));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {boolean} isTooOld */
function fail(isTooOld) {
  worker?.terminate();
  document.getElementById("app")?.remove();
  document.getElementById(isTooOld ? "too-old" : "broken")?.removeAttribute("hidden");
}

/**
 * A page on a home network is no secure context, and has no clipboard API.
 * @param {HTMLElement} button
 */
function copy(button) {
  const field = document.getElementById(button.dataset.copy ?? "");
  if (field instanceof HTMLInputElement) {
    field.select();
    if (document.execCommand("copy")) {
      button.textContent = button.dataset.copied ?? "";
      announce(button.textContent);
    }
  }
}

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
function takeKey(event) {
  isTouch = false;
  const target = event.target;
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!(target instanceof HTMLElement) || hasModifier || target.closest("input, dialog")) return;
  const arrow = ARROWS[event.key];
  const control = document.getElementById(SHORTCUTS[event.key] ?? `die-${event.key}`);
  if (arrow && target.matches(".cell")) {
    const next = neighbor(target, arrow);
    if (next instanceof HTMLElement) next.focus();
  } else if (event.key === "/") {
    document.getElementById("chat-field")?.focus();
  } else if (control) {
    control.click();
  } else {
    return;
  }
  event.preventDefault();
}

function listen() {
  addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  addEventListener("keydown", takeKey);
  addEventListener("click", (event) => {
    // Browsers allow sound only from a gesture on.
    if (typeof AudioContext === "function") audio ??= new AudioContext();
    audio?.resume().catch(() => {});
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button?.dataset.copy) copy(button);
    if (button?.hasAttribute("data-reload")) location.reload();
    if (button?.id === "page-notify" && typeof Notification === "function") Notification.requestPermission();
    act(button?.dataset.act);
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form instanceof HTMLFormElement) act(form.dataset.act, [...form.querySelectorAll("input")]);
  });
  addEventListener("keyup", (event) => {
    if (event.target instanceof HTMLElement && event.key in ARROWS) act(event.target.dataset.focus);
  });
  const cancel = (/** @type {Event} */ event) => {
    if (event.target instanceof HTMLDialogElement) act(event.target.dataset.cancel);
  };
  addEventListener("cancel", cancel, true);
  document.addEventListener("visibilitychange", () => tell({ kind: "wake" }));
  prefersLight.addEventListener("change", applyTheme);
  addEventListener("online", () => tell({ kind: "wake" }));
  // Another link to the same address does not load the page again by itself.
  addEventListener("hashchange", () => location.reload());
}

async function start() {
  if (typeof WebAssembly !== "object" || typeof HTMLDialogElement !== "function") return;
  applyTheme();
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  // A browser that knows no modules in workers stumbles over the first import.
  worker.onerror = (event) => fail(/SyntaxError/.test(event.message ?? ""));
  listen();
  const program = await (await fetch("player_bg.wasm")).arrayBuffer();
  const isRelay = document.documentElement.dataset.server === "relay";
  const place = typeof history.state === "string" ? history.state : "";
  tell({ kind: "start", program, url: location.href, isRelay, place, languages: [...navigator.languages] });
}

start().catch(() => fail(false));
