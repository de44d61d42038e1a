import { mean, points, printTable } from "../figures.js";
import { readRows } from "../rows.js";
import type { SearchBench } from "../search.js";

/** The gaps that a professional fills at once, with all the models and with the paper's pair. */
export async function gapsSection({ assistant, data, limit }: SearchBench): Promise<void> {
  const gaps = readRows<{ query: string; answers: string[] }>(data, "written/clinical-gaps-dev.jsonl").slice(0, limit);
  const rows = [];
  for (const model of ["all", "both"] as const) {
    const places = [];
    for (const { query, answers } of gaps) {
      const { results } = await assistant.fill(query, { model });
      places.push(
        results.findIndex(({ text }) => answers.some((answer) => answer.toLowerCase() === text.toLowerCase())),
      );
    }
    const among = (count: number) => `${points(mean(places.map((place) => Number(place >= 0 && place < count))))}%`;
    rows.push([model, among(1), among(5)]);
  }
  printTable(`clinical-gaps-dev (${gaps.length}, model-written)`, ["models", "first", "among five"], rows);
}
