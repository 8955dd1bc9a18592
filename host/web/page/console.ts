// The console on the page. It has one worker at a time, and starts another when a cartridge has taken that one down.

import type { Contents } from "./contents";
import type { Change } from "./database";
import { Devices } from "./devices";
import { halt, part } from "./dom";
import { type Death, Link } from "./link";
import type { Orders, Report, Send } from "./messages";
import { type Replay, download, onDroppedReplay } from "./replays";
import type { Store } from "./store";

const MOST_DEATHS = 3;

export class Console {
  /** Settles when the first picture is on the page, or the page is hidden. */
  readonly opened: Promise<void>;
  #settle = { resolve: (): void => undefined, reject: (error: Error): void => void error };
  #link: Link | undefined;
  /** How many workers have died since the player last pressed anything. */
  #deaths = 0;
  /** Those that are not yet settled. */
  #changes: Change[] = [];
  readonly #noPreviews: string[] = [];
  readonly #send: Send = (kind, fields, bytes) => this.#link?.send(kind, fields, bytes);
  readonly #devices = new Devices(this.#send);

  constructor(
    private readonly contents: Contents,
    private readonly store: Store,
    replay: Replay | undefined,
  ) {
    this.opened = new Promise((resolve, reject) => (this.#settle = { resolve, reject }));
    this.#start({ replay: replay?.name }, replay);
    if (document.hidden) this.#settle.resolve();
    for (const press of ["keydown", "pointerdown"]) addEventListener(press, () => (this.#deaths = 0));
    onDroppedReplay(({ name, bytes }) => this.#send("replay", { name }, bytes));
  }

  state(): Promise<unknown> {
    return this.#link?.ask("state") ?? Promise.resolve(null);
  }

  close(): void {
    this.#link?.end();
    this.#settle.resolve();
  }

  #start(opening: Omit<Orders["open"], "noPreviews">, replay?: Replay): void {
    [this.#changes, part("busy").hidden] = [[], true];
    this.#link = new Link(this.contents, this.#devices.display.newCanvas(), {
      report: (report) => this.#take(report),
      died: (death) => this.#recover(death),
    });
    for (const { path, modified, bytes } of this.store.files()) this.#send("file", { path, modified }, bytes);
    this.#send("open", { ...opening, noPreviews: this.#noPreviews }, replay?.bytes);
    this.#devices.announce();
  }

  #recover({ calling, crash }: Death): void {
    if (calling?.isPreview) {
      this.#noPreviews.push(calling.game);
      this.#start({});
    } else if (++this.#deaths < MOST_DEATHS) {
      this.#start({ ended: { game: calling?.game, crash } });
    } else {
      this.#settle.reject(new Error(crash ?? "it hung"));
      halt(`The console stopped: ${crash ?? "it hung"}`, "Try again");
    }
  }

  #take({ kind, fields, bytes }: Report): void {
    switch (kind) {
      case "written":
        this.#changes.push({ path: fields.path, piece: { ...fields, bytes } });
        return;
      case "removed":
        this.#changes.push(fields);
        return;
      case "settled":
        return this.store.apply(this.#changes.splice(0));
      case "busy":
        part("busy").hidden = !fields.is;
        return;
      case "sound":
        return this.#devices.speaker.play(bytes);
      case "rumble":
        return this.#devices.pads.rumble(fields);
      case "download":
        return download(fields.name, bytes);
      case "look":
        this.#devices.show(fields);
        part("cover").hidden = true;
        return this.#settle.resolve();
    }
  }
}
