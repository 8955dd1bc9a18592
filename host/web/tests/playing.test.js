import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Bench, ECHO, PHONE, Tab, eventually } from "./support.js";

const bench = await Bench.start();
after(() => bench.stop());
const echo = bench.export("echo", bench.write("echo.lua", ECHO));

/** Puts a finger on each element, at a place from 0 to 1 across it. With none, all fingers lift. */
async function touch(tab, ...fingers) {
  tab.session ??= await tab.page.context().newCDPSession(tab.page);
  const touchPoints = [];
  for (const [id, [selector, across = 0.5, down = 0.5]] of fingers.entries()) {
    const { x, y, width, height } = await tab.page.locator(selector).boundingBox();
    touchPoints.push({ id, x: x + width * across, y: y + height * down });
  }
  await tab.session.send("Input.dispatchTouchEvent", {
    type: fingers.length ? "touchStart" : "touchEnd",
    touchPoints,
  });
}

test("keys lead from the shelf to a game over, whose replay verifies on the desktop", async (t) => {
  const tab = await bench.open(t, bench.export("shelf", "snake 2048"));
  assert.doesNotMatch(await tab.says("Snake"), /Exit|Add games/);
  assert.equal(await tab.state(), null);
  // All at once, as keys arrive at a console that was busy.
  await tab.page.evaluate(() => {
    for (const code of ["Slash", "KeyS", "KeyN", "KeyA"]) {
      const key = code === "Slash" ? "/" : code.at(-1).toLowerCase();
      for (const kind of ["keydown", "keyup"]) dispatchEvent(new KeyboardEvent(kind, { code, key }));
    }
  });
  await tab.says("\nsna|");
  await tab.press("Enter");
  assert.doesNotMatch(await tab.says("How to play"), /Host|Join|network/i);
  await tab.press("Enter");
  await tab.plays();
  await tab.press("ArrowUp");
  const end = await tab.reaches((state) => state.over);
  await tab.says("Play again");
  bench.write("browser.replay", await tab.downloadReplay());
  assert.deepEqual(JSON.parse(bench.multicart("replay browser.replay --verify")), end);
});

test("a phone gets a cross from the manifest, and a button that pauses", async (t) => {
  const tab = await bench.open(t, bench.export("2048", "2048"), { device: PHONE });
  await tab.plays();
  await eventually("a score", async () => {
    for (const way of ["left", "down", "right", "up"]) {
      await touch(tab, [`[aria-label="Slide ${way}"]`]);
      await touch(tab);
    }
    return (await tab.state()).scores[0] > 0;
  });
  assert.equal(await tab.page.evaluate(() => document.querySelector("canvas").width), 390 * 3);
  await tab.page.tap("#pause");
  await tab.says("Paused");
});

test("two fingers work a stick and a button at once", async (t) => {
  const tab = await bench.open(t, echo, { device: { ...PHONE, viewport: { width: 844, height: 390 } } });
  await tab.plays();
  await touch(tab, [".stick", 0.95], ['.button:text-is("<i>Ay</i>")']);
  await tab.reaches(({ game }) => game.held && game.lean[0] === 1 && game.lean[1] === 0);
  await touch(tab);
  const { game } = await tab.reaches(({ game }) => !game.held && game.lean[0] === 0);
  assert.deepEqual([game.presses, game.clicks], [1, 0]);
});

test("keys, the mouse and typing reach the game, at any size of the page", async (t) => {
  const tab = await bench.open(t, echo);
  await tab.plays();
  assert.ok(await tab.page.isHidden("#controls"));
  await tab.press("Space");
  await tab.reaches(({ game }) => game.presses === 1);
  await tab.press("ControlLeft");
  await tab.page.setViewportSize({ width: 640, height: 760 });
  await eventually("the new size", () =>
    tab.page.evaluate(() => document.querySelector("canvas").height === 760),
  );
  await tab.reaches(({ tick }) => tick > 60);
  await tab.page.mouse.click(480, 290);
  const { game } = await tab.reaches(({ game }) => game.clicks === 1);
  assert.deepEqual([game.presses, game.pointer], [2, [960, 180]]);
  await tab.press("t");
  await eventually("the field", () => tab.page.evaluate(() => document.activeElement.id === "typing"));
  await tab.page.keyboard.type("Pål 1");
  await tab.reaches(({ game }) => game.text === "Pål 1");
});

