// Loads the player and the games. `host/src/export/site.rs` writes them, as scripts that each hold a piece.

import { XzReadableStream } from "xz-decompress";

import { part } from "./dom";
import type { Bytes } from "./messages";

declare const PLAYER_SIZE: number;

declare global {
  interface Window {
    multicartPiece: (base64: string) => void;
  }
}

/** Each list has the paths of one file's pieces. */
interface Listing {
  store: string | null;
  /** In a site with a Lua game, the runner follows it in the same file. */
  player: string[];
  wasm4?: string[];
  games: string[][];
}

export interface Contents {
  player: WebAssembly.Module;
  lua: Bytes;
  wasm4: Bytes | undefined;
  games: Bytes[];
}

export const listing = JSON.parse(document.body.dataset.contents ?? "") as Listing;

export async function loadContents(): Promise<Contents> {
  const arrived = new Map<Element | null, Bytes>();
  window.multicartPiece = (base64) => arrived.set(document.currentScript, decode(base64));
  const progress = part<HTMLProgressElement>("progress");
  progress.max = [listing.player, listing.wasm4 ?? [], ...listing.games].flat().length;

  const piece = (path: string): Promise<Bytes> =>
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = path;
      script.onload = script.onerror = () => {
        const bytes = arrived.get(script);
        progress.value += 1;
        if (bytes) resolve(bytes);
        else reject(new Error(`${path} did not arrive`));
      };
      document.head.append(script);
    });
  // Unpacking begins with the first piece, while the others are on their way.
  const file = async (paths: string[]): Promise<Bytes> => {
    const pieces = paths.map(piece);
    const packed = new ReadableStream<Bytes>({
      start: async (controller) => {
        for (const next of pieces) controller.enqueue(await next);
        controller.close();
      },
    });
    const unpacked = new Response(new XzReadableStream(packed)).arrayBuffer();
    const [, bytes] = await Promise.all([Promise.all(pieces), unpacked]);
    return new Uint8Array(bytes);
  };

  const both = file(listing.player);
  const [player, lua, wasm4, games] = await Promise.all([
    both.then((bytes) => WebAssembly.compile(bytes.subarray(0, PLAYER_SIZE))),
    both.then((bytes) => bytes.slice(PLAYER_SIZE)),
    listing.wasm4 && file(listing.wasm4),
    Promise.all(listing.games.map(file)),
  ]);
  arrived.clear();
  return { player, lua, wasm4, games };
}

function decode(base64: string): Bytes {
  // Only newer browsers have it, and it is many times as quick.
  const quick = (Uint8Array as { fromBase64?: (text: string) => Bytes }).fromBase64?.(base64);
  if (quick) return quick;
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
