// The on-screen controls: a game's own while it is played, and else those of the menus.

import { part } from "./dom";
import type { Control, Controls, Look, Send } from "./messages";
import { type Switch, button, cross, hold, releaseAll, stick } from "./widgets";

export class Touch {
  /** The JSON of the controls that are shown. */
  #shown = "";

  constructor(private readonly send: Send) {
    this.isInUse = matchMedia("(pointer: coarse)").matches;
    addEventListener("pointerdown", ({ pointerType }) => (this.isInUse = pointerType !== "mouse"), true);
    // The keys of a phone's own keyboard have no code.
    addEventListener("keydown", ({ code }) => code && (this.isInUse = false));
    for (const id of ["pause", "back"]) hold(part(id), this.#key("Escape"));
    hold(part("rewind"), this.#key("Backspace"));
  }

  /** The controls show from a touch until another device is used. */
  get isInUse(): boolean {
    return document.body.classList.contains("touched");
  }

  set isInUse(isInUse: boolean) {
    if (isInUse === this.isInUse) return;
    document.body.classList.toggle("touched", isInUse);
    this.announce();
  }

  announce(): void {
    this.send("touched", { is: this.isInUse });
  }

  show({ controls }: Look): void {
    const json = JSON.stringify(controls);
    if (json === this.#shown) return;
    this.#shown = json;
    releaseAll(part("controls"));
    const [left, right] = controls ? this.#ofGame(controls) : this.#ofMenus();
    part("left").replaceChildren(...left);
    part("right").replaceChildren(...right);
    part("controls").classList.toggle("of-menus", !controls);
    document.body.style.setProperty("--aspect", String(controls?.aspect ?? ""));
  }

  releaseAll(): void {
    releaseAll(document.body);
  }

  #ofGame(controls: Controls): [HTMLElement[], HTMLElement[]] {
    const action = ({ number, title }: Control): Switch => ({
      title,
      set: (pressed) => this.send("touch", { action: number, pressed }),
    });
    const axis = ({ number, title }: Control): HTMLElement =>
      stick(title, (x, y) => this.send("touchStick", { axis: number, x, y }));
    const arms = controls.cross.map((arm) => arm && action(arm));
    const crosses = arms.some(Boolean) ? [cross(arms, controls.fourWay)] : [];
    return [
      [...crosses, ...controls.leftSticks.map(axis)],
      [...controls.rightSticks.map(axis), ...controls.buttons.map(action).map(button)],
    ];
  }

  #ofMenus(): [HTMLElement[], HTMLElement[]] {
    const arrows = ["Left", "Right", "Up", "Down"].map((key) => this.#key(key));
    return [
      [cross(arrows, true)],
      [button(this.#key("Return", "Select")), button(this.#key("Escape", "Back"))],
    ];
  }

  #key(key: string, title = key): Switch {
    return { title, set: (pressed) => this.send("key", { key, pressed }) };
  }
}
