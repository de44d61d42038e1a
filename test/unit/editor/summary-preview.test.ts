import { beforeEach, expect, it, vi } from "vitest";
import { SummaryPreview } from "../../../client/summary-preview.js";

// The editor suite has VS Code itself, and cannot hold a summary half-way. Here the test says when the server answers.
const editor = vi.hoisted(() => ({ selections: [], shown: undefined, close: undefined, document: {} }));
vi.mock("vscode", () => ({
  CancellationTokenSource: class {
    token = { isCancellationRequested: false };
    cancel = () => (this.token.isCancellationRequested = true);
  },
}));
vi.mock("../../../client/editing.js", () => ({ proseEditor: () => editor }));
vi.mock("../../../client/summary-source.js", () => ({
  SummarySource: class {
    dispose() {}
  },
}));
vi.mock("../../../client/summary-panel.js", () => ({
  SummaryPanel: class {
    constructor(_, { onClosed }) {
      this.dispose = editor.close = () => ((editor.shown = undefined), onClosed());
    }
    show = (view) => (editor.shown = view);
  },
}));

const WARNINGS = [{ reason: "warning", text: "my chest hurts" }];
const RESULT = { leftOut: [...WARNINGS, { reason: "request", text: "a form" }] };

let summarize;
beforeEach(() => {
  Object.assign(editor, { shown: undefined, document: { getText: String, offsetAt: () => 0 } });
  let warn, request;
  const server = {
    onWarnings: (listener) => void (warn = listener),
    selection: () => ({}),
    execute: (_, { id }, token) =>
      new Promise((answer, fail) => (request = { token, answer, fail, warn: (warnings) => warn({ id, warnings }) })),
  };
  const preview = new SummaryPreview(server);
  summarize = (...selections) => {
    [editor.selections, request] = [selections, undefined];
    const ended = preview.summarizeSelection().catch(({ message }) => message);
    return { ...request, ended };
  };
});

it("shows the warnings before the summary, and then all that is left out", async () => {
  const request = summarize("", "Ann");
  request.warn(WARNINGS);
  expect(editor.shown).toEqual({ id: 1, selected: "Ann", quotations: WARNINGS });
  request.answer(RESULT);
  await request.ended;
  expect(editor.shown).toMatchObject({ quotations: RESULT.leftOut, outcome: RESULT });
});

it("a refused request ends neither the summary that is under way nor the one that is shown", async () => {
  const refuseSome = async () => {
    expect(await summarize("").ended).toMatch(/Select the text/);
    expect(await summarize("Bob", "Cat", "Dan").ended).toMatch(/3 selections/);
    const short = summarize("Hi");
    short.fail(new Error("Too short."));
    expect(await short.ended).toBe("Too short.");
  };
  const request = summarize("Ann");
  await refuseSome();
  request.answer(RESULT);
  await request.ended;
  await refuseSome();
  expect(editor.shown).toMatchObject({ selected: "Ann", outcome: RESULT });
});

it("never shows one text's late answer beside another text", async () => {
  const [first, second] = [summarize("Ann"), summarize("Bob")];
  second.warn([]);
  expect([first, second].map(({ token }) => token.isCancellationRequested)).toEqual([true, false]);
  first.warn(WARNINGS);
  first.answer(RESULT);
  expect(await first.ended).toBeUndefined();
  expect(editor.shown).toEqual({ id: 2, selected: "Bob", quotations: [] });
});

it.each([
  [
    "keeps the warnings that it has shown",
    WARNINGS,
    { id: 1, selected: "Ann", quotations: WARNINGS, outcome: "stopped" },
  ],
  ["leaves no panel where it had none to show", [], undefined],
])("a summary that fails %s", async (_, warnings, shown) => {
  const request = summarize("Ann");
  request.warn(warnings);
  request.fail(new Error("The process stopped."));
  expect(await request.ended).toBe("The process stopped.");
  expect(editor.shown).toEqual(shown);
});

it("closing the panel cancels its summary, which does not open it again", async () => {
  const request = summarize("Ann");
  request.warn(WARNINGS);
  editor.close();
  request.answer(RESULT);
  await request.ended;
  expect([request.token.isCancellationRequested, editor.shown]).toEqual([true, undefined]);
});
