// The mouse, and a finger on the picture.

import type { Display } from "./display";
import { part } from "./dom";
import type { Send } from "./messages";

/** The buttons' numbers in the console, by their bits in `PointerEvent.buttons`. */
const BUTTONS = [
  [1, 0],
  [4, 1],
  [2, 2],
] as const;
/** How far a finger or a touchpad moves for one notch of a wheel, in CSS pixels. */
const NOTCH = 40;

export class Pointer {
  /** In a menu a finger scrolls, and so clicks only when it lifts. In play it is a mouse. */
  isInPlay = false;
  #finger: number | undefined;
  #buttons = 0;
  #place = { x: 0, y: 0 };
  #drag: { y: number; hasScrolled: boolean } | undefined;
  #turned = 0;

  constructor(
    private readonly send: Send,
    private readonly display: Display,
  ) {
    const stage = part("stage");
    for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const) {
      stage.addEventListener(kind, (event) => {
        // Of several fingers on the picture, the first is the pointer.
        if (this.#finger !== undefined && this.#finger !== event.pointerId) return;
        if (kind === "pointerdown") stage.setPointerCapture((this.#finger = event.pointerId));
        else if (event.pointerType === "touch" && this.#finger === undefined) return;
        else if (kind !== "pointermove") this.#finger = undefined;
        this.#follow(event);
      });
    }
    stage.addEventListener("wheel", (event) => this.#turn(event), { passive: false });
    addEventListener("contextmenu", (event) => event.preventDefault());
  }

  releaseAll(): void {
    this.#drag = undefined;
    this.#hold(0);
  }

  #follow(event: PointerEvent): void {
    if (event.type === "pointercancel") return this.releaseAll();
    if (event.type === "pointerdown" && event.pointerType === "touch" && !this.isInPlay) {
      this.#drag = { y: event.clientY, hasScrolled: false };
    }
    const drag = this.#drag;
    if (!drag || event.type === "pointerdown") {
      this.#place = this.display.placeOf(event);
      this.send("pointer", this.#place);
    }
    if (!drag) return this.#hold(event.buttons);
    const notches = Math.trunc((event.clientY - drag.y) / NOTCH);
    if (notches) {
      [drag.y, drag.hasScrolled] = [drag.y + notches * NOTCH, true];
      this.send("wheel", { notches });
    }
    if (event.type === "pointerup") {
      if (!drag.hasScrolled) this.#hold(1);
      this.releaseAll();
    }
  }

  #hold(buttons: number): void {
    for (const [bit, number] of BUTTONS) {
      if ((buttons ^ this.#buttons) & bit) {
        this.send("pointer", { ...this.#place, button: [number, Boolean(buttons & bit)] });
      }
    }
    this.#buttons = buttons;
  }

  #turn(event: WheelEvent): void {
    // With Ctrl it zooms the page.
    if (event.ctrlKey) return;
    event.preventDefault();
    this.#turned -= event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : NOTCH);
    if (Math.abs(this.#turned) >= NOTCH) {
      this.send("wheel", { notches: Math.sign(this.#turned) });
      this.#turned = 0;
    }
  }
}
