import { writeFileSync } from "node:fs";
import { join } from "node:path";

export type Weights = Record<string, number>;

/**
 * Minimises a sum over examples of a loss of linear scores, with a Gaussian prior on the weights. `derivatives` gives the first
 * and second by each of an example's scores, and the steps are Newton's.
 */
export function fitLinear<Example extends { rows: Weights[] }>(
  examples: Example[],
  derivatives: (example: Example, scores: number[]) => { slope: number; curvature: number }[],
  start: Weights,
  steps = 25,
): Weights {
  const names = Object.keys(start);
  const weights = names.map((name) => start[name]);
  const vectors = examples.map(({ rows }) => rows.map((row) => names.map((name) => row[name])));
  for (let step = 0; step < steps; step++) {
    // The Hessian, with the gradient as its last column.
    const system = names.map((name, row) => {
      const precision = name === "bias" ? 1e-3 : PRIOR_PRECISION;
      return Float64Array.from([
        ...names.map((_, column) => (column === row ? precision : 0)),
        precision * weights[row],
      ]);
    });
    examples.forEach((example, index) => {
      const scores = vectors[index].map((vector) => vector.reduce((sum, value, at) => sum + value * weights[at], 0));
      derivatives(example, scores).forEach(({ slope, curvature }, at) => {
        if (Math.abs(slope) + curvature < NEGLIGIBLE) return;
        const vector = vectors[index][at];
        for (let row = 0; row < names.length; row++) {
          for (let column = 0; column < names.length; column++)
            system[row][column] += curvature * vector[row] * vector[column];
          system[row][names.length] += slope * vector[row];
        }
      });
    });
    solve(system).forEach((change, at) => (weights[at] -= DAMPING * change));
  }
  return Object.fromEntries(names.map((name, at) => [name, Number(weights[at].toFixed(3))]));
}

export function writeWeights(path: string, weights: object): void {
  writeFileSync(join(import.meta.dirname, "../../../server/src", path), `${JSON.stringify(weights, null, 2)}\n`);
  console.log(`Wrote ${path}.`);
}

/** Gauss-Jordan elimination, which needs no pivoting for a positive definite matrix. */
function solve(system: Float64Array[]): number[] {
  system.forEach((pivot, at) => {
    for (const row of system.filter((other) => other !== pivot)) {
      const factor = row[at] / pivot[at];
      row.forEach((value, column) => (row[column] = value - factor * pivot[column]));
    }
  });
  return system.map((row, at) => row.at(-1)! / row[at]);
}

const PRIOR_PRECISION = 3;
const DAMPING = 0.8;
const NEGLIGIBLE = 1e-5;
