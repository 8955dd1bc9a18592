// What the page and the player say to each other. `src/messages.rs` is the other side, and says what each means.

export type Bytes = Uint8Array<ArrayBuffer>;
type Nothing = Record<string, never>;

/** From the page to the player. */
export interface Orders {
  luaRunner: Nothing;
  wasm4Runner: Nothing;
  game: Nothing;
  file: { path: string; modified: number };
  verify: Nothing;
  open: { replay?: string; ended?: Ended; noPreviews: string[] };
  step: Nothing;
  state: Nothing;
  replay: { name: string };
  downloadReplay: Nothing;
  size: { width: number; height: number };
  fullScreen: { on: boolean };
  focus: { has: boolean };
  visible: { is: boolean };
  keyLabels: Record<string, string>;
  key: { key: string; pressed: boolean; text?: string };
  text: { text: string };
  pointer: { x: number; y: number; button?: [number, boolean] };
  wheel: { notches: number };
  pad: { index: number; name: string; buttons: number[]; axes: readonly number[] };
  padGone: { index: number };
  touched: { is: boolean };
  touch: { action: number; pressed: boolean };
  touchStick: { axis: number; x: number; y: number };
}

/** From the player. Its worker's script sees to `pixels` and `wake`, and passes on the rest. */
export interface Reports {
  calling: Calling;
  returned: Nothing;
  pixels: { left: number; top: number; width: number };
  busy: { is: boolean };
  wake: { after: number };
  written: { path: string; from: number; modified: number };
  removed: { path: string };
  settled: Nothing;
  sound: Nothing;
  rumble: { index: number; strength: number; millis: number };
  download: { name: string };
  look: Look;
  answer: { json: string };
  refusal: { cause: string };
  print: { line: string };
  panic: { cause: string };
}

type Message<Kinds> = {
  [Kind in keyof Kinds]: { kind: Kind; fields: Kinds[Kind]; bytes: Bytes };
}[keyof Kinds];
export type Order = Message<Orders>;
export type Report = Message<Reports>;

export type Send = <Kind extends keyof Orders>(kind: Kind, fields: Orders[Kind], bytes?: Bytes) => void;

/** The first thing that a worker is sent. */
export interface Start {
  player: WebAssembly.Module;
  canvas?: OffscreenCanvas;
}

export interface Calling {
  game: string;
  isPreview: boolean;
}

export interface Ended {
  game?: string;
  crash?: string;
}

export interface Look {
  controls: Controls | null;
  isInPlay: boolean;
  mayRewind: boolean;
  hasReplay: boolean;
  takesText: boolean;
  fullScreen: boolean;
  words: string;
}

export interface Controls {
  cross: (Control | null)[];
  fourWay: boolean;
  takesPointer: boolean;
  leftSticks: Control[];
  rightSticks: Control[];
  buttons: Control[];
  aspect: number | null;
}

export interface Control {
  number: number;
  title: string;
}
