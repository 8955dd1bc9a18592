// Loads a site and opens its console. `docs/web.md` describes `window.multicart`.

import { Console } from "./console";
import { listing, loadContents } from "./contents";
import { halt, wordsOf } from "./dom";
import { verify } from "./link";
import { linkedReplay } from "./replays";
import { Store } from "./store";

interface Multicart {
  verify(bytes: ArrayBuffer | ArrayBufferView | number[]): Promise<unknown>;
  state(): Promise<unknown>;
}

declare global {
  interface Window {
    multicart: Promise<Multicart>;
  }
}

async function open(): Promise<Multicart> {
  const name = `multicart ${listing.store ?? location.pathname.replace(/index\.html$/, "")}`;
  const displaced = new AbortController();
  const [contents, store, replay] = await Promise.all([
    loadContents(),
    Store.open(name, () => displaced.abort()),
    linkedReplay(),
  ]);
  const player = new Console(contents, store, replay);
  const giveWay = (): void => {
    player.close();
    halt("This game has moved to another tab.", "Play here");
  };
  if (displaced.signal.aborted) giveWay();
  displaced.signal.onabort = giveWay;
  await player.opened;
  return {
    state: () => player.state(),
    verify: (bytes) => {
      const whole = ArrayBuffer.isView(bytes)
        ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
        : new Uint8Array(bytes);
      return verify(contents, whole.slice());
    },
  };
}

window.multicart = open();
window.multicart.catch((error) => halt(`The console did not start: ${wordsOf(error)}`, "Try again"));
