import { describe, expect, it } from "vitest";
import { RememberedSelection } from "../../../server/src/lsp/remembered-selection.js";

/** Remembers the part of `marked` between « and », and applies an edit made in the text as it is `now`. */
function replace(marked, now) {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const edit = new RememberedSelection(marked.replace(/[«»]/g, ""), span).replacement(now, "Short.");
  return edit && now.slice(0, edit.start) + edit.text + now.slice(edit.end);
}

describe("a remembered selection", () => {
  it("is replaced where it now stands, whatever was typed on either side", () => {
    expect(replace("A. «Long text.\n»B.", "New. A. Long text.\nB. More.")).toBe("New. A. Short.\nB. More.");
  });

  it("is not replaced once it has been edited, and neither is a copy of it", () => {
    expect(replace("«Long text.»", "Longer text.")).toBeUndefined();
    expect(replace("«Long text.» Long text.", "Longer text. Long text.")).toBeUndefined();
    expect(replace("«Long text.»", "A. Long text. Long text.")).toBeUndefined();
  });
});
