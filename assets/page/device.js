// What the page asks of the device. Most of it needs HTTPS, and the page does without wherever it is missing.

const VOLUME = 0.5;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let hasAskedToKeep = false;

/** Browsers allow sound only from a gesture on. */
export function allowSound() {
  if (typeof AudioContext === "function") audio ??= new AudioContext();
  audio?.resume().catch(() => {});
}

/**
 * @param {Float32Array} samples
 * @param {number} rate
 */
export function play(samples, rate) {
  if (audio?.state !== "running") return;
  const buffer = audio.createBuffer(1, samples.length, rate);
  buffer.getChannelData(0).set(samples.map((sample) => sample * VOLUME));
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  source.start();
}

/** @param {string} text */
export async function notify(text) {
  if (document.hasFocus() || typeof Notification !== "function" || Notification.permission !== "granted") return;
  const options = { tag: "visavis", icon: "icon-192.png" };
  try {
    const registration = await navigator.serviceWorker?.getRegistration();
    if (registration?.active) await registration.showNotification(text, options);
    else new Notification(text, options).onclick = () => focus();
  } catch {
    // Chrome on Android shows only a service worker's. Without one, the title calls the player there.
  }
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A page on a home network is no secure context, and has no clipboard API.
 * @param {HTMLInputElement} field
 */
export function copy(field) {
  field.select();
  return document.execCommand("copy");
}

/** @param {HTMLInputElement} field */
export function share(field) {
  // Closing the sheet counts as a failure.
  navigator.share({ url: field.value }).catch(() => {});
}

/**
 * The browser lets go by itself when the page is hidden, so call this again when it is shown.
 * @param {boolean} isWanted
 */
export function keepAwake(isWanted) {
  if (isWanted && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/**
 * Asks only once. Firefox puts the question to the player, so it waits until there is a game to keep.
 * @param {() => void} whenGranted
 */
export function askToKeepStorage(whenGranted) {
  if (hasAskedToKeep) return;
  hasAskedToKeep = true;
  navigator.storage?.persist?.().then((isGranted) => isGranted && whenGranted());
}
