import { afterAll, beforeAll } from "vitest";
import { installTinyStore } from "../fixtures/tiny-store.js";
import { eventually, startEditor } from "./test-editor.js";

/** Installs the tiny random models for a test file. Their answers are nonsense, and have the shape of real ones. */
export function withTinyModels() {
  let tiny;
  beforeAll(async () => void (tiny = await installTinyStore()));
  afterAll(() => tiny.dispose());
  return ({ ossicle, extension, ...options } = {}) =>
    startEditor({
      environment: tiny.environment,
      initializationOptions: { extension, ossicle: { context: false, ...ossicle } },
      ...options,
    });
}

export const SENTENCE = "She was admitted to the intensive care *";
export const QUESTION =
  "My mother has had a cough for three weeks, and her doctor thinks that it is pnuemonia. " +
  "She is very tired. What is the best treatment for her?";

/** Opens a document with a wildcard, and waits until the search models answer it. */
export async function openWarm(editor, text = SENTENCE) {
  const note = editor.open(text, "warm.md");
  await eventually(async () => (await note.complete()).items.length).toBeGreaterThan(0);
  return note;
}
