/** Rows of features, the first of which is 1. Each row stands for `weights` items. The answer is -1 where it is none of them. */
interface List {
  rows: number[][];
  weights: number[];
  answer: number;
  /** Otherwise a score of zero stands for all that the list lacks. */
  isWhole: boolean;
}

/**
 * Fits a linear score plus one layer of tanh units to the softmax likelihood of each list's answer, with Adam. The weights
 * decay towards those that make the feature at `prior` the whole score.
 */
export function fitNetwork(
  lists: List[],
  prior: number,
  { units = 8, epochs = 10, rate = 0.02, decay = 40, batch = 64 } = {},
) {
  const width = lists[0].rows[0].length;
  const { centres, spreads } = momentsOf(lists.flatMap(({ rows }, at) => (at % 10 < 2 ? rows : [])));
  const inputs = lists.map(({ rows }) => {
    const input = new Float64Array(rows.length * width);
    for (let at = 0; at < input.length; at++) {
      const column = at % width;
      input[at] = (rows[(at - column) / width][column] - centres[column]) / spreads[column];
    }
    return input;
  });
  let state = 14;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  // The linear weights, each unit's, and then the units' own.
  const outputAt = (units + 1) * width;
  const parameters = Float64Array.from({ length: outputAt + units }, (_, at) =>
    at < width ? 0 : 0.4 * (random() - 0.5),
  );
  parameters[prior] = spreads[prior];
  parameters[0] = centres[prior];
  const [gradient, momentum, variance] = [0, 1, 2].map(() => new Float64Array(parameters.length));

  const addGradient = ({ weights, answer, isWhole }: List, input: Float64Array) => {
    const activations = new Float64Array(weights.length * units);
    const masses = weights.map((weight, row) => {
      let score = 0;
      for (let unit = 0; unit <= units; unit++) {
        let sum = 0;
        for (let at = 0; at < width; at++) sum += parameters[unit * width + at] * input[row * width + at];
        score +=
          unit === 0 ? sum : parameters[outputAt + unit - 1] * (activations[row * units + unit - 1] = Math.tanh(sum));
      }
      return weight * Math.exp(score);
    });
    const total = masses.reduce((sum, mass) => sum + mass, isWhole ? 0 : 1);
    masses.forEach((mass, row) => {
      const slope = mass / total - Number(row === answer);
      if (Math.abs(slope) < NEGLIGIBLE) return;
      for (let unit = 0; unit <= units; unit++) {
        const activation = activations[row * units + unit - 1];
        if (unit > 0) gradient[outputAt + unit - 1] += slope * activation;
        const inner = unit === 0 ? slope : slope * parameters[outputAt + unit - 1] * (1 - activation ** 2);
        for (let at = 0; at < width; at++) gradient[unit * width + at] += inner * input[row * width + at];
      }
    });
  };

  const steps = Math.ceil((epochs * lists.length) / batch);
  for (let step = 1; step <= steps; step++) {
    gradient.fill(0);
    for (let drawn = 0; drawn < batch; drawn++) {
      const at = Math.floor(random() * lists.length);
      addGradient(lists[at], inputs[at]);
    }
    gradient.forEach((sum, at) => {
      const slope =
        sum / batch +
        (at % width === 0 && at < outputAt
          ? 0
          : (decay * (parameters[at] - (at === prior ? spreads[at] : 0))) / lists.length);
      momentum[at] += 0.1 * (slope - momentum[at]);
      variance[at] += 0.01 * (slope ** 2 - variance[at]);
      const direction = momentum[at] / (1 - 0.9 ** step) / (Math.sqrt(variance[at] / (1 - 0.99 ** step)) + 1e-8);
      parameters[at] -= rate * (1 - step / steps) * direction;
    });
  }

  const rounded = (value: number) => Number(value.toPrecision(4));
  const [linear, ...hidden] = Array.from({ length: units + 1 }, (_, unit) => {
    const weights = spreads.map((spread, at) => parameters[unit * width + at] / spread);
    weights[0] -= weights.reduce((sum, weight, at) => sum + weight * centres[at], 0);
    return weights.map(rounded);
  });
  return { linear, hidden, output: [...parameters.subarray(outputAt)].map(rounded) };
}

/** The first feature stays as it is. */
function momentsOf(rows: number[][]) {
  const meanOf = (value: (row: number[]) => number) => rows.reduce((sum, row) => sum + value(row), 0) / rows.length;
  const centres = rows[0].map((_, at) => (at === 0 ? 0 : meanOf((row) => row[at])));
  return {
    centres,
    spreads: centres.map((centre, at) => Math.max(Math.sqrt(meanOf((row) => (row[at] - centre) ** 2)), LEAST_SPREAD)),
  };
}

const NEGLIGIBLE = 1e-5;
/** Keeps a feature that is nearly always zero from counting for too much. */
const LEAST_SPREAD = 0.3;
