import { basename, dirname, isAbsolute, relative, sep } from "node:path";
import type { InitializeParams, WorkspaceFoldersChangeEvent } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { type Place, wordListFolder } from "../assistant.js";

/** The editor's root folders, and which of them a document belongs to. */
export class WorkspaceFolders {
  private paths: string[];

  constructor({ workspaceFolders, rootUri, rootPath }: InitializeParams) {
    const onlyRoot = rootUri ?? (rootPath && URI.file(rootPath).toString());
    const folders = workspaceFolders?.length ? workspaceFolders : onlyRoot ? [{ uri: onlyRoot }] : [];
    this.paths = pathsOf(folders);
  }

  change({ added, removed }: WorkspaceFoldersChangeEvent): void {
    const gone = pathsOf(removed);
    this.paths = [...this.paths.filter((path) => !gone.includes(path)), ...pathsOf(added)];
  }

  /** The innermost folder that holds the document. */
  rootOf(uri: string | undefined): string | undefined {
    const path = this.placeOf(uri)?.folder;
    if (path === undefined) return undefined;
    return this.paths.filter((folder) => isWithin(folder, path)).sort((a, b) => b.length - a.length)[0];
  }

  /** A document that has never been saved lies in the workspace's folder, if there is only one. */
  placeOf(uri: string | undefined): Place | undefined {
    const path = uri === undefined ? undefined : (pathOf(uri) ?? intendedPathOf(uri));
    if (path === undefined) return this.paths.length === 1 ? { folder: this.paths[0] } : undefined;
    return uri!.startsWith("vscode-scm:") ? { folder: path } : { folder: dirname(path), name: basename(path) };
  }

  /** Where the workspace word list of a document is, or would be made. */
  wordListFolderOf(uri: string | undefined): string | undefined {
    return wordListFolder(this.placeOf(uri)?.folder) ?? this.rootOf(uri);
  }
}

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Where a document lies on disk. A cell lies in its notebook, and the commit box in its repository. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  switch (parsed.scheme) {
    case "file":
      return parsed.fsPath;
    case "vscode-notebook-cell":
      return pathOnThisMachine(parsed.with({ scheme: notebookScheme(parsed) }));
    case "vscode-scm": {
      const repository = new URLSearchParams(parsed.query).get("rootUri");
      return repository ? pathOnThisMachine(URI.parse(repository)) : undefined;
    }
    default:
      return undefined;
  }
}

/** `code new.md` opens an untitled document that has its path already. */
function intendedPathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === "untitled" && parsed.path.startsWith("/") ? parsed.fsPath : undefined;
}

/** A file's host is a file server, as in `//server/share`. A remote window's host is the machine that we run on. */
function pathOnThisMachine(uri: URI): string | undefined {
  if (uri.scheme === "untitled") return undefined;
  return (uri.scheme === "file" ? uri : URI.file(uri.path)).fsPath;
}

/** VS Code ends a cell's fragment with `s` and the notebook's own scheme in base64. */
function notebookScheme({ fragment }: URI): string {
  const scheme = Buffer.from(fragment.slice(fragment.indexOf("s") + 1), "base64").toString();
  return /^[a-z][a-z+.-]+$/.test(scheme) ? scheme : "file";
}

function pathsOf(folders: { uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}
