// The page's copy of the player's files. It outlives a worker, and goes to the database as fast as that takes it.

import { type Change, Database, type Piece, TakenOver } from "./database";
import { notify, wordsOf } from "./dom";

const RETRY_MILLIS = 2000;

export class Store {
  /** Each piece replaces all of the file from its own place on. */
  readonly #files = new Map<string, Piece[]>();
  /** For each file that the database lacks, where the first new byte is. */
  #unsaved = new Map<string, number>();
  #database: Database | undefined;
  #isSaving = false;
  #isDue = false;

  /** `displaced` is called when another tab opens the same store. Nothing is saved after that. */
  private constructor(private readonly displaced: () => void) {}

  static async open(name: string, displaced: () => void): Promise<Store> {
    const store = new Store(displaced);
    try {
      const tabs = new BroadcastChannel(name);
      const database = new Database(name);
      for (const piece of await database.takeOver()) store.#add(piece);
      store.#database = database;
      // The database says who has it, since two tabs that open at once each hear of the other.
      tabs.onmessage = () => void store.#save();
      tabs.postMessage(null);
    } catch (error) {
      console.warn(error);
      notify("This browser keeps nothing for this page, so scores and games will be gone when it closes.");
    }
    return store;
  }

  /** Each file as one piece. */
  files(): Piece[] {
    return [...this.#files.keys()].flatMap((path) => this.#rest(path, 0) ?? []);
  }

  /** Takes in changes that belong together. */
  apply(changes: Change[]): void {
    for (const { path, piece } of changes) {
      if (piece) this.#add(piece);
      else this.#files.delete(path);
      this.#changed(path, piece?.from ?? 0);
    }
    void this.#save();
  }

  #add(piece: Piece): void {
    const pieces = this.#files.get(piece.path) ?? [];
    while ((pieces.at(-1)?.from ?? -1) >= piece.from) pieces.pop();
    pieces.push(piece);
    this.#files.set(piece.path, pieces);
  }

  /** A file from the start of one of its pieces on. */
  #rest(path: string, from: number): Piece | undefined {
    const pieces = this.#files.get(path)?.filter((piece) => piece.from >= from) ?? [];
    const last = pieces.at(-1);
    if (!last) return undefined;
    const bytes = new Uint8Array(last.from + last.bytes.length - from);
    for (const piece of pieces) {
      bytes.set(piece.bytes.subarray(0, bytes.length - (piece.from - from)), piece.from - from);
    }
    return { path, from, bytes, modified: last.modified };
  }

  #changed(path: string, from: number): void {
    this.#unsaved.set(path, Math.min(from, this.#unsaved.get(path) ?? from));
  }

  async #save(): Promise<void> {
    const database = this.#database;
    this.#isDue = true;
    if (!database || this.#isSaving) return;
    this.#isSaving = true;
    let hasFailed = false;
    while (this.#isDue) {
      const batch = [...this.#unsaved];
      [this.#unsaved, this.#isDue] = [new Map<string, number>(), false];
      try {
        await database.write(batch.map(([path, from]) => ({ path, piece: this.#rest(path, from) })));
        if (hasFailed) notify("");
        hasFailed = false;
      } catch (error) {
        if (error instanceof TakenOver) return this.displaced();
        database.disconnect();
        for (const [path, from] of batch) this.#changed(path, from);
        if (!hasFailed) notify(`Scores and games are not being saved. ${wordsOf(error)}`);
        [hasFailed, this.#isDue] = [true, true];
        await new Promise((resolve) => setTimeout(resolve, RETRY_MILLIS));
      }
    }
    this.#isSaving = false;
  }
}
