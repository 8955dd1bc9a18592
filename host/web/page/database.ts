// The player's files in IndexedDB. `docs/formats.md` has the format.
//
// A database has one owner, the tab that opened it last. Every write checks that, so two tabs never mix their files.

import type { Bytes } from "./messages";

/** A file's bytes from one place on. With no `piece`, the file is gone. */
export interface Change {
  path: string;
  piece?: Piece;
}

export interface Piece {
  path: string;
  from: number;
  bytes: Bytes;
  /** In milliseconds since 1970. */
  modified: number;
}

const [PIECES, OWNER] = ["pieces", "owner"];

export class TakenOver extends Error {}

export class Database {
  readonly #token = crypto.getRandomValues(new Uint32Array(4)).join();

  #connection: IDBDatabase | undefined;

  constructor(private readonly name: string) {}

  /** For after a failure, since a browser may have cut the connection. The next transaction makes a new one. */
  disconnect(): void {
    this.#connection?.close();
    this.#connection = undefined;
  }

  async #transaction(): Promise<IDBTransaction> {
    this.#connection ??= await connect(this.name);
    return this.#connection.transaction([PIECES, OWNER], "readwrite");
  }

  /** Becomes the owner, and gives every piece, each file's in order. */
  async takeOver(): Promise<Piece[]> {
    const transaction = await this.#transaction();
    transaction.objectStore(OWNER).put(this.#token, OWNER);
    const pieces = transaction.objectStore(PIECES).getAll();
    await ending(transaction);
    return pieces.result as Piece[];
  }

  /** Makes all of the changes or none. */
  async write(changes: Change[]): Promise<void> {
    const transaction = await this.#transaction();
    const owner = transaction.objectStore(OWNER).get(OWNER);
    const pieces = transaction.objectStore(PIECES);
    owner.onsuccess = () => {
      if (owner.result !== this.#token) return;
      for (const { path, piece } of changes) {
        pieces.delete(IDBKeyRange.bound([path, piece?.from ?? 0], [path, Infinity]));
        if (piece) pieces.put(piece);
      }
    };
    await ending(transaction);
    if (owner.result !== this.#token) throw new TakenOver();
  }
}

function connect(name: string): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(PIECES, { keyPath: ["path", "from"] });
      request.result.createObjectStore(OWNER);
    };
    request.onsuccess = () => {
      // So that a later version of the site can upgrade it.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error ?? new Error("It did not open."));
  });
}

function ending(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error ?? new Error("A write was cut short."));
  });
}
