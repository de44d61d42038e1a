export interface Observation {
  features: number[];
  outcome: boolean;
  weight: number;
}

const NEWTON_STEPS = 12;

/** The weights of greatest posterior probability under a Gaussian prior of this precision, by Newton's method. */
export function fitLogistic(observations: Observation[], precision: number): number[] {
  const size = observations[0].features.length;
  let weights = new Array<number>(size).fill(0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    // Each row is one of the Hessian, and then the gradient's entry.
    const rows = weights.map((weight, row) => {
      const cells = new Float64Array(size + 1);
      [cells[row], cells[size]] = [precision, -precision * weight];
      return cells;
    });
    for (const { features, outcome, weight } of observations) {
      const predicted = 1 / (1 + Math.exp(-features.reduce((sum, value, at) => sum + value * weights[at], 0)));
      for (let row = 0; row < size; row++) {
        if (features[row] === 0) continue;
        const curvature = weight * predicted * (1 - predicted) * features[row];
        for (let column = 0; column < size; column++) rows[row][column] += curvature * features[column];
        rows[row][size] += weight * (Number(outcome) - predicted) * features[row];
      }
    }
    weights = solve(rows).map((change, at) => weights[at] + change);
  }
  return weights;
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(rows: Float64Array[]): number[] {
  rows.forEach((pivot, at) => {
    for (const row of rows.filter((other) => other !== pivot)) {
      const factor = row[at] / pivot[at];
      pivot.forEach((value, column) => (row[column] -= factor * value));
    }
  });
  return rows.map((row, at) => row[rows.length] / row[at]);
}
