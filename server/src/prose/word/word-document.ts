import { Package, type XmlPart } from "./package.js";
import { damaged, notWord } from "./refusals.js";
import { StoryReader } from "./story-reader.js";
import type { Story } from "./story.js";
import { Styles } from "./styles.js";
import { childOf, type Pause, valueOf, type XmlElement } from "./xml.js";

/** A .docx, in the transitional or the strict format of ECMA-376. */
export interface WordDocument {
  package: Package;
  main: XmlPart;
  styles: Styles;
  /** The body first. A text box follows the story that it is in. */
  stories: Story[];
}

export async function openWordDocument(bytes: Buffer, pause: Pause): Promise<WordDocument> {
  return readWordDocument(await Package.open(bytes, pause), pause);
}

/** Reads the package as it now is. Only parts that were written to are parsed again. */
export async function readWordDocument(parts: Package, pause: Pause): Promise<WordDocument> {
  const [mainName] = await parts.related("", "officeDocument");
  const main = mainName === undefined ? undefined : await parts.part(mainName);
  if (main?.root.name !== "w:document") throw notWord("it is an archive of another kind");
  const body = childOf(main.root, "w:body");
  if (!body) throw damaged("it has no body");
  const related = async (type: string): Promise<XmlPart[]> => {
    const found: XmlPart[] = [];
    for (const name of await parts.related(main.name, type)) if (parts.has(name)) found.push(await parts.part(name));
    return found;
  };
  const styles = new Styles((await related("styles"))[0]?.root);

  const stories: Story[] = [];
  const counts = new Map<Story["kind"], number>();
  const read = async (kind: Story["kind"], part: XmlPart, element: XmlElement): Promise<Story> => {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    const reader = new StoryReader(kind, kind === "body" ? kind : `${kind} ${counts.get(kind)}`, part, element, styles);
    const story = await reader.read(pause);
    stories.push(story);
    for (const { element, fallback, host } of reader.textBoxes) {
      const box = await read("text box", part, element);
      box.host = { story, segment: host };
      box.fallback = fallback && (await new StoryReader(box.kind, box.name, part, fallback, styles).read(pause));
    }
    return story;
  };

  await read("body", main, body);
  for (const kind of ["footnote", "endnote", "header", "footer", "comment"] as const) {
    const isWholePart = kind === "header" || kind === "footer";
    for (const part of await related(isWholePart ? kind : `${kind}s`)) {
      for (const element of isWholePart ? [part.root] : part.root.children) {
        // The lines that part the notes from the text are stored as notes of other types.
        if ((valueOf(element, "type") ?? "normal") === "normal") await read(kind, part, element);
      }
    }
  }
  return { package: parts, main, styles, stories };
}