test("a pad plays, and the game pauses when it is unplugged", async (t) => {
  const prepare = () => {
    window.pads = [];
    navigator.getGamepads = () => window.pads;
  };
  const tab = await bench.open(t, echo, { prepare });
  await tab.plays();
  await tab.page.evaluate(() => {
    window.pads = [null, { index: 1, id: "Pad", axes: [0, -1], buttons: [{ pressed: true, value: 1 }] }];
    dispatchEvent(new Event("gamepadconnected"));
  });
  await tab.reaches(({ game }) => game.held && game.lean[1] === -1);
  await tab.page.evaluate(() => (window.pads = []));
  await tab.says("Paused");
});

test("sound starts at the first gesture, and is the game's", async (t) => {
  const prepare = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.samples = [];
    AudioBufferSourceNode.prototype.start = function (when) {
      window.samples.push(...this.buffer.getChannelData(0));
      window.context = this.context;
      start.call(this, when);
    };
  };
  const tab = await bench.open(t, echo, { prepare });
  await tab.plays();
  assert.equal(await tab.page.evaluate(() => window.samples.length), 0);
  await tab.press("Space");
  await eventually("sound", () =>
    tab.page.evaluate(() => window.samples.length > 4800 && window.context.currentTime > 0),
  );
  const tenth = await tab.page.evaluate(() => window.samples.slice(0, 4800));
  const cycles = tenth.filter((sample, index) => sample > 0 && tenth[index - 1] <= 0).length;
  assert.ok(Math.abs(cycles - 44) <= 2, `${cycles} cycles in a tenth of a second`);
});

test("a hidden tab pauses", async (t) => {
  const tab = await bench.open(t, echo);
  const hide = (hidden) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await tab.plays();
  await hide(true);
  const { tick } = await tab.state();
  await hide(false);
  await tab.says("Paused");
  assert.equal((await tab.state()).tick, tick);
});

test("holding Backspace rewinds", async (t) => {
  const tab = await bench.open(t, echo);
  await tab.reaches(({ tick }) => tick > 20);
  await tab.press("Space");
  await tab.reaches(({ game }) => game.presses === 1);
  // The first press only warns.
  await tab.press("Backspace");
  await tab.says("Got it");
  await tab.press("Enter");
  await tab.says("Paused");
  await tab.page.keyboard.down("Backspace");
  await tab.reaches(({ game }) => game.presses === 0);
});

test("it plays from the disk, and in a sandboxed iframe, where it says that nothing is kept", async (t) => {
  const fromDisk = await bench.open(t, pathToFileURL(bench.path("echo/index.html")).href);
  await fromDisk.plays();

  bench.write("frame.html", '<iframe sandbox="allow-scripts" src="echo/" width="640" height="360"></iframe>');
  const { page } = await bench.open(t, `${bench.origin}/frame.html`);
  const tab = new Tab(page, page.frames()[1]);
  await tab.plays();
  assert.match(await tab.frame.textContent("#notice"), /keeps nothing/);
  await page.mouse.click(300, 200);
  await tab.press("Space");
  await tab.reaches(({ game }) => game.presses === 1);
});

test("a title and a description are text", async (t) => {
  const words = `</title>"'><img src=x onerror=alert(1)>&amp;{{script}}`;
  const manifest = `title = '''${words}'''\ndescription = '''${words}'''`;
  const tab = await bench.open(
    t,
    bench.export("odd", bench.write("odd.lua", ECHO.replace("\n", `\n${manifest}\n`))),
  );
  await tab.plays();
  const shown = await tab.page.evaluate(() => [
    document.title,
    document.querySelector("h1").textContent,
    document.querySelector("meta[name=description]").content,
    document.images.length,
  ]);
  assert.deepEqual(shown, [words, words, words, 0]);
});

test("it shows how much has loaded, and says when a part does not come", async (t) => {
  const context = await bench.profile(t);
  const page = await context.newPage();
  let held;
  let scripts = 0;
  await page.route("**/*.js", (route) => (++scripts === 3 ? (held = route) : route.continue()));
  await page.goto(echo, { waitUntil: "domcontentloaded" });
  await eventually("all but one", () =>
    page.$eval("#progress", (bar) => bar.max > 1 && bar.value === bar.max - 1),
  );
  await held.abort();
  await page.getByText(/did not start: multicart\/.* did not arrive/).waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  await page.waitForEvent("load");
  await new Tab(page).plays();
});
