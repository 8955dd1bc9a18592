// Gamepads. A browser sends no events for their buttons, so they are polled while any is plugged in.

import type { Reports, Send } from "./messages";

const POLL_MILLIS = 4;

export class Pads {
  /** What the console was last told of each. */
  readonly #told = new Map<number, string>();
  #timer: number | undefined;

  constructor(
    private readonly send: Send,
    private readonly pressed: () => void,
  ) {
    addEventListener("gamepadconnected", () => this.#poll());
  }

  /** For a console that knows of none. */
  announce(): void {
    this.#told.clear();
    this.#poll();
  }

  rumble({ index, strength, millis }: Reports["rumble"]): void {
    const effect = { duration: millis, strongMagnitude: strength, weakMagnitude: strength };
    const pad = connected().find((pad) => pad.index === index);
    pad?.vibrationActuator?.playEffect("dual-rumble", effect).catch(() => undefined);
  }

  #poll(): void {
    const pads = connected();
    for (const { index, id, axes, buttons, mapping } of pads) {
      // On a pad that the browser does not know, later axes may be triggers, which do not rest in the middle.
      const sticks = axes.slice(0, mapping === "standard" ? 4 : 2);
      const state = {
        index,
        name: id,
        axes: sticks,
        buttons: buttons.map((it) => it.value || Number(it.pressed)),
      };
      const json = JSON.stringify(state);
      if (this.#told.get(index) === json) continue;
      this.#told.set(index, json);
      this.send("pad", state);
      if (buttons.some((button) => button.pressed)) this.pressed();
    }
    for (const index of this.#told.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#told.delete(index);
      this.send("padGone", { index });
    }
    clearTimeout(this.#timer);
    if (pads.length > 0) this.#timer = setTimeout(() => this.#poll(), POLL_MILLIS);
  }
}

function connected(): Gamepad[] {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    // The page around an iframe can forbid them.
    return [];
  }
}
