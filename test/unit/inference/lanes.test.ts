import { expect, test } from "vitest";
import { planLanes } from "../../../server/src/inference/lanes.js";

const specs = (...sizes) =>
  sizes.map((bytes) => ({ weights: { bytes }, decoderStart: bytes === 92 ? [] : [2] })) as never;
const plan = (sizes, provider, threads) =>
  planLanes(specs(...sizes), provider, threads).map((lane) => [
    lane.specs.map(({ weights }) => weights.bytes),
    lane.threads,
  ]);

test.each([
  [
    [92, 184],
    2,
    [
      [[184], 1],
      [[92], 1],
    ],
  ],
  [
    [92, 184],
    8,
    [
      [[184], 5],
      [[92], 3],
    ],
  ],
  [
    [1, 99],
    2,
    [
      [[99], 1],
      [[1], 1],
    ],
  ],
  [
    [249, 467, 249],
    2,
    [
      [[467], 1],
      [[249, 249], 1],
    ],
  ],
  [[92, 184], 1, [[[92, 184], 1]]],
])("models of %j bytes share %i threads of the CPU", (sizes, threads, lanes) => {
  expect(plan(sizes, "cpu", threads)).toEqual(lanes);
});

test.each([
  ["search", [92, 184], [4, 1]],
  ["summaries", [249, 467, 249], [2, 2]],
])("a decoder takes every thread only where it runs alone: %s", (_name, sizes, threads) => {
  expect(planLanes(specs(...sizes), "cpu", 4).map(({ decoderThreads }) => decoderThreads)).toEqual(threads);
});

test("an optional model takes every thread, and leaves the plan of the others as it is", () => {
  const large = { weights: { bytes: 449 }, decoderStart: [], isOptional: true };
  const [first, second] = planLanes(specs(92, 184), "cpu", 4);
  expect(planLanes([...specs(92, 184), large] as never, "cpu", 4)).toEqual([
    first,
    { ...second, specs: [...second.specs, large], optionalThreads: 4 },
  ]);
});

test("a GPU's models share one process", () => {
  expect(plan([92, 184], "cuda", 4)).toEqual([[[92, 184], 4]]);
});
