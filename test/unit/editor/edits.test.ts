import { describe, expect, it } from "vitest";
import { RememberedSelection } from "../../../server/src/lsp/remembered-selection.js";

/** Remembers the part of `marked` between « and », and applies an edit made in the text as it is `now`. */
function after(method, marked, now, summary = "Short.", language = "markdown") {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const edit = new RememberedSelection(marked.replace(/[«»]/g, ""), span, language)[method](now, summary);
  return edit && now.slice(0, edit.start) + edit.text + now.slice(edit.end);
}
const replace = (...parameters) => after("summaryReplacement", ...parameters);
const insert = (...parameters) => after("summaryInsertion", ...parameters);

describe("a remembered selection", () => {
  it("is replaced where it now stands, whatever was typed on either side", () => {
    expect(replace("A. «Long text.\n»B.", "New. A. Long text.\nB. More.")).toBe("New. A. Short.\nB. More.");
  });

  it("is not replaced once it has been edited, and neither is a copy of it", () => {
    expect(replace("«Long text.»", "Longer text.")).toBeUndefined();
    expect(replace("«Long text.» Long text.", "Longer text. Long text.")).toBeUndefined();
    expect(replace("«Long text.»", "A. Long text. Long text.")).toBeUndefined();
  });

  it("gets its summary as a paragraph of its own, even when it has been edited or deleted", () => {
    expect(insert("«Long» text.\n\nB.", "Long text.\n\nB.")).toBe("Long text.\n\nShort.\n\nB.");
    expect(insert("«Long text.»\r\nB.", "Longer text.\r\nB.")).toBe("Longer text.\r\n\r\nShort.\r\n\r\nB.");
    expect(insert("«Long text.»", "A")).toBe("A\n\nShort.");
  });

  it("escapes what the format would read as markup", () => {
    expect(replace("«Long.»", "Long.", "5% had A&E care.", "latex")).toBe("5\\% had A\\&E care.");
    expect(replace("«Long.»", "Long.", "A&E <b", "html")).toBe("A&amp;E &lt;b");
  });
});
