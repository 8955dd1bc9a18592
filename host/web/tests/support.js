// What the tests and the benchmark share: the desktop's program, sites on loopback, and a real Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
export const DESKTOP = { viewport: { width: 960, height: 540 } };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 3,
};

export const checkout = (name) => path.join(import.meta.dirname, "../../..", name);

/** Waits until `look` gives something. The deadline is only there to end a test that has failed. */
export async function eventually(what, look) {
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(25)) {
    const value = await look();
    if (value) return value;
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** A temporary folder that is served with no special headers, and a browser. */
export class Bench {
  folder = fs.mkdtempSync(path.join(tmpdir(), "multicart-"));
  #server = createServer((request, response) => {
    const { pathname } = new URL(request.url, this.origin);
    const file = this.path(decodeURIComponent(pathname).replace(/\/$/, "/index.html"));
    fs.readFile(file, (error, bytes) => {
      response.writeHead(error ? 404 : 200, { "content-type": TYPES[path.extname(file)] ?? "binary/other" });
      response.end(bytes);
    });
  });

  static async start() {
    const bench = new Bench();
    await new Promise((resolve) => bench.#server.listen(0, "127.0.0.1", resolve));
    bench.origin = `http://127.0.0.1:${bench.#server.address().port}`;
    const found = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    bench.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? found(),
      args: ["--disable-gpu", "--disable-quic", "--disable-sync"],
    });
    return bench;
  }

  async stop() {
    await this.browser.close();
    this.#server.close();
    fs.rmSync(this.folder, { recursive: true });
  }

  path(name) {
    return path.join(this.folder, name);
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
    return name;
  }

  /** Runs the desktop's program with these arguments, split at spaces, and gives what it printed. */
  multicart(line, input = "") {
    const program = process.env.MULTICART_BINARY ?? checkout("target/debug/multicart");
    const env = { ...process.env, MULTICART_HOME: this.path("home") };
    return execFileSync(program, line.split(" "), { cwd: this.folder, env, input, encoding: "utf8" });
  }

  /** Gives the site's address. */
  export(name, games) {
    this.multicart(`export ${games} --out ${name}`);
    return `${this.origin}/${name}/`;
  }

  /** A browser profile for one test, which fails if a page throws or asks another origin for anything. */
  async profile(test, device = DESKTOP) {
    const context = await this.browser.newContext(device);
    context.setDefaultTimeout(90_000);
    const troubles = [];
    context.on("weberror", (trouble) => troubles.push(trouble.error().stack));
    context.on("request", (request) => {
      if (/^https?:/.test(request.url()) && !request.url().startsWith(this.origin))
        troubles.push(request.url());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(troubles, []);
    });
    return context;
  }

  /** Opens a site in a new profile. `prepare` runs in the page before the site does. */
  async open(test, address, { device, prepare } = {}) {
    const context = await this.profile(test, device);
    if (prepare) await context.addInitScript(prepare);
    return Tab.open(context, address);
  }
}

export class Tab {
  /** The site is in `frame`. */
  constructor(page, frame = page.mainFrame()) {
    Object.assign(this, { page, frame });
  }

  static async open(context, address) {
    const page = await context.newPage();
    await page.goto(address);
    return new Tab(page);
  }

  state() {
    return this.frame.evaluate(async () => (await window.multicart).state());
  }

  verify(bytes) {
    return this.frame.evaluate(
      async (list) => (await window.multicart).verify(Uint8Array.from(list)),
      [...bytes],
    );
  }

  /** Waits for a state line that passes the test. */
  reaches(test) {
    return eventually(String(test), async () => {
      const state = await this.state();
      return state && test(state) && state;
    });
  }

  /** Waits until a game is being played, past its countdown. */
  async plays() {
    const { tick } = await this.reaches(() => true);
    return this.reaches((state) => state.tick > tick);
  }

  /** Waits until a menu says this, and gives all that it says. */
  async says(words) {
    let said;
    try {
      return await eventually(
        words,
        async () => (said = await this.frame.textContent("#words")).includes(words) && said,
      );
    } catch (error) {
      throw new Error(`${error.message}, and it says ${JSON.stringify(said)}`, { cause: error });
    }
  }

  /** Leaves a screen that says this, and that ignores presses until they have stopped for a moment. */
  leaves(words) {
    return eventually(`leaving ${words}`, async () => {
      await sleep(700);
      await this.press("Escape");
      await this.state();
      await sleep(100);
      return !(await this.frame.textContent("#words")).includes(words);
    });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Waits until all that the console has written so far is in the database. */
  async isSaved() {
    await this.state();
    // Transactions run in order, and the page has at most one running and one to come.
    for (let turn = 0; turn < 2; turn++) await this.storedFiles();
  }

  storedFiles() {
    return this.frame.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const [{ name }] = await indexedDB.databases();
      const database = await result(indexedDB.open(name));
      const keys = await result(database.transaction("pieces").objectStore("pieces").getAllKeys());
      return [...new Set(keys.map(([file]) => file))];
    });
  }

  /** Gives the bytes of the replay that F8 downloads. */
  async downloadReplay() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("F8")]);
    assert.match(download.suggestedFilename(), /\.replay$/);
    return fs.readFileSync(await download.path());
  }
}

/** A game that shows what it is given: each press, its stick, the pointer and what is typed. */
export const ECHO = `--[=[cartridge
console = "1.1"
pointer = true
action = [
  { id = "a", title = "<i>Ay</i>", keys = ["Space", "Left Ctrl"], buttons = ["south"] },
  { id = "type", keys = ["T"] },
]
axis = [{ id = "lean", title = "Lean", stick = "left", keys = ["Left", "Right", "Up", "Down"] }]
]=]
local seen = { presses = 0, text = "", clicks = 0 }
function update(input, effects)
  if input.pressed("a") then
    seen.presses = seen.presses + 1
    effects.tone(440, 300)
  end
  if input.pressed("type") then console.set_typing(true) end
  if input.pressed("pointer") then seen.clicks = seen.clicks + 1 end
  seen.held, seen.text = input.held("a"), seen.text .. input.text()
  seen.lean, seen.pointer = { input.axis("lean") }, { input.pointer() }
end
function draw(canvas) canvas.rect(0, 0, 1280, 720, "#102030") end
function inspect() return seen end
`;
