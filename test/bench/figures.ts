export function printTable(title: string, header: string[], rows: (string | number)[][], note?: string): void {
  const lines = [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log([`### ${title}`, lines.join("\n"), ...(note ? [note] : [])].join("\n\n") + "\n");
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function points(share: number): string {
  return (100 * share).toFixed(1);
}

/** The mean in points, with its 95% percentile bootstrap interval. */
export function withInterval(values: number[]): string {
  const [low, high] = bootstrapInterval(values);
  return `${points(mean(values))} (${points(low)} to ${points(high)})`;
}

/** The same for a difference between two systems on the same texts, which is far narrower than either's own. */
export function pairedGain(values: number[], baseline: number[]): string {
  return withInterval(values.map((value, index) => value - baseline[index]));
}

export function bootstrapInterval(values: number[]): [number, number] {
  // The Park-Miller generator, so that a run can be repeated.
  let state = 20210611;
  const draw = (): number => values[(state = (state * 48271) % 2147483647) % values.length];
  const means = Array.from({ length: RESAMPLES }, () => mean(values.map(draw))).sort((low, high) => low - high);
  return [means[Math.floor(0.025 * RESAMPLES)], means[Math.floor(0.975 * RESAMPLES)]];
}

const RESAMPLES = 2000;

export function tally(outcomes: boolean[]): string {
  const count = outcomes.filter(Boolean).length;
  return outcomes.length === 0 ? "" : `${points(count / outcomes.length)}% (${count} of ${outcomes.length})`;
}
