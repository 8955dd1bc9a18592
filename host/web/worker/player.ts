// The instance of the player's module, and the passing of bytes to it.

import type { Bytes } from "../page/messages";

export type Callable = (...values: unknown[]) => unknown;

const encoder = new TextEncoder();

export class Player {
  #exports: WebAssembly.Exports = {};
  #memory = new WebAssembly.Memory({ initial: 0 });
  /** What the player may `take`. */
  #offered: Bytes[] = [];
  /** Once an exception has passed through the player, its state cannot be trusted. The page starts another. */
  #isBroken = false;

  instantiate(module: WebAssembly.Module, imports: WebAssembly.ModuleImports): void {
    const take = (index: number, to: number): void => {
      const bytes = this.#offered[index] ?? new Uint8Array();
      this.bytes(to, bytes.length).set(bytes);
    };
    this.#exports = new WebAssembly.Instance(module, { worker: { ...imports, take } }).exports;
    this.#memory = this.#exports.memory as WebAssembly.Memory;
  }

  receive(kind: string, fields: object, bytes: Bytes): void {
    if (this.#isBroken) return;
    const json = encoder.encode(JSON.stringify({ [kind]: fields }));
    this.#offered = [json, bytes];
    this.#isBroken = true;
    this.function("receive")?.(json.length, bytes.length);
    this.#isBroken = false;
  }

  /** Gives the length of the value's JSON, for the player to take. */
  offer(value: unknown): number {
    const json = encoder.encode(JSON.stringify(value));
    this.#offered = [json];
    return json.length;
  }

  function(name: string): Callable | undefined {
    return this.#exports[name] as Callable | undefined;
  }

  /** A view of the player's memory, which holds until the player runs again. */
  bytes(at: number, length: number): Bytes {
    return new Uint8Array(this.#memory.buffer, at >>> 0, length >>> 0);
  }
}
