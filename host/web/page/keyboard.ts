// The keyboard. The console knows a key by SDL's name for its place.

import { part } from "./dom";
import type { Look, Send } from "./messages";

/** Those that SDL spells otherwise than `KeyboardEvent.code`, beyond the patterns in `nameOf`. */
const NAMES: Record<string, string> = {
  Enter: "Return",
  Minus: "-",
  Equal: "=",
  BracketLeft: "[",
  BracketRight: "]",
  Backslash: "\\",
  Semicolon: ";",
  Quote: "'",
  Backquote: "`",
  Comma: ",",
  Period: ".",
  Slash: "/",
  ContextMenu: "Application",
  NumpadDivide: "Keypad /",
  NumpadMultiply: "Keypad *",
  NumpadSubtract: "Keypad -",
  NumpadAdd: "Keypad +",
  NumpadDecimal: "Keypad .",
  NumpadEqual: "Keypad =",
  NumpadComma: "Keypad ,",
};
/** Reload, full screen and the developer's tools. */
const BROWSERS_KEYS = ["F5", "F11", "F12"];

function nameOf(code: string): string {
  return (
    NAMES[code] ??
    code
      .replace(/^(Key|Digit|Arrow)/, "")
      .replace(/^Numpad/, "Keypad ")
      .replace(/^(Shift|Alt|Control)(Left|Right)$/, "$2 $1")
      .replace(/Control$/, "Ctrl")
  );
}

/** Only some browsers have it. */
interface Layouts {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

export class Keyboard {
  readonly #held = new Set<string>();
  /** It has the focus while text is taken, since accents and input methods need a field to work in. */
  readonly #field = part<HTMLInputElement>("typing");
  #isInPlay = false;
  #needsField = false;

  /** `shortcut` does what the page itself has on a key, and says whether there is anything. */
  constructor(
    private readonly send: Send,
    shortcut: (event: KeyboardEvent) => boolean,
  ) {
    addEventListener("keydown", (event) => {
      if (shortcut(event)) event.preventDefault();
      else this.#press(event);
    });
    addEventListener("keyup", ({ code, key }) => {
      // macOS tells of no release while Command is down.
      if (key === "Meta") this.releaseAll();
      else this.#release(nameOf(code || key));
    });
    addEventListener("click", () => this.#focusField());
    this.#field.addEventListener("input", (event) => event.isComposing || this.#typed());
    this.#field.addEventListener("compositionend", () => this.#typed());
  }

  /** Tells the console what is printed on the keys. */
  async sendLabels(): Promise<void> {
    const layout = await (navigator as Layouts).keyboard?.getLayoutMap().catch(() => undefined);
    const labels = [...(layout ?? [])].filter(([code]) => !code.startsWith("Digit"));
    this.send(
      "keyLabels",
      Object.fromEntries(labels.map(([code, key]) => [nameOf(code), key.toUpperCase()])),
    );
  }

  /** A finger types on the console's own keys, unless the game has the pointer. Then a tap brings the phone's. */
  show(look: Look, isTouched: boolean): void {
    this.#isInPlay = look.isInPlay;
    this.#needsField = look.takesText && (!isTouched || Boolean(look.controls?.takesPointer));
    if (document.hasFocus()) this.#focusField();
  }

  #focusField(): void {
    if (this.#needsField) this.#field.focus({ preventScroll: true });
    else this.#field.blur();
  }

  releaseAll(): void {
    for (const key of this.#held) this.#release(key);
  }

  #press(event: KeyboardEvent): void {
    if (this.#isBrowsers(event)) return;
    event.preventDefault();
    const key = nameOf(event.code || event.key);
    const text = [...event.key].length === 1 ? event.key : undefined;
    if (!this.#held.has(key)) {
      this.#held.add(key);
      this.send("key", { key, pressed: true, text });
    } else if (text) {
      this.send("text", { text });
    }
  }

  #isBrowsers(event: KeyboardEvent): boolean {
    const isComposing = event.isComposing || ["Dead", "Process", "Unidentified"].includes(event.key);
    // A game may have Ctrl as a button. AltGr comes as Ctrl with Alt.
    const isShortcut = event.ctrlKey && !event.altKey && event.key !== "Control";
    return (
      event.metaKey ||
      BROWSERS_KEYS.includes(event.code) ||
      (isShortcut && (!this.#isInPlay || event.code === "KeyR")) ||
      (isComposing && event.target === this.#field) ||
      (event.target instanceof HTMLButtonElement && event.target.id === "again")
    );
  }

  #release(key: string): void {
    if (this.#held.delete(key)) this.send("key", { key, pressed: false });
  }

  #typed(): void {
    if (this.#field.value) this.send("text", { text: this.#field.value });
    this.#field.value = "";
  }
}
