// The key, the notes and the records, in IndexedDB. crates/browser/src/store.rs says what they hold.

/**
 * @typedef {{
 *   notes: [string, Uint8Array | undefined][],
 *   erased: string[],
 *   pieces: [[string, number], Uint8Array][],
 * }} Writes A note without bytes is removed.
 */

/** What a lost connection fails with. */
const PASSING = ["UnknownError", "AbortError", "InvalidStateError", "TimeoutError"];

/** What a browser says that stores nothing for this page. */
const REFUSALS = ["SecurityError", "QuotaExceededError"];

/** Before each further try, in milliseconds. */
const PAUSES = [100, 400, 1000];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<void>}
 */
function endOf(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * The database is opened anew for each job and each try, since a phone may close a connection while the page is frozen.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(notes: IDBObjectStore, pieces: IDBObjectStore) => T | Promise<T>} job
 */
async function transact(mode, job) {
  for (const pause of PAUSES) {
    try {
      return await transactOnce(mode, job);
    } catch (error) {
      if (!(error instanceof DOMException && PASSING.includes(error.name))) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return transactOnce(mode, job);
}

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(notes: IDBObjectStore, pieces: IDBObjectStore) => T | Promise<T>} job
 */
async function transactOnce(mode, job) {
  const opening = indexedDB.open("visavis", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("notes");
    opening.result.createObjectStore("pieces");
  };
  const database = await answerTo(opening);
  try {
    const transaction = database.transaction(["notes", "pieces"], mode, { durability: "strict" });
    const work = job(transaction.objectStore("notes"), transaction.objectStore("pieces"));
    return (await Promise.all([work, endOf(transaction)]))[0];
  } finally {
    database.close();
  }
}

/**
 * Gives all notes, with `key` as the key unless there is one. Gives nothing if this browser stores nothing, and fails
 * if it cannot be read, since a new key would then lose the player their games.
 * @param {Uint8Array} key
 * @returns {Promise<Map<string, Uint8Array> | undefined>}
 */
export async function readNotes(key) {
  if (typeof indexedDB === "undefined") return undefined;
  try {
    return await transact("readwrite", async (notes) => {
      if ((await answerTo(notes.count("key"))) === 0) notes.add(key, "key");
      const [names, values] = await Promise.all([answerTo(notes.getAllKeys()), answerTo(notes.getAll())]);
      return new Map(names.map((name, index) => [String(name), values[index]]));
    });
  } catch (error) {
    if (error instanceof DOMException && REFUSALS.includes(error.name)) return undefined;
    throw error;
  }
}

/**
 * All or nothing. It fails with a ConstraintError if one of the pieces is there already.
 * @param {Writes} writes
 */
export function write(writes) {
  return transact("readwrite", (notes, pieces) => {
    for (const [key, bytes] of writes.notes) {
      if (bytes) notes.put(bytes, key);
      else notes.delete(key);
    }
    for (const record of writes.erased) pieces.delete(piecesOf(record));
    for (const [key, bytes] of writes.pieces) pieces.add(bytes, key);
  });
}

/** @param {string} record */
function piecesOf(record) {
  return IDBKeyRange.bound([record, 0], [record, Infinity]);
}

/** @param {string} record */
export async function readRecord(record) {
  const found = await transact("readonly", (_, pieces) => answerTo(pieces.getAll(piecesOf(record))));
  return new Uint8Array(await new Blob(found).arrayBuffer());
}
