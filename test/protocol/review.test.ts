import { existsSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver";
import { docx, p } from "../fixtures/word/docx.js";
import { eventually, startEditor } from "./test-editor.js";

async function withPaper(body, settings = {}) {
  const editor = await startEditor({
    capabilities: { window: { workDoneProgress: true }, workspace: { configuration: true } },
    settings: () => ({ ossicle: settings }),
  });
  writeFileSync(fileURLToPath(editor.uri("paper.docx")), await docx(body));
  return { editor, paper: { uri: editor.uri("paper.docx") }, copy: editor.uri("paper.reviewed.docx") };
}

it("reviews a Word document under the editor's settings, with progress, and keeps an earlier review", async () => {
  const { editor, paper, copy } = await withPaper(p("A zqxvian has pnuemonia at the the base."), {
    words: ["zqxvian"],
  });
  const result = await editor.execute("ossicle.review", paper);
  expect(result).toMatchObject({ changes: 1, comments: 1, message: expect.stringContaining("1 tracked change") });
  expect(fileURLToPath(result.uri)).toBe(fileURLToPath(copy));
  expect(
    editor
      .all("$/progress")
      .map(({ value }) => value.kind)
      .join(" "),
  ).toMatch(/^begin( report)+ end$/);
  await expect(editor.execute("ossicle.review", paper)).rejects.toThrow(/exists, and was left alone/);
  expect(await editor.execute("ossicle.review", { ...paper, output: copy })).toMatchObject({ changes: 1 });
});

it("checks a note during a long review, which leaves nothing once it is cancelled", async () => {
  const { editor, paper, copy } = await withPaper(p("She has ", "pnuemonia.").repeat(100_000));
  const request = new CancellationTokenSource();
  const outcome = editor.execute("ossicle.review", paper, request.token).catch((error) => error);
  await eventually(() => editor.all("$/progress").length).toBeGreaterThan(1);
  expect(await editor.open("Give asprin.").actions("asprin")).not.toEqual([]);
  request.cancel();
  expect((await outcome).code).toBe(LSPErrorCodes.RequestCancelled);
  expect(existsSync(fileURLToPath(copy))).toBe(false);
});
