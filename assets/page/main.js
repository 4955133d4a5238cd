// The page's own thread. It decides nothing: it shows what the worker sends, and tells it what the player does.

import { followHistory, locate, notedPlace } from "./address.js";
import { allowSound, askToKeepStorage, copy, download, keepAwake, notify, play, share } from "./device.js";
import { drawInvite, handOverInvite, isBehindInvite, notePress } from "./invite.js";
import { ARROWS, keepingFocus, takeKey } from "./keyboard.js";
import { fetchMessages, firstKnown } from "./languages.js";
import { morph, noteSent } from "./morph.js";
import { lastLook, noteLook, offerInstalling } from "./return.js";
import { admit, guarding } from "./taps.js";

/** @typedef {import("./messages").FromWorker} FromWorker */
/** @typedef {import("./messages").ToWorker} ToWorker */

const SPOKEN_LINES = 20;

/** @type {Worker | undefined} */
let worker;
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
 * @param {number} change
 */
function countUnanswered(change) {
  unansweredActions += change;
  document.documentElement.toggleAttribute("data-busy", unansweredActions > 0);
}

/**
 * @param {string | undefined} action
 * @param {HTMLFormElement | null} form
 */
function act(action, form = null) {
  if (action) {
    const fields = [...(form?.querySelectorAll("input") ?? [])];
    fields.forEach(noteSent);
    const names = fields.map((field) => field.name);
    tell({ kind: "act", action, names, values: fields.map((field) => field.value), isTouch });
    countUnanswered(1);
  }
}

/** @param {FromWorker} message */
function hear(message) {
  switch (message.kind) {
    case "show":
      if (isBehindInvite(message.html)) return;
      noteLook(message);
      document.title = message.title;
      document.documentElement.lang = message.language;
      theme = message.theme;
      applyTheme();
      return show(message.html);
    case "acted":
      return countUnanswered(-message.count);
    case "focus":
      return document.getElementById(message.id)?.focus();
    case "announce":
      return announce(message.text);
    case "forget":
      return document.getElementById("spoken")?.replaceChildren();
    case "notify":
      return notify(message.text);
    case "sound":
      return play(message.samples, message.rate);
    case "locate":
      return locate(message);
    case "download":
      return download(message.name, message.bytes);
    case "failure":
      return fail(message.cause);
  }
}

/** @param {string} html */
function show(html) {
  const app = document.getElementById("app");
  if (!app) return;
  const change = () => redraw(app, html);
  guarding(isTouch ? change : () => keepingFocus(change));
  if (handOverInvite()) countUnanswered(-1);
  followGame();
  if (document.querySelector("#study") && !document.getElementById("study-styles")) {
    const sheet = { id: "study-styles", rel: "stylesheet", href: "study.css" };
    document.head.append(Object.assign(document.createElement("link"), sheet));
  }
  if (document.querySelector("#home, #lobby, #result")) offerInstalling();
}

/**
 * @param {HTMLElement} app
 * @param {string} html
 */
