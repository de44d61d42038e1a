import { build } from "esbuild";

await build({
  entryPoints: { inference: "server/src/inference/child/main.ts" },
  outdir: "dist",
  bundle: true,
  format: "esm",
  platform: "node",
});
