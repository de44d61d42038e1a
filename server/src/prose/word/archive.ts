import { buffer } from "node:stream/consumers";
// @ts-expect-error Its declarations for ES modules lack the default export that it has.
import crc32 from "buffer-crc32";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { UserError } from "../../user-error.js";
import { damaged, encrypted, MAX_PACKAGE_BYTES, MAX_PARTS, pastLimit, refuseOtherFormats } from "./refusals.js";

/** A ZIP archive in memory. As in every Office package, names that differ only in case are the same name. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  /** Unpacks nothing. The sizes that it goes by are enforced when a part is read. */
  static async open(bytes: Buffer): Promise<Archive> {
    refuseOtherFormats(bytes);
    try {
      const zip = await yauzl.fromBufferPromise(bytes);
      if (zip.entryCount > MAX_PARTS) throw pastLimit("10,000 parts");
      const entries = new Map<string, Entry>();
      let size = 0;
      for await (const entry of zip.eachEntry()) {
        if (entry.isEncrypted()) throw encrypted();
        if ((size += entry.uncompressedSize) > MAX_PACKAGE_BYTES) throw pastLimit("256 MB");
        if (entries.has(entry.fileName.toLowerCase())) throw damaged("two of its parts have one name");
        entries.set(entry.fileName.toLowerCase(), entry);
      }
      return new Archive(zip, entries);
    } catch (error) {
      throw error instanceof UserError ? error : damaged("its ZIP archive is cut short or corrupt");
    }
  }

  /** Undefined where there is no such part. */
  sizeOf(name: string): number | undefined {
    return this.entries.get(name.toLowerCase())?.uncompressedSize;
  }

  /** In the archive's own capitals. */
  nameOf(name: string): string {
    return this.entries.get(name.toLowerCase())?.fileName ?? name;
  }

  async read(name: string): Promise<Buffer> {
    const entry = this.entries.get(name.toLowerCase());
    if (!entry) throw damaged(`its part ${name} is missing`);
    const bytes = await this.zip
      .openReadStreamPromise(entry)
      .then(buffer)
      .catch(() => undefined);
    if (!bytes || crc32.unsigned(bytes) !== entry.crc32) throw damaged(`its part ${name} is corrupt`);
    return bytes;
  }

  /** A copy in which these parts are replaced or added. The others keep their bytes and their order. */
  async copyWith(changed: ReadonlyMap<string, Buffer>, signal?: AbortSignal): Promise<Buffer> {
    const { default: yazl } = await import("yazl");
    const copy = new yazl.ZipFile();
    const added = new Map([...changed].map(([name, bytes]) => [name.toLowerCase(), { name, bytes }]));
    for (const [key, entry] of this.entries) {
      signal?.throwIfAborted();
      const options = { mtime: entry.getLastModDate(), forceDosTimestamp: true };
      if (key.endsWith("/")) {
        copy.addEmptyDirectory(entry.fileName, options);
      } else {
        const bytes = added.get(key)?.bytes ?? (await this.read(entry.fileName));
        copy.addBuffer(bytes, entry.fileName, { ...options, compress: entry.compressionMethod !== STORED });
      }
      added.delete(key);
    }
    for (const { name, bytes } of added.values()) copy.addBuffer(bytes, name, { forceDosTimestamp: true });
    copy.end();
    return buffer(copy.outputStream);
  }
}

const STORED = 0;
