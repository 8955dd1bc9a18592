// Joins the browser's devices and the page's own buttons to the console.

import { Display } from "./display";
import { part } from "./dom";
import { Keyboard } from "./keyboard";
import type { Look, Send } from "./messages";
import { Pads } from "./pads";
import { Pointer } from "./pointer";
import { Speaker } from "./speaker";
import { Touch } from "./touch";

export class Devices {
  readonly speaker = new Speaker();
  readonly display: Display;
  readonly pads: Pads;
  readonly #keyboard: Keyboard;
  readonly #pointer: Pointer;
  readonly #touch: Touch;

  constructor(private readonly send: Send) {
    this.display = new Display(send);
    this.#pointer = new Pointer(send, this.display);
    this.#touch = new Touch(send);
    this.#keyboard = new Keyboard(send, (event) => this.#shortcut(event));
    this.pads = new Pads(send, () => {
      this.#touch.isInUse = false;
      this.speaker.wake();
    });
    // A touch counts as a gesture only when it ends.
    for (const gesture of ["keydown", "mousedown", "pointerup"]) {
      addEventListener(gesture, () => this.speaker.wake(), true);
    }
    addEventListener("pointerdown", () => focus(), true);
    addEventListener("focus", () => this.#focused(true));
    addEventListener("blur", () => this.#focused(false));
    document.addEventListener("visibilitychange", () => send("visible", { is: !document.hidden }));
    // A button with the focus would take Space and Enter from the game.
    part("bar").onmousedown = (event) => event.preventDefault();
    part("full").hidden = !document.fullscreenEnabled;
    part("full").onclick = () => this.display.toggleFullScreen();
    part("download").onclick = () => send("downloadReplay", {});
    // Escape leaves full screen, and the page never hears the key.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? this.#pause());
    // Making a GIF holds up the console.
    addEventListener("keydown", ({ code }) => code === "F9" && this.#pause());
    focus();
    part("tip").hidden = document.hasFocus();
  }

  /** Tells a new console what there is. */
  announce(): void {
    this.display.announce();
    this.pads.announce();
    this.#touch.announce();
    if (document.hidden) this.send("visible", { is: false });
    if (!document.hasFocus()) this.send("focus", { has: false });
    void this.#keyboard.sendLabels();
  }

  show(look: Look): void {
    this.display.show(look);
    this.#touch.show(look);
    this.#keyboard.show(look, this.#touch.isInUse);
    this.#pointer.isInPlay = look.isInPlay;
    document.body.classList.toggle("in-play", look.isInPlay);
    part("pause").hidden = !look.controls;
    part("back").hidden = Boolean(look.controls);
    part("rewind").hidden = !look.mayRewind;
    part("download").hidden = !look.hasReplay;
    part("words").textContent = look.words;
  }

  #shortcut({ code, altKey, repeat }: KeyboardEvent): boolean {
    const isFullScreen = code === "Enter" && altKey;
    const isDownload = code === "F8" && !part("download").hidden;
    if (isFullScreen && !repeat) this.display.toggleFullScreen();
    if (isDownload && !repeat) this.send("downloadReplay", {});
    return isFullScreen || isDownload;
  }

  #pause(): void {
    this.send("visible", { is: false });
    this.send("visible", { is: !document.hidden });
  }

  #focused(has: boolean): void {
    part("tip").hidden = true;
    if (!has) for (const device of [this.#keyboard, this.#pointer, this.#touch]) device.releaseAll();
    this.send("focus", { has });
  }
}
