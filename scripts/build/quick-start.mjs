import { builtinModules } from "node:module";
import { join, relative } from "node:path";

/**
 * An esbuild plugin that keeps what every start reads in one chunk. esbuild makes a chunk for each set of lazy imports
 * that share some code, and Node spends most of a millisecond on each file. So every lazy import is given the facade,
 * which is loaded by then.
 */
export function oneFacadeChunk(sources) {
  return {
    name: "one-facade-chunk",
    setup(builder) {
      builder.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
        kind === "dynamic-import" && resolveDir.startsWith(sources)
          ? { path: relative(sources, join(resolveDir, path)), namespace: "lazy" }
          : undefined,
      );
      builder.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
        contents: `import "./assistant.js"; export * from ${JSON.stringify(`./${path}`)};`,
        resolveDir: sources,
      }));
    },
  };
}

/**
 * An esbuild plugin that has Node's own modules and the LSP library required once. To import one of Node's is to load
 * all that its lazy exports stand for, and esbuild copies a CommonJS package's exports for each file that imports it.
 */
export function requireOnce(sources) {
  const filter = new RegExp(`^(node:)?(${builtinModules.join("|")}|vscode-languageserver)$`);
  const add = (builder, namespace, write) =>
    builder.onLoad({ filter, namespace }, ({ path }) => ({
      contents: write(JSON.stringify(path)),
      resolveDir: sources,
    }));
  return {
    name: "require-once",
    setup(builder) {
      builder.onResolve({ filter }, ({ kind, path, namespace }) =>
        kind === "import-statement" ? { path, namespace: namespace === "shared" ? "required" : "shared" } : undefined,
      );
      add(builder, "shared", (name) => `export * from ${name}; export { default } from ${name};`);
      add(builder, "required", (name) => `module.exports = require(${name});`);
    },
  };
}
