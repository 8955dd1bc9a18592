// Replays on their way in and out: linked, dropped and downloaded.

import { notify, wordsOf } from "./dom";
import type { Bytes } from "./messages";

/** The engine's limit on a journal. */
const LONGEST = 128 << 20;

export interface Replay {
  name: string;
  bytes: Bytes;
}

/** The one that `?replay=` names. A link can name no file outside the page's folder. */
export async function linkedReplay(): Promise<Replay | undefined> {
  const name = new URLSearchParams(location.search).get("replay");
  if (!name) return undefined;
  return reading(name, async () => {
    const steps = name.split("/");
    if (steps.some((step) => step === "" || step === "..")) throw new Error("it must lie beside the page");
    const response = await fetch(steps.map(encodeURIComponent).join("/"), { mode: "same-origin" });
    if (!response.ok) throw new Error(`the site answered ${response.status}`);
    return response.blob();
  });
}

export function onDroppedReplay(take: (replay: Replay) => void): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void reading(file.name, () => Promise.resolve(file)).then((replay) => replay && take(replay));
  });
}

async function reading(name: string, open: () => Promise<Blob>): Promise<Replay | undefined> {
  try {
    const file = await open();
    if (file.size > LONGEST) throw new Error(`it is over the limit of ${LONGEST >> 20} MiB`);
    return { name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch (error) {
    notify(`The replay ${name} cannot be read: ${wordsOf(error)}`);
    return undefined;
  }
}

export function download(name: string, bytes: Bytes): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
