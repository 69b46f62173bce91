import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Refresher } from "../src/refresher";

test("requests during a run make one more run, after it", async (context) => {
  const { timers } = context.mock;
  timers.enable({ apis: ["setTimeout"] });
  const runs: (() => void)[] = [];
  const refresher = new Refresher(() => new Promise((finish) => runs.push(finish)));

  refresher.request();
  timers.runAll();
  refresher.request();
  refresher.request();
  timers.runAll();
  assert.equal(runs.length, 1);

  for (const run of [0, 1]) {
    runs[run]?.();
    await setImmediate();
    timers.runAll();
    assert.equal(runs.length, 2);
  }
});
