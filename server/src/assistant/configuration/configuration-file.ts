import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { expandHome } from "../../disk/expand-home.js";
import { explainFileError, FileError } from "../../disk/file-error.js";
import { globMatcher } from "../../disk/globs.js";
import type { UserError } from "../../user-error.js";
import { CheckedJson } from "./checked-json.js";
import { type Configuration, configurationSchema, type SectionSettings } from "./schema.js";

/** One `.ossicle.json`. Names of files are relative to its folder, and parted by `/`. */
export class ConfigurationFile {
  /** Reads the file each time, so that it is never stale, and parses it only if it differs from the last. */
  static read(path: string): ConfigurationFile {
    const text = readText(path);
    if (last?.path !== path || last.text !== text) last = { path, text, file: new ConfigurationFile(path, text) };
    return last.file;
  }

  readonly folder: string;
  readonly ignores: (name: string) => boolean;
  private readonly top: Section;
  private readonly overrides: { covers: (name: string) => boolean; section: Section }[];

  private constructor(path: string, text: string) {
    const json = new CheckedJson(path, text);
    const { ignorePaths = [], overrides = [], ...top }: Configuration = json.valueAs(configurationSchema);
    const sectionAt = (keys: (string | number)[], { dictionaries = [], ...rest }: SectionSettings): Section => ({
      ...rest,
      dictionaries: dictionaries.map((entry, index) => {
        const path = resolve(this.folder, expandHome(withSlashes(entry)));
        return { path, missing: () => json.errorAt([...keys, "dictionaries", index], `${path} does not exist`) };
      }),
    });
    this.folder = dirname(path);
    this.ignores = globMatcher(ignorePaths.map(withSlashes));
    this.top = sectionAt([], top);
    this.overrides = overrides.map(({ files, ...settings }, index) => ({
      covers: globMatcher([files].flat().map(withSlashes)),
      section: sectionAt(["overrides", index], settings),
    }));
  }

  /** Those that hold for a file, or for a text with no name. A later one wins. */
  sectionsFor(name: string | undefined): Section[] {
    return [this.top, ...this.overrides.filter(({ covers }) => name && covers(name)).map(({ section }) => section)];
  }
}

interface Section extends Omit<SectionSettings, "dictionaries"> {
  dictionaries: { path: string; missing: () => UserError }[];
}

const LIMIT_BYTES = 1_000_000;

let last: { path: string; text: string; file: ConfigurationFile } | undefined;

/** A file that was written on Windows means the same everywhere. */
function withSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new FileError(`${path} is not a file.`);
    if (stats.size > LIMIT_BYTES) throw new FileError(`${path} is larger than 1 MB. Keep many words in a word list.`);
    const bytes = readFileSync(path);
    if (!isUtf8(bytes) || bytes.includes(0)) throw new FileError(`${path} is not UTF-8. Save it as UTF-8.`);
    return new TextDecoder().decode(bytes);
  } catch (error) {
    throw explainFileError(error, `Cannot read ${path}`);
  }
}
