/** What is added to each row's attention scores. It hides every key, until the caller sets one to 0. */
export function closedMask(rows: number, keys: number): Float32Array {
  return new Float32Array(rows * keys).fill(-1e30);
}
