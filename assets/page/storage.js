// The key, the notes and the records, in IndexedDB. crates/browser/src/store.rs says what they hold.

/** @typedef {{ notes: [string, Uint8Array][], erased: string[], pieces: [[string, number], Uint8Array][] }} Writes */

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
 * Opened anew for each job, since a phone may close a connection while the page is frozen.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(notes: IDBObjectStore, pieces: IDBObjectStore) => T | Promise<T>} job
 */
async function transact(mode, job) {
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
 * Gives all notes, with `key` as the key unless there is one. Gives nothing if this browser stores nothing.
 * @param {Uint8Array} key
 * @returns {Promise<Map<string, Uint8Array> | undefined>}
 */
export function readNotes(key) {
  const reading = transact("readwrite", async (notes) => {
    if ((await answerTo(notes.count("key"))) === 0) notes.add(key, "key");
    const [names, values] = await Promise.all([answerTo(notes.getAllKeys()), answerTo(notes.getAll())]);
    return new Map(names.map((name, index) => [String(name), values[index]]));
  });
  return reading.catch(() => undefined);
}

/**
 * All or nothing. It fails with a ConstraintError if one of the pieces is there already.
 * @param {Writes} writes
 */
export function write(writes) {
  return transact("readwrite", (notes, pieces) => {
    for (const [key, bytes] of writes.notes) notes.put(bytes, key);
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
