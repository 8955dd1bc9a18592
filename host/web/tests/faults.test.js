import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import { Bench, checkout } from "./support.js";

const bench = await Bench.start();
after(() => bench.stop());

const game = (onPress) => `local presses = 0
  function update(input)
    if input.pressed("b") then presses = presses + 1 end
    if input.pressed("a") then ${onPress} end
  end
  function draw() end
  function inspect() return { presses = presses } end`;

test("an endless loop gets the fault screen, and the game is kept", async (t) => {
  const tab = await bench.open(t, bench.export("loop", bench.write("loop.lua", game("while true do end"))));
  await tab.plays();
  await tab.press("x");
  await tab.reaches(({ game }) => game.presses === 1);
  await tab.press("Space");
  assert.match(await tab.says("stopped"), /hung.*2 s/s);
  await tab.leaves("stopped");
  await tab.says("Continue");
  await tab.press("p");
  await tab.reaches(({ game }) => game.presses === 1);
});

test("a Lua error is named, and one that is caught is not", async (t) => {
  const script = game('assert(not pcall(error)) error("on purpose")');
  const tab = await bench.open(t, bench.export("error", bench.write("error.lua", script)));
  await tab.plays();
  await tab.press("Space");
  assert.match(await tab.says("stopped"), /error\.lua:4: on purpose/);
});

test("a game that hangs while it plays itself leaves the shelf working", async (t) => {
  const script = `--[=[cartridge\nbots = ["stuck"]\n]=]\n${game("")}\nfunction bot() return function() while true do end end end`;
  const tab = await bench.open(t, bench.export("preview", `${bench.write("stuck.lua", script)} 2048`));
  await tab.says("2048");
  await tab.page.keyboard.type("/stuck");
  const [worker] = tab.page.workers();
  await new Promise((resolve) => worker.on("close", resolve));
  await tab.page.keyboard.type("/2048");
  await tab.press("Enter", "p");
  await tab.reaches(({ game }) => game.board);
});

for (const [fault, words] of [
  ["panic", /It panicked: on purpose/],
  ["abort", /It aborted/],
  ["overflow", /overflowed its stack/],
  ["allocate", /ran out of memory/],
  ["hang", /It hung/],
]) {
  test(`a module's ${fault} gets the fault screen`, async (t) => {
    const manifest = fs.readFileSync(checkout("tests/fixtures/faulty/cartridge.toml"), "utf8");
    bench.write(
      `${fault}/cartridge.toml`,
      manifest
        .replace(/^library = .*/m, 'console = "1.1"\nmodule = "faulty.wasm"')
        .replace('id = "fault"\n', `$&default = "${fault}"\n`),
    );
    bench.write(
      `${fault}/faulty.wasm`,
      fs.readFileSync(checkout("target/wasm/wasm32-unknown-unknown/web/faulty.wasm")),
    );
    const tab = await bench.open(t, bench.export(`${fault}-site`, fault));
    await tab.plays();
    await tab.press("Space");
    assert.match(await tab.says("Faulty stopped"), words);
  });
}
