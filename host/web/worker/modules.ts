// Runs cartridges' modules for the player. `src/modules.rs` is the other side.

import type { Callable, Player } from "./player";

type Trap = "OutOfMemory" | "Unreachable" | "StackOverflow" | "OutOfBounds" | { Other: string };
type Failure = "Stopped" | { Invalid: string } | { UnknownImport: string } | { Trap: Trap };

/** Ends a module's call from inside one of its imports. */
class Stop extends Error {
  constructor(readonly failure: Failure) {
    super();
  }
}

/** Stands in for C's `longjmp` in the Lua runner. One serves for all, since making an error is slow. */
const LUA_ERROR = new Error("a Lua error was not caught");
/** An allocator that is refused memory aborts. With over half of the limit in use, that is the likely cause. */
const NEARLY_FULL = 256 << 20;

const decoder = new TextDecoder();

interface Loaded {
  module: WebAssembly.Module;
  names: Set<string>;
  exports: WebAssembly.Exports;
}

export class Modules {
  readonly #loaded = new Map<number, Loaded>();
  /** That of the module which is being called. */
  #memory: WebAssembly.Memory | undefined;
  #isStopped = false;
  #isInImport = false;

  constructor(private readonly player: Player) {}

  /** For the player to import. */
  imports(): WebAssembly.ModuleImports {
    const { player } = this;
    const text = (at: number, length: number): string => decoder.decode(player.bytes(at, length));
    const called = (at: number, length: number): Uint8Array =>
      new Uint8Array(this.#memory?.buffer ?? new ArrayBuffer(0), at >>> 0, length >>> 0);
    return {
      compile: (handle: number, at: number, length: number) =>
        this.#attempt(() => {
          const module = new WebAssembly.Module(player.bytes(at, length));
          const names = new Set(WebAssembly.Module.exports(module).map(({ name }) => name));
          this.#loaded.set(handle, { module, names, exports: {} });
        }),
      instantiate: (handle: number) =>
        this.#attempt(() => {
          const loaded = this.#loaded.get(handle);
          if (loaded) loaded.exports = new WebAssembly.Instance(loaded.module, this.#link(loaded)).exports;
        }),
      call: (handle: number, name: number, length: number, argument: number, result: number) =>
        this.#attempt(() => {
          const exports = this.#loaded.get(handle)?.exports ?? {};
          this.#memory = exports.memory as WebAssembly.Memory;
          const value = Number((exports[text(name, length)] as Callable)(argument));
          const place = player.bytes(result, 4);
          new DataView(place.buffer).setInt32(place.byteOffset, value, true);
        }),
      exports: (handle: number, name: number, length: number) =>
        this.#loaded.get(handle)?.names.has(text(name, length)),
      discard: (handle: number) => this.#loaded.delete(handle),
      memory_size: () => this.#memorySize(),
      read_memory: (at: number, length: number, to: number) =>
        player.bytes(to, length).set(called(at, length)),
      write_memory: (at: number, length: number, from: number) =>
        called(at, length).set(player.bytes(from, length)),
      stop: () => (this.#isStopped = true),
    };
  }

  #memorySize(): number {
    return this.#memory?.buffer.byteLength ?? 0;
  }

  /** Gives 0, or the length of the failure for the player to take. */
  #attempt(work: () => void): number {
    try {
      work();
      return 0;
    } catch (error) {
      // The player was cut short inside an import, as by a full stack, and cannot go on.
      if (this.#isInImport) throw error;
      return this.player.offer(failureOf(error, this.#memorySize()));
    } finally {
      this.#memory = undefined;
    }
  }

  #link(loaded: Loaded): WebAssembly.Imports {
    const names = WebAssembly.Module.imports(loaded.module).map(({ name }) => name);
    return {
      multicart: Object.fromEntries(names.map((name) => [name, this.#import(name)])),
      lua: {
        try: (attempt: number) => {
          try {
            (loaded.exports.lua_attempt as Callable)(attempt);
          } catch (error) {
            if (error !== LUA_ERROR) throw error;
          }
        },
        throw: () => {
          throw LUA_ERROR;
        },
      },
    };
  }

  /** The player exports a twin of each function that a module may import. None has over six arguments. */
  #import(name: string): Callable {
    const twin = this.player.function(`multicart.${name}`);
    return (a, b, c, d, e, f) => {
      if (!twin) throw new Stop({ UnknownImport: name });
      this.#isInImport = true;
      const result = twin(a, b, c, d, e, f);
      this.#isInImport = false;
      if (!this.#isStopped) return result;
      this.#isStopped = false;
      throw new Stop("Stopped");
    };
  }
}

/** Browsers tell traps apart only by their words. */
function failureOf(error: unknown, memorySize: number): Failure {
  if (error instanceof Stop) return error.failure;
  const words = error instanceof Error ? error.message : String(error);
  if (error instanceof WebAssembly.CompileError || error instanceof WebAssembly.LinkError) {
    return { Invalid: words };
  }
  if (/call stack|recursion/i.test(words)) return { Trap: "StackOverflow" };
  if (/out of memory/i.test(words)) return { Trap: "OutOfMemory" };
  if (/unreachable/i.test(words)) return { Trap: memorySize > NEARLY_FULL ? "OutOfMemory" : "Unreachable" };
  if (/out of bounds/i.test(words)) return { Trap: "OutOfBounds" };
  return { Trap: { Other: words } };
}
