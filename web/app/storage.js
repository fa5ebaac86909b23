// What the browser keeps: values by key, on named shelves of one IndexedDB store.

/** That of the database and of an exported file. Raise it, with a migration, if a value's form changes. */
export const VERSION = 1;
const STORE = "values";

/**
 * @template T
 * @typedef {object} ShelfOptions
 * @property {(value: unknown) => boolean} [accepts] Checks a value that is imported. A shelf without
 *   this is not exported, and so may hold files.
 * @property {(mine: T, imported: T) => T} [merge] Settles a key that both have. The default is mine.
 * @property {(mine: T, imported: T) => boolean} [isOther] For a shelf whose keys mean nothing: a
 *   value that is other than all of mine is added, under a new key if need be.
 */

/** @type {Map<string, Shelf<any>>} */
export const shelves = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T */
export class Shelf {
  /**
   * @param {string} name
   * @param {ShelfOptions<T>} [options]
   */
  constructor(name, options = {}) {
    this.name = name;
    this.options = options;
    shelves.set(name, this);
  }

  /**
   * Where storage is switched off, every shelf reads as empty, and only writing fails.
   * @param {string} key
   * @returns {Promise<T | undefined>}
   */
  get(key) {
    return transact("readonly", (store) => store.get([this.name, key])).catch(() => undefined);
  }

  /** @returns {Promise<Map<string, T>>} */
  async all() {
    const found = new Map();
    await transact("readonly", (store) => {
      const range = IDBKeyRange.bound([this.name], [this.name, []]);
      const [keys, values] = [store.getAllKeys(range), store.getAll(range)];
      values.onsuccess = () => {
        const names = /** @type {string[][]} */ (keys.result);
        for (const [index, [, key]] of names.entries()) found.set(key, values.result[index]);
      };
      return values;
    }).catch(() => {});
    return found;
  }

  /**
   * @param {string} key
   * @param {T} value
   */
  async put(key, value) {
    await transact("readwrite", (store) => store.put(value, [this.name, key]));
  }

  /**
   * Reads and writes in one step, which no other tab can come between.
   * @param {string} key
   * @param {(old: T | undefined) => T | undefined} change Gives back `old` to leave it as it is.
   */
  async update(key, change) {
    await transact("readwrite", (store) => {
      const old = store.get([this.name, key]);
      old.onsuccess = () => {
        const value = change(old.result);
        if (value !== old.result) store.put(value, [this.name, key]);
      };
      return old;
    });
  }

  /** @param {string} key */
  async remove(key) {
    await transact("readwrite", (store) => store.delete([this.name, key]));
  }
}

/** A key that no other tab or device will choose. */
export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => (byte % 36).toString(36)).join("");
}

/**
 * Gives the result of the request once its transaction is complete.
 * @template R
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<R>} work
 * @returns {Promise<R>}
 */
async function transact(mode, work) {
  database ??= openDatabase().catch((error) => Promise.reject(failure(error)));
  const transaction = (await database).transaction(STORE, mode);
  const request = work(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(failure(transaction.error));
  });
}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("outflank", VERSION);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const forget = () => {
        request.result.close();
        database = undefined;
      };
      // A later release in another tab must not be kept waiting.
      request.result.onversionchange = forget;
      request.result.onclose = forget;
      resolve(request.result);
    };
  });
}

/** @param {DOMException | null} error */
function failure(error) {
  /** @type {Record<string, string>} */
  const reasons = {
    QuotaExceededError: "its storage is full",
    VersionError: "a later Outflank has used its storage, so reload the page",
  };
  const reason = reasons[error?.name ?? ""] ?? "its storage is not available";
  return new Error(`This browser cannot keep your work: ${reason}.`);
}
