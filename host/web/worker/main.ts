// The worker: it runs the player, keeps its timer and paints its canvas. `src/boundary.rs` is the other side.

import type { Bytes, Order, Report, Start } from "../page/messages";
import { Modules } from "./modules";
import { Player } from "./player";

const NO_BYTES = new Uint8Array();

function run({ player: module, canvas }: Start): void {
  const painter = canvas?.getContext("2d", { alpha: false });
  const player = new Player();
  const modules = new Modules(player);
  const decoder = new TextDecoder();

  // A timer that is set from a timer waits at least 4 ms, so each step begins from a message.
  const alarm = new MessageChannel();
  let timer: number | undefined;
  const wake = (after: number): void => {
    clearTimeout(timer);
    timer = setTimeout(() => alarm.port2.postMessage(null), Math.ceil(after));
  };
  alarm.port1.onmessage = () => player.receive("step", {}, NO_BYTES);

  const take = ({ kind, fields, bytes }: Report): void => {
    if (kind === "pixels") {
      const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
      painter?.putImageData(new ImageData(pixels, fields.width), fields.left, fields.top);
    } else if (kind === "wake") {
      wake(fields.after);
    } else {
      const copy = bytes.slice();
      postMessage({ kind, fields, bytes: copy }, [copy.buffer]);
    }
  };

  player.instantiate(module, {
    ...modules.imports(),
    send: (json: number, jsonLength: number, at: number, length: number) => {
      const message = JSON.parse(decoder.decode(player.bytes(json, jsonLength))) as object;
      const bytes: Bytes = player.bytes(at, length);
      for (const [kind, fields] of Object.entries(message) as [string, unknown][]) {
        take({ kind, fields, bytes } as Report);
      }
    },
    millis: () => performance.now(),
    date: () => Date.now(),
    minutes_behind_utc: () => new Date().getTimezoneOffset(),
    random: () => crypto.getRandomValues(new Int32Array(1))[0],
  });

  // A browser that is short of memory may clear the canvas.
  canvas?.addEventListener("contextrestored", () =>
    player.receive("size", { width: canvas.width, height: canvas.height }, NO_BYTES),
  );

  onmessage = ({ data: { kind, fields, bytes } }: MessageEvent<Order>) => {
    if (kind === "size" && canvas) {
      [canvas.width, canvas.height] = [fields.width, fields.height];
    }
    player.receive(kind, fields, bytes);
  };
}

onmessage = ({ data }: MessageEvent<Start>) => run(data);
