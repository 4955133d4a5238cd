// Draws the invite from what its link says, while the program loads. The markup is that of `doorstep` in
// crates/browser/src/screens/entrance.rs, so that the real invite takes over these very elements.

import { LANGUAGES } from "./languages.js";

const BASE32 = "abcdefghijklmnopqrstuvwxyz234567";

/**
 * What is drawn, until the program has something to show.
 * @type {{ host: string, game: string, connecting: string, pressed?: string } | undefined}
 */
let early;

/** The `Teaser` of crates/protocol/src/site.rs, if the address ends in a whole one. */
function readTeaser() {
  const [, purpose, letters] = location.hash.match(/^#(join|watch)\/([a-z2-7]{8,2400})$/) ?? [];
  const bits = [...(letters ?? "")].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, "0")).join("");
  const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2));
  // The invite begins with its length, in blocks of five bytes.
  bytes.splice(0, bytes[0] * 5);
  const [game, host] = [0, 1].map(() => {
    const length = bytes.shift() ?? 0;
    return new TextDecoder().decode(Uint8Array.from(bytes.splice(0, length)));
  });
  // Anybody can write a link, so the name is held to the rules for names.
  const isName = /^[^\p{Cc}\u2028-\u202e\u2066-\u2069]{1,24}$/u.test(host);
  return isName && bytes.length === 1 ? { purpose, game, host, hasQueue: bytes[0] === 1 } : undefined;
}

/**
 * Tells whether there was one to draw.
 * @param {string} language
 */
export function drawInvite(language) {
  const teaser = readTeaser();
  // The build takes along the messages whose ids are written out in this file.
  const say = (/** @type {string} */ id) => LANGUAGES[language].words[id];
  const game = say(`game-${teaser?.game}`);
  const [app, template] = [document.getElementById("app"), document.querySelector("template")];
  if (!teaser || !game || !app || !template) return false;
  const joining = teaser.hasQueue ? ["queue-preview", "queue-join"] : ["preview-invites", "join-play"];
  const [title, action] = teaser.purpose === "join" ? joining : ["page-hosts", "join-watch"];
  app.replaceChildren(template.content);
  app.querySelector(".primary")?.setAttribute("id", action);
  app.querySelector("header button")?.setAttribute("aria-label", say("settings"));
  for (const [selector, text] of [
    ["h1", say(title).split("{ $name }").join(teaser.host)],
    ["h2", game],
    ["label", say("name-field")],
    [".primary", say(action)],
    // Most who follow a link are new to the game.
    ["#rules", teaser.purpose === "join" ? say("learn-offer").replace("{ $game }", game) : say("page-how-to-play")],
  ]) {
    app.querySelector(selector)?.prepend(text);
  }
  early = { host: teaser.host, game, connecting: say("waiting-connecting") };
  return true;
}

/**
 * Keeps a press for the real invite.
 * @param {HTMLButtonElement} button
 */
export function notePress(button) {
  if (!early) return;
  if (button.form) {
    button.disabled = true;
    const hint = { id: "connecting", className: "hint", textContent: early.connecting };
    button.after(Object.assign(document.createElement("p"), hint));
    early.pressed = button.id;
  } else {
    early.pressed ??= button.id;
  }
}

/**
 * Whether the program is still asking for the terms, and so has less to show than is drawn.
 * @param {string} html
 */
export function isBehindInvite(html) {
  return early !== undefined && html.includes('id="doorstep"') && html.includes('id="connecting"');
}

/**
 * For when the program has drawn. A press is carried out only if the invite is what it seemed, and has no warning.
 * Tells whether there was an invite to hand over.
 */
export function handOverInvite() {
  if (!early) return false;
  const { host, game, pressed } = early;
  early = undefined;
  const text = (/** @type {string} */ tag) => document.querySelector(`#doorstep ${tag}`)?.textContent ?? "";
  if (pressed && text("h1").includes(host) && text("h2") === game && !text(".notice")) {
    document.getElementById(pressed)?.click();
  }
  return true;
}
