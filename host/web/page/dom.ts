// The parts of `index.html`, and what the page says in its own words.

export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function wordsOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows a line over the game until it is clicked away. An empty one takes it back. */
export function notify(text: string): void {
  const notice = part("notice");
  notice.textContent = text;
  notice.hidden = !text;
  notice.onclick = () => notify("");
}

/** Covers the game, which has ended. Its button loads the page again. */
export function halt(text: string, button: string): void {
  part("cover").hidden = false;
  part("progress").hidden = true;
  part("reason").textContent = text;
  const again = part("again");
  again.hidden = false;
  again.textContent = button;
  again.onclick = () => location.reload();
  again.focus({ preventScroll: true });
}
