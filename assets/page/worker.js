// Runs the player's program. A worker's timers keep going in a hidden tab, and with them the link and the clock.

import { fetchMessages } from "./languages.js";
import init, { learn, Notes, Player } from "./player.js";
import { readNotes, readRecord, write } from "./storage.js";

/** @typedef {import("./messages").FromWorker} FromWorker */
/** @typedef {import("./messages").ToWorker} ToWorker */

/** The system's clock is followed only when it is further ahead than any routine correction puts it. */
const SLEEP = 2000;

/** After a language could not be fetched, in milliseconds. */
const FETCH_PAUSE = 5000;

/** @type {Player | undefined} */
let player;
/** @type {Map<number, WebSocket>} */
const sockets = new Map();
/** @type {import("./storage.js").Writes} */
let writes = { notes: [], erased: [], pieces: [] };
/** @type {Worker | undefined} */
let thinker;
/** @type {Worker | undefined} */
let desk;
/** @type {number | undefined} */
let timer;
let hasStorage = false;
let isFetchingLanguage = false;
let clockOffset = Date.now() - performance.now();

const tabs = typeof BroadcastChannel === "function" ? new BroadcastChannel("visavis") : undefined;

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/**
 * @param {number} id
 * @param {string} url
 */
function openSocket(id, url) {
  const socket = new WebSocket(url);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => player?.opened(id);
  socket.onmessage = ({ data }) => player?.received(id, new Uint8Array(data instanceof ArrayBuffer ? data : []));
  socket.onclose = () => {
    if (sockets.delete(id)) player?.closed(id);
  };
  sockets.set(id, socket);
}

/** @param {Uint8Array} question */
function think(question) {
  if (!thinker) {
    thinker = new Worker("thinker.js", { type: "module" });
    thinker.onmessage = ({ data }) => player?.thought(data);
    thinker.onerror = (event) => {
      event.preventDefault();
      thinker?.terminate();
      thinker = undefined;
      player?.thought(new Uint8Array());
    };
  }
  thinker.postMessage(question);
}

/**
 * @param {string} language
 * @param {Uint8Array} request
 */
function study(language, request) {
  if (!desk) {
    desk = new Worker("study.js", { type: "module" });
    desk.onmessage = ({ data }) => player?.studied(data);
    desk.onerror = (event) => {
      event.preventDefault();
      endStudy();
      player?.studied(new Uint8Array());
    };
  }
  desk.postMessage({ language, request });
}

function endStudy() {
  desk?.terminate();
  desk = undefined;
}

/** @param {string} tag */
async function fetchLanguage(tag) {
  if (isFetchingLanguage) return;
  isFetchingLanguage = true;
  const messages = await fetchMessages(tag).catch(() => undefined);
  if (messages) learn(tag, messages);
  else await new Promise((resolve) => setTimeout(resolve, FETCH_PAUSE));
  isFetchingLanguage = false;
  player?.learned();
}

/** @type {import("./player.js").Browser} */
const browser = {
  // It never goes back. The count stands still while a phone sleeps, so it catches up afterward.
  now() {
    if (Date.now() > performance.now() + clockOffset + SLEEP) clockOffset = Date.now() - performance.now();
    return performance.now() + clockOffset;
  },
  isOnline: () => navigator.onLine,
  wakeIn(millis) {
    clearTimeout(timer);
    if (millis !== undefined) timer = setTimeout(() => player?.tick(), millis);
  },
  open: openSocket,
  send(id, bytes) {
    const socket = sockets.get(id);
    if (socket?.readyState === WebSocket.OPEN) socket.send(bytes);
  },
  close(id) {
    sockets.get(id)?.close();
    sockets.delete(id);
  },
  putNote: (key, bytes) => writes.notes.push([key, bytes]),
  addPiece: (record, offset, bytes) => writes.pieces.push([[record, offset], bytes]),
  erase: (record) => writes.erased.push(record),
  commit() {
    const { notes } = writes;
    write(writes).then(
      () => {
        tabs?.postMessage({ notes });
        player?.written(undefined);
      },
      (error) => player?.written(String(error?.name)),
    );
    writes = { notes: [], erased: [], pieces: [] };
  },
  load(record) {
    (hasStorage ? readRecord(record) : Promise.resolve(new Uint8Array())).then(
      (bytes) => player?.loaded(record, bytes),
      (error) => player?.unreadable(record, String(error?.name)),
    );
  },
  claim: (record) => tabs?.postMessage({ claimed: record }),
  locate: (address, place, depth) => tell({ kind: "locate", address, place, depth }),
  acted: (count) => tell({ kind: "acted", count }),
  focus: (id) => tell({ kind: "focus", id }),
  show: (html, title, language, theme) => tell({ kind: "show", html, title, language, theme }),
  announce: (text) => tell({ kind: "announce", text }),
  forget: () => tell({ kind: "forget" }),
  notify: (text) => tell({ kind: "notify", text }),
  sound: (samples, rate) => tell({ kind: "sound", samples, rate }),
  think,
  study,
  endStudy,
  fetchLanguage,
  download: (name, bytes) => tell({ kind: "download", name, bytes }),
};

/** @param {ToWorker & { kind: "start" }} message */
async function start({ program, url, isRelay, reducesMotion, place, languages, language, messages }) {
  const random = () => crypto.getRandomValues(new Uint8Array(32));
  const freshKey = random();
  const [stored] = await Promise.all([readNotes(freshKey), init({ module_or_path: program })]);
  learn(language, messages);
  hasStorage = stored !== undefined;
  const notes = stored && new Notes();
  for (const [name, bytes] of stored ?? []) notes?.add(name, bytes);
  player = new Player(browser, url, isRelay, place, languages, stored?.get("key") ?? freshKey, random(), notes);
  player.reduce_motion(reducesMotion);
  tabs?.addEventListener("message", ({ data }) => {
    if (data.claimed) player?.claimed(data.claimed);
    for (const [key, bytes] of data.notes ?? []) player?.noted(key, bytes);
  });
  if (await navigator.storage?.persisted?.()) player.kept();
}

addEventListener("message", (event) => {
  /** @type {ToWorker} */
  const message = event.data;
  switch (message.kind) {
    case "start":
      return start(message);
    case "act":
      return player?.act(message.action, message.names, message.values, message.isTouch);
    case "back":
      return player?.back();
    case "attention":
      return player?.attended();
    case "kept":
      return player?.kept();
    case "wake":
      return player?.tick();
  }
});

addEventListener("unhandledrejection", ({ reason }) => {
  const cause = reason instanceof DOMException ? "unreadable" : "broken";
  tell({ kind: "failure", cause: reason instanceof WebAssembly.CompileError ? "too-old" : cause });
});
