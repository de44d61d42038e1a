import { expect, test } from "vitest";
import { URI } from "vscode-uri";
import { pathOf } from "../../../server/src/lsp/workspace-folders.js";

const cellOf = (notebook) => {
  const uri = URI.parse(notebook);
  return uri.with({ scheme: "vscode-notebook-cell", fragment: `W0s${btoa(uri.scheme)}` }).toString();
};
const commitBoxOf = (repository) =>
  URI.from({
    scheme: "vscode-scm",
    path: "git/scm0/input",
    query: `rootUri=${encodeURIComponent(repository)}`,
  }).toString();

test.each([cellOf, commitBoxOf])(
  "a file server is part of the path, and a remote window's host is not (%#)",
  (inside) => {
    expect(pathOf(inside("file://server/share/trial"))).toBe(URI.file("//server/share/trial").fsPath);
    expect(pathOf(inside("vscode-remote://ssh-remote%2Bward/home/trial"))).toBe(URI.file("/home/trial").fsPath);
  },
);

test("a cell of an untitled notebook lies nowhere", () => {
  expect(pathOf(cellOf("untitled:Untitled-1.ipynb"))).toBeUndefined();
});
