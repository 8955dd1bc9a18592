import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import wabt from "wabt";

import { Bench, checkout } from "./support.js";

const bench = await Bench.start();
after(() => bench.stop());

const bundled = JSON.parse(bench.multicart("list --json"));
const pond = (await wabt()).parseWat(
  "pond.wat",
  fs.readFileSync(checkout("tests/fixtures/pond.wat"), "utf8"),
);
bench.write("home/cartridges/pond.wasm", pond.toBinary({}).buffer);
const portable = checkout("tests/fixtures/portable");
const site = bench.export("all", `${bundled.map(({ id }) => id).join(" ")} pond ${portable}`);

/** Plays a script on the desktop, and gives the replay with its last state line. */
function record(name, setup, script) {
  bench.multicart(`run ${setup} --record all/${name}`, script);
  return [
    fs.readFileSync(bench.path(`all/${name}`)),
    JSON.parse(bench.multicart(`replay all/${name} --verify`)),
  ];
}

/** Thirty seconds of a game's first actions and sticks, in an order that only looks random. */
function scriptFor(id) {
  const manifest = fs.readFileSync(checkout(`cartridges/${id}/cartridge.toml`), "utf8");
  const ids = (table) =>
    [...manifest.matchAll(new RegExp(`\\[\\[${table}]]\nid = "(.*)"`, "g"))].map((it) => it[1]);
  const [actions, axes] = [ids("action"), ids("axis")];
  const turn = (_, index) => {
    const action = actions[(index * index + (index >> 2)) % Math.min(actions.length, 4)];
    const leans = axes.map((axis, which) => `axis ${axis} ${Math.sin(index + which).toFixed(2)} 0.5\n`);
    return `${leans.join("")}press ${action}\nwait 7\nrelease ${action}\nwait 2`;
  };
  return Array.from({ length: 200 }, turn).join("\n");
}

test("a desktop replay of every mode of every bundled game verifies", async (t) => {
  const tab = await bench.open(t, site);
  assert.ok(bundled.length >= 7);
  for (const { id, modes } of bundled) {
    for (const mode of modes) {
      const [replay, state] = record(`${id}.replay`, `${id} --mode ${mode} --seed 5`, scriptFor(id));
      assert.ok(state.tick > 30, `${id} ${mode}`);
      assert.deepEqual(await tab.verify(replay), state, `${id} ${mode}`);
    }
  }
});

test("Lua gives the results of Linux", async (t) => {
  const tab = await bench.open(t, site);
  const [replay, state] = record("portable.replay", portable, "wait 1000");
  assert.ok(state.over);
  assert.deepEqual(await tab.verify(replay), state);
});

test("replays of earlier releases verify, a WASM-4 game's too", async (t) => {
  const tab = await bench.open(t, site);
  for (const name of ["1/2048", "1/snake", "1/bricks", "1/tetris", "1/x-tetris", "2/pond"]) {
    const file = checkout(`tests/formats/${name}.replay`);
    assert.deepEqual(
      await tab.verify(fs.readFileSync(file)),
      JSON.parse(bench.multicart(`replay ${file} --verify`)),
    );
  }
});

test("a damaged replay, and one of another game, are refused by name", async (t) => {
  const tab = await bench.open(t, site);
  const replay = fs.readFileSync(checkout("tests/formats/1/snake.replay"));
  await assert.rejects(tab.verify(replay.subarray(0, -20)), /cut|damaged/);
  await assert.rejects(tab.verify(fs.readFileSync(checkout("tests/formats/1/frozen.replay"))), /frozen/);
});

test("a replay can be linked, and dropped on the page", async (t) => {
  const [replay, end] = record("å#1.replay", "2048 --seed 2", "tap left\nwait 20\ntap down\nwait 20");
  const linked = await bench.open(t, `${site}?replay=${encodeURIComponent("å#1.replay")}`);
  assert.deepEqual(await linked.reaches(({ tick }) => tick === end.tick), end);

  const tab = await bench.open(t, site);
  await tab.says("Snake");
  await tab.page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "sent (1).REPLAY"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...replay],
  );
  assert.deepEqual(await tab.reaches(({ tick }) => tick === end.tick), end);
});

test("a link to a replay that is missing or elsewhere says so", async (t) => {
  for (const [name, words] of [
    ["gone.replay", /gone\.replay cannot be read: the site answered 404/],
    ["../x.replay", /must lie beside the page/],
    [`${bench.origin}/all/x.replay`, /must lie beside the page/],
  ]) {
    const tab = await bench.open(t, `${site}?replay=${name}`);
    await tab.says("Snake");
    assert.match(await tab.page.textContent("#notice"), words);
  }
});
