import type { XmlPart } from "./package.js";
import { PartEditor } from "./part-editor.js";
import { type Revisions, RunEditor } from "./run-editor.js";
import { AUTHOR } from "./story.js";
import type { WordDocument } from "./word-document.js";
import type { XmlElement } from "./xml.js";

/** One round of edits to a document. After `write`, the document must be read again. */
export class Revision implements Revisions {
  private readonly parts = new Map<XmlPart, PartEditor>();
  private readonly runs = new Map<XmlElement, RunEditor>();
  private readonly usedIds = new Set<number>();
  private nextId = 0;
  private readonly date = new Date().toISOString().replace(/\.\d+/, "");

  constructor(readonly document: WordDocument) {
    for (const { source } of new Set(document.stories.map(({ part }) => part))) {
      for (const [, , id] of source.matchAll(ID)) this.usedIds.add(Number(id));
    }
  }

  editorOf(part: XmlPart): PartEditor {
    if (!this.parts.has(part)) this.parts.set(part, new PartEditor(part));
    return this.parts.get(part)!;
  }

  editorOfRun(part: XmlPart, run: XmlElement): RunEditor {
    if (!this.runs.has(run)) this.runs.set(run, new RunEditor(run, this.editorOf(part), this));
    return this.runs.get(run)!;
  }

  next(): ReturnType<Revisions["next"]> {
    while (this.usedIds.has(this.nextId)) this.nextId++;
    return { id: this.nextId++, author: AUTHOR, date: this.date };
  }

  renumbered(xml: string): string {
    return xml.replace(ID, (_, name) => `${name}${this.next().id}`);
  }

  write(): void {
    for (const [{ name }, editor] of this.parts) this.document.package.write(name, editor.result());
  }
}

const ID = /(:id\s*=\s*["'])(\d+)(?=["'])/g;
