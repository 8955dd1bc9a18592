// One worker with a player in it, and its watchdog. No code can be stopped from inside a worker, so the page ends it.

import type { Contents } from "./contents";
import type { Bytes, Calling, Report, Send, Start } from "./messages";

declare const WORKER_SCRIPT: string;

/** The limit on one call of a cartridge is counted in parts, so that a sleeping computer uses up only one. */
const LIMIT = { parts: 8, millis: 250 };

// From a blob, a worker also starts in a sandboxed iframe and in a page that is opened from the disk.
const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** The first starts while the site loads. */
const ready = [new Worker(script)];

/** Why a worker was ended. With no `crash`, it hung. */
export interface Death {
  calling: Calling | undefined;
  crash: string | undefined;
}

export interface Listener {
  report(report: Report): void;
  died(death: Death): void;
}

interface Question {
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

export class Link {
  readonly #worker = ready.pop() ?? new Worker(script);
  readonly #questions: Question[] = [];
  #calling: Calling | undefined;
  #silentParts = 0;
  #watch: number | undefined;
  #isEnded = false;

  constructor(
    contents: Contents,
    canvas: OffscreenCanvas | undefined,
    private readonly listener?: Listener,
  ) {
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => this.#take(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#die(event.message || "its worker did not start");
    };
    this.#worker.postMessage({ player: contents.player, canvas } satisfies Start, canvas ? [canvas] : []);
    this.send("luaRunner", {}, contents.lua);
    if (contents.wasm4) this.send("wasm4Runner", {}, contents.wasm4);
    for (const game of contents.games) this.send("game", {}, game);
  }

  readonly send: Send = (kind, fields, bytes = new Uint8Array()) =>
    this.#worker.postMessage({ kind, fields, bytes });

  ask(kind: "state" | "verify", bytes?: Bytes): Promise<unknown> {
    if (this.#isEnded) return Promise.resolve(null);
    this.send(kind, {}, bytes);
    return new Promise((resolve, reject) => this.#questions.push({ resolve, reject }));
  }

  /** Questions that are still open get null. */
  end(): void {
    this.#isEnded = true;
    this.#calling = undefined;
    this.#worker.terminate();
    for (const question of this.#questions.splice(0)) question.resolve(null);
  }

  #take(report: Report): void {
    if (this.#isEnded) return;
    switch (report.kind) {
      case "calling":
        [this.#calling, this.#silentParts] = [report.fields, 0];
        this.#watch ??= setInterval(() => this.#check(), LIMIT.millis);
        return;
      case "returned":
        this.#calling = undefined;
        return;
      case "answer":
        return this.#questions.shift()?.resolve(JSON.parse(report.fields.json));
      case "refusal":
        return this.#questions.shift()?.reject(new Error(report.fields.cause));
      case "print":
        return console.log(report.fields.line);
      case "panic":
        return this.#die(report.fields.cause);
      default:
        this.listener?.report(report);
    }
  }

  #check(): void {
    if (!this.#calling) {
      clearInterval(this.#watch);
      this.#watch = undefined;
    } else if (++this.#silentParts > LIMIT.parts) {
      this.#die(undefined);
    }
  }

  #die(crash: string | undefined): void {
    if (this.#isEnded) return;
    const death = { calling: this.#calling, crash };
    this.end();
    this.listener?.died(death);
  }
}

/** Re-runs a replay in a worker of its own, so that the game on screen goes on. */
export function verify(contents: Contents, replay: Bytes): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const link = new Link(contents, undefined, {
      report: () => undefined,
      died: ({ crash }) => reject(new Error(crash ? `the game crashed: ${crash}` : "the game hung")),
    });
    link
      .ask("verify", replay)
      .then(resolve, reject)
      .finally(() => link.end());
  });
}
