import { expect, it } from "vitest";
import { CancellationTokenSource, LSPErrorCodes } from "vscode-languageserver/node";
import { withUnknownWords } from "../fixtures/unknown-words.js";
import { eventually, startEditor } from "./test-editor.js";
import { openWarm, withTinyModels } from "./with-tiny-models.js";

const startWithModels = withTinyModels();

/** Starts a fix-all that would take many seconds. `state.outcome` is set when it ends. */
function startLongFixAll(editor) {
  const long = editor.open(`Give asprin. ${withUnknownWords(10_000)}`, "long.txt", "plaintext");
  const source = new CancellationTokenSource();
  const context = { diagnostics: [], only: ["source.fixAll"] };
  const params = { textDocument: { uri: long.uri }, range: long.range(0, 0), context };
  const state = { long, cancel: () => source.cancel() };
  editor.request("textDocument/codeAction", params, source.token).then(
    (actions) => (state.outcome = actions),
    ({ code }) => (state.outcome = code),
  );
  return state;
}

it("serves other documents during a long fix-all, which can be cancelled", async () => {
  const editor = await startEditor();
  const fixAll = startLongFixAll(editor);
  const note = editor.open("She has pnuemonia.");
  await eventually(() => note.flagged).toEqual(["pnuemonia"]);
  note.type(" And dyspnia.");
  await eventually(() => note.flagged).toEqual(["pnuemonia", "dyspnia"]);
  await note.act("dyspnia", /^Fix all/, ["source.fixAll"]);
  expect(note.text).toBe("She has pneumonia. And dyspnea.");
  expect(fixAll.outcome).toBeUndefined();
  fixAll.cancel();
  await eventually(() => fixAll.outcome).toBe(LSPErrorCodes.RequestCancelled);
  expect(editor.messages).toEqual([]);
});

it("drops a fix-all when its document is closed", async () => {
  const editor = await startEditor();
  const fixAll = startLongFixAll(editor);
  const note = editor.open("She has pnuemonia.");
  await eventually(() => note.flagged).toEqual(["pnuemonia"]);
  await fixAll.long.close();
  await eventually(() => fixAll.outcome).toEqual([]);
  expect(editor.messages).toEqual([]);
});

it("answers a star, and reads the edited document in context, before the many others that are open", async () => {
  const editor = await startWithModels({ ossicle: { context: true } });
  const note = await openWarm(editor);
  const isRead = (document) => document.diagnostics?.some(({ code }) => code === "context") ?? false;
  // The tiny models flag some word of this sentence.
  const sentence = (day) => `On day ${day} she had chest pane, and it was a sing form here.`;
  const text = (name, length) => Array.from({ length }, (_, line) => sentence(100 * name + line)).join("\n\n");
  const others = Array.from({ length: 30 }, (_, number) => editor.open(text(number, 10), `${number}.md`));
  await eventually(() => others.every(({ diagnostics }) => diagnostics)).toBe(true);

  note.replace(0, 0, `${text(99, 12)}\n\n`);
  expect((await note.complete()).items).not.toEqual([]);
  await eventually(() => isRead(note)).toBe(true);
  expect(others.filter(isRead).length).toBeLessThan(others.length / 4);
});
