import type { Prediction, Wanted } from "../language-model.js";
import type { Tensor } from "./runtime.js";

/** The wanted part of each row of log probabilities. */
export function readPredictions(output: Tensor, wanted: Wanted): Prediction[] {
  const [, rows, width] = output.dims;
  return Array.from({ length: rows }, (_, index) => {
    const row = (output.data as Float32Array).subarray(index * width, (index + 1) * width);
    return {
      top: likeliest(row, wanted.top ?? 0),
      logProbabilities: wanted.all ? row : Float32Array.from(wanted.tokens ?? [], (token) => row[token]),
    };
  });
}

function likeliest(row: Float32Array, count: number): Prediction["top"] {
  const top: Prediction["top"] = [];
  let floor = count > 0 ? -Infinity : Infinity;
  for (let token = 0; token < row.length; token++) {
    const logProbability = row[token];
    if (!(logProbability > floor)) continue;
    let place = top.length;
    while (place > 0 && top[place - 1].logProbability < logProbability) place--;
    top.splice(place, 0, { token, logProbability });
    if (top.length > count) top.pop();
    if (top.length === count) floor = top[count - 1].logProbability;
  }
  return top;
}
