import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import { Bench, ECHO, Tab, checkout, eventually } from "./support.js";

const bench = await Bench.start();
after(() => bench.stop());
const echo = bench.export("echo", bench.write("echo.lua", ECHO));

/** Presses the button, and waits until the game has counted so many presses and that is saved. */
async function pressUntil(tab, presses) {
  await tab.plays();
  await tab.press("Space");
  await tab.reaches(({ game }) => game.presses === presses && !game.held);
  await tab.isSaved();
}

/** Goes on with a game that has come back paused. */
async function resume(tab, presses) {
  await tab.says("Paused");
  assert.equal((await tab.state()).game.presses, presses);
  await tab.press("Enter");
}

test("a reload and a closed tab continue the game, and so does a new version of the site", async (t) => {
  let tab = await bench.open(t, bench.export("changing", "echo.lua"));
  await pressUntil(tab, 1);
  await tab.page.reload();
  await resume(tab, 1);
  await pressUntil(tab, 2);
  await tab.page.close();

  const changed = bench.write("new/echo.lua", ECHO.replace("presses + 1", "presses + 100"));
  tab = await Tab.open(tab.page.context(), `${bench.export("changing", changed)}index.html`);
  await resume(tab, 2);
  await pressUntil(tab, 3);
});

test("a score, a replay and progress are kept", async (t) => {
  const game = `local runs
    function init(setup) runs = (setup.progress or 0) + 1 end
    function update(input)
      if input.pressed("a") then console.set_progress(runs) console.set_score(runs * 7001) console.finish() end
    end
    function draw() end`;
  const tab = await bench.open(t, bench.export("runs", bench.write("runs.lua", game)));
  for (const runs of [1, 2]) {
    await tab.plays();
    await tab.press("Space");
    assert.deepEqual((await tab.reaches((state) => state.over)).scores, [runs * 7001]);
    assert.match(await tab.says("Play again"), /7.?001/);
    await tab.isSaved();
    const files = await tab.storedFiles();
    assert.equal(files.filter((file) => file.endsWith(".replay")).length, runs);
    assert.ok(!files.some((file) => file.endsWith(".journal")), String(files));
    await tab.page.reload();
  }
});

test("a second tab takes the game over, and the first can take it back", async (t) => {
  const first = await bench.open(t, echo);
  await pressUntil(first, 1);
  const second = await Tab.open(first.page.context(), echo);
  await first.page.getByText("moved to another tab").waitFor();
  await first.press("a");
  await resume(second, 1);
  await pressUntil(second, 2);
  await Promise.all([first.page.waitForEvent("load"), first.page.getByText("Play here").click()]);
  await resume(first, 2);
});

test("a tab that has not heard of the second one writes nothing", async (t) => {
  const deaf = () => (BroadcastChannel.prototype.postMessage = () => undefined);
  const first = await bench.open(t, echo, { prepare: deaf });
  await pressUntil(first, 1);
  const second = await Tab.open(first.page.context(), echo);
  await second.says("Paused");
  await first.press("Space");
  await first.page.getByText("moved to another tab").waitFor();
  await second.page.reload();
  await resume(second, 1);
});

test("a write that fails is named, and is made up for later", async (t) => {
  const prepare = () => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      return window.isFull ? this.transaction.abort() : put.apply(this, values);
    };
  };
  const tab = await bench.open(t, echo, { prepare });
  await pressUntil(tab, 1);
  await tab.page.evaluate(() => (window.isFull = true));
  await pressUntil(tab, 2);
  await tab.page.getByText("not being saved").waitFor();
  await tab.page.evaluate(() => (window.isFull = false));
  await eventually("the notice to go", () => tab.page.isHidden("#notice"));
  await tab.isSaved();
  await tab.page.reload();
  await resume(tab, 2);
});

test("a database of version 1 opens", async (t) => {
  const address = bench.export("old", "2048 --store mine");
  const tab = await bench.open(t, `${bench.origin}/${bench.write("blank.html", "")}`);
  await tab.page.evaluate(
    (journal) =>
      new Promise((resolve) => {
        const request = indexedDB.open("multicart mine", 1);
        request.onupgradeneeded = () => {
          const pieces = request.result.createObjectStore("pieces", { keyPath: ["path", "from"] });
          request.result.createObjectStore("owner");
          const put = (from, bytes) =>
            pieces.put({ path: "saves/2048/old.journal", from, bytes: Uint8Array.from(bytes), modified: 0 });
          put(0, [...journal.slice(0, 100), 1, 2, 3]);
          put(100, journal.slice(100));
        };
        request.onsuccess = () => resolve(request.result.close());
      }),
    [...fs.readFileSync(checkout("tests/formats/1/2048.journal"))],
  );
  await tab.page.goto(address);
  await tab.says("Paused");
  const onDesktop = bench.multicart(`replay ${checkout("tests/formats/1/2048.journal")} --verify`);
  assert.deepEqual(await tab.state(), JSON.parse(onDesktop));
});