function redraw(app, html) {
  const followers = [...app.querySelectorAll("[data-follows]")];
  const scrolledUp = followers.filter((list) => list.scrollTop + list.clientHeight < list.scrollHeight - 8);
  const screen = app.firstElementChild;
  const currentPly = () => app.querySelector('.ply[aria-pressed="true"]');
  const plyBefore = currentPly();
  morph(app, html);
  for (const list of app.querySelectorAll("[data-follows]")) {
    if (!scrolledUp.includes(list)) list.scrollTop = list.scrollHeight;
  }
  const ply = currentPly();
  if (ply instanceof HTMLElement && ply !== plyBefore) {
    const list = document.getElementById("move-list");
    list?.scrollTo(ply.offsetLeft - list.clientWidth / 2, ply.offsetTop - list.clientHeight / 2);
  }
  const dialog = app.querySelector("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  if (screen !== app.firstElementChild) scrollTo(0, 0);
}

function followGame() {
  keepAwake(document.querySelector("#game[data-running]") !== null);
  if (document.querySelector("#game[data-own]")) askToKeepStorage(() => tell({ kind: "kept" }));
}

/** @param {string} text */
function announce(text) {
  const spoken = document.getElementById("spoken");
  const line = document.createElement("p");
  line.textContent = text;
  spoken?.append(line);
  if (spoken && spoken.childElementCount > SPOKEN_LINES) spoken.firstElementChild?.remove();
}

/** @param {import("./messages").Failure} cause */
function fail(cause) {
  worker?.terminate();
  document.documentElement.removeAttribute("data-busy");
  document.getElementById("app")?.remove();
  document.getElementById(cause)?.removeAttribute("hidden");
}

/** @param {HTMLButtonElement} button */
function press(button) {
  const link = document.getElementById(button.dataset.copy ?? button.dataset.share ?? "");
  if (link instanceof HTMLInputElement && button.dataset.share) {
    share(link);
  } else if (link instanceof HTMLInputElement && copy(link)) {
    button.textContent = button.dataset.copied ?? "";
    announce(button.textContent);
  }
  if (button.hasAttribute("data-reload")) location.reload();
  if (button.id === "page-notify" && typeof Notification === "function") {
    Notification.requestPermission();
    offerInstalling();
  }
  // A viewer waits in another app, where only a notification reaches them.
  if (button.id === "queue-join" && typeof Notification === "function") Notification.requestPermission();
  notePress(button);
  act(button.dataset.act, button.form);
}

function listen() {
  addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  addEventListener("keydown", (event) => {
    // A phone's own keyboard types into fields.
    if (!(event.target instanceof HTMLInputElement)) isTouch = false;
    takeKey(event);
  });
  addEventListener("click", (event) => {
    allowSound();
    if (!admit(event, unansweredActions > 0)) return event.preventDefault();
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button) press(button);
    else if (event.target instanceof SVGElement) act(event.target.dataset.act);
  });
  addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.target instanceof HTMLFormElement) act(event.target.dataset.act, event.target);
  });
  addEventListener("keyup", (event) => {
    if (event.target instanceof HTMLElement && event.key in ARROWS) act(event.target.dataset.focus);
  });
  const cancel = (/** @type {Event} */ event) => {
    if (event.target instanceof HTMLDialogElement) act(event.target.dataset.cancel);
  };
  addEventListener("cancel", cancel, true);
  document.addEventListener("visibilitychange", () => {
    tell({ kind: document.hidden ? "wake" : "attention" });
    followGame();
  });
  addEventListener("focus", () => tell({ kind: "attention" }));
  addEventListener("online", () => tell({ kind: "wake" }));
  prefersLight.addEventListener("change", applyTheme);
  followHistory(() => {
    tell({ kind: "back" });
    countUnanswered(1);
  });
  // In the back/forward cache the page would hold its seat, and take results as seen that nobody has seen.
  addEventListener("pagehide", () => worker?.terminate());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

async function fetchProgram() {
  const response = await fetch("player_bg.wasm");
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  if (typeof WebAssembly !== "object" || typeof HTMLDialogElement !== "function") return;
  const look = lastLook();
  const languages = [...navigator.languages];
  const language = firstKnown(look.language ? [look.language] : languages);
  const place = notedPlace();
  document.documentElement.lang = language;
  theme = look.theme ?? theme;
  applyTheme();
  if (!place && drawInvite(language)) countUnanswered(1);
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = (event) => hear(event.data);
  // A browser that knows no modules in workers stumbles over the first import.
  worker.onerror = (event) => fail(/SyntaxError/.test(event.message ?? "") ? "too-old" : "broken");
  document.documentElement.toggleAttribute("data-shares", typeof navigator.share === "function");
  listen();
  const [messages, program] = await Promise.all([fetchMessages(language), fetchProgram()]);
  const isRelay = document.documentElement.dataset.server === "relay";
  const reducesMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  tell({ kind: "start", program, url: location.href, isRelay, reducesMotion, place, languages, language, messages });
}

start().catch(() => fail("broken"));
