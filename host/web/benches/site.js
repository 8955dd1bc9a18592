// Measures one-game sites in headless Chromium, and fails if one misses its target. `docs/performance.md` has the method.

import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { Bench, Tab } from "../tests/support.js";

const FRAME_MILLIS = 1000 / 60;
const bench = await Bench.start();

function report(what, figure, isMet) {
  console.log(`${what}: ${figure}${isMet ? "" : "  MISSED"}`);
  if (!isMet) process.exitCode = 1;
}

async function visit(address, look) {
  const context = await bench.browser.newContext({ viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  // The browser is still setting up the new profile and its window.
  await sleep(1500);
  await page.goto(address);
  const result = await look(new Tab(page));
  await context.close();
  return result;
}

/** Counts the drawing in the console's worker, and the time of each of its turns, while `act` runs. */
async function observe(tab, act) {
  const [worker] = tab.page.workers();
  await worker.evaluate(() => {
    const painter = OffscreenCanvasRenderingContext2D.prototype;
    const { putImageData } = painter;
    const { encode } = TextEncoder.prototype;
    Object.assign(self, { draws: 0, turns: [] });
    painter.putImageData = function (...values) {
      self.draws++;
      putImageData.apply(this, values);
    };
    // Each turn begins by encoding its message, and a microtask runs when it has ended.
    TextEncoder.prototype.encode = function (text) {
      const start = performance.now();
      queueMicrotask(() => self.turns.push(performance.now() - start));
      return encode.call(this, text);
    };
  });
  const [before, start] = [await tab.state(), performance.now()];
  await act();
  const [after, millis] = [await tab.state(), performance.now() - start];
  return {
    ticks: after.tick - before.tick,
    millis,
    ...(await worker.evaluate(() => ({ draws: self.draws, turns: self.turns }))),
  };
}

const sites = {};
for (const { id } of JSON.parse(bench.multicart("list --json"))) {
  sites[id] = bench.export(id, id);
  const files = fs.readdirSync(bench.path(id), { recursive: true }).filter((name) => name.includes("."));
  const size = files.reduce(
    (sum, name) => sum + gzipSync(fs.readFileSync(bench.path(`${id}/${name}`))).length,
    0,
  );
  report(`${id}, gzipped`, `${(size / 1e6).toFixed(2)} MB`, size < 2e6);
}

for (const [id, keys] of [
  ["tetris", ["ArrowLeft", "ArrowUp", "ArrowRight", "x"]],
  ["wick", ["ArrowRight", "Space", "ArrowRight", "ArrowLeft"]],
]) {
  const loads = [];
  for (let run = 0; run < 9; run++) {
    loads.push(
      await visit(sites[id], async (tab) => {
        const millis = await tab.page.evaluate(() => window.multicart.then(() => performance.now()));
        assert.ok(await tab.state(), "the first frame is the game's");
        return millis;
      }),
    );
  }
  const load = loads.sort((a, b) => a - b)[4];
  report(`${id}, load to the game's first frame`, `${load.toFixed(0)} ms`, load < 1000);

  const { ticks, millis, turns } = await visit(sites[id], async (tab) => {
    // Past Wick's map and Tetris's countdown.
    await tab.plays();
    await tab.press("Space");
    await tab.reaches(({ tick }) => tick > 240);
    return observe(tab, async () => {
      for (let press = 0; press < 32; press++) await tab.page.keyboard.press(keys[press % 4], { delay: 250 });
    });
  });
  const rate = (ticks * 1000) / millis;
  const share = turns.reduce((sum, turn) => sum + turn, 0) / millis;
  const long = turns.filter((turn) => turn > FRAME_MILLIS / 2).length;
  report(`${id}, ticks a second`, rate.toFixed(1), rate > 59.5);
  report(
    `${id}, share of a frame spent`,
    `${share.toFixed(2)}, and over half in ${long} of ${ticks}`,
    share < 0.5,
  );
}

const { draws } = await visit(sites["2048"], async (tab) => {
  await tab.reaches(({ tick }) => tick > 360);
  return observe(tab, () => sleep(3000));
});
report("2048 standing still, draws in 3 s", draws, draws === 0);
await bench.stop();
