// Plays the player's sound, which comes in short pieces, each straight after the last.

import type { Bytes } from "./messages";

const RATE = 48_000;
/** In seconds: how far ahead a sound starts, and how far behind the picture it may fall. */
const [LEAD, LONGEST_LAG] = [0.03, 0.2];
/** The device is let go after this much silence. */
const IDLE_MILLIS = 10_000;

export class Speaker {
  #context: AudioContext | undefined;
  /** The frame at which the next piece starts. */
  #next = 0;
  #idle: number | undefined;

  /** A browser allows sound only once the player has pressed something. */
  wake(): void {
    const context = (this.#context ??= new AudioContext({ sampleRate: RATE }));
    if (context.state !== "running") void context.resume();
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void context.suspend(), IDLE_MILLIS);
  }

  /** The bytes are stereo samples. */
  play(bytes: Bytes): void {
    const context = this.#context;
    if (!context) return;
    this.wake();
    const now = context.currentTime * RATE;
    if (this.#next <= now) this.#next = Math.ceil(now + LEAD * RATE);
    if (this.#next > now + LONGEST_LAG * RATE) return;
    const samples = new Float32Array(bytes.buffer);
    const buffer = context.createBuffer(2, samples.length / 2, RATE);
    for (const side of [0, 1]) {
      buffer.getChannelData(side).set(samples.filter((_, index) => index % 2 === side));
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / RATE);
    this.#next += buffer.length;
  }
}
