// Loaded into the server by the soak test, which asks with a signal how much memory is in use after a collection.
import { writeFileSync } from "node:fs";

process.on("SIGUSR2", () => {
  globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  writeFileSync(process.env.HEAP_REPORT, `${heapUsed + external} ${rss}\n`);
});
