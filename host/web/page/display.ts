// The canvas: its size, and full screen.

import { part } from "./dom";
import type { Look, Send } from "./messages";

/** The processor draws every pixel, so past this many the browser enlarges the picture. */
const MOST_PIXELS = 2560 * 1440;

export class Display {
  readonly #stage = part("stage");
  #canvas: HTMLCanvasElement | undefined;
  #size = { width: 0, height: 0 };
  /** As the console's settings last said. */
  #wantsFullScreen: boolean | undefined;

  constructor(private readonly send: Send) {
    new ResizeObserver(() => this.#measure()).observe(this.#stage);
    this.#watchDensity();
    document.addEventListener("fullscreenchange", () => this.#tellFullScreen());
  }

  /** A canvas serves only one worker. Call `announce` once that has opened its console. */
  newCanvas(): OffscreenCanvas {
    this.#canvas = document.createElement("canvas");
    this.#stage.replaceChildren(this.#canvas);
    return this.#canvas.transferControlToOffscreen();
  }

  announce(): void {
    [this.#size, this.#wantsFullScreen] = [{ width: 0, height: 0 }, undefined];
    this.#measure();
    this.#tellFullScreen();
  }

  show(look: Look): void {
    if (this.#wantsFullScreen === !look.fullScreen && look.fullScreen !== isFullScreen()) {
      this.toggleFullScreen();
    }
    this.#wantsFullScreen = look.fullScreen;
  }

  toggleFullScreen(): void {
    if (!document.fullscreenEnabled) return this.#tellFullScreen();
    const change = isFullScreen() ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(() => this.#tellFullScreen());
  }

  /** In the canvas's pixels. */
  placeOf({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const { left, top, width } = this.#stage.getBoundingClientRect();
    const scale = this.#size.width / Math.max(width, 1);
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  #tellFullScreen(): void {
    this.send("fullScreen", { on: isFullScreen() });
  }

  #measure(): void {
    const box = this.#stage.getBoundingClientRect();
    const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / Math.max(box.width * box.height, 1)));
    const pixels = (length: number): number => Math.max(Math.round(length * scale), 1);
    const size = { width: pixels(box.width), height: pixels(box.height) };
    if (size.width !== this.#size.width || size.height !== this.#size.height) {
      this.#size = size;
      this.send("size", size);
    }
  }

  /** The density changes when the window goes to another display. */
  #watchDensity(): void {
    const changed = (): void => {
      this.#measure();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
  }
}

function isFullScreen(): boolean {
  return Boolean(document.fullscreenElement);
}
