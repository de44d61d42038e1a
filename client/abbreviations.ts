import { COMMANDS } from "../server/src/lsp/protocol.js";
import { proseEditor } from "./editing.js";
import type { Server } from "./server.js";

export async function insertAbbreviations(server: Server): Promise<void> {
  const { document, selection } = proseEditor();
  const { uri, range } = server.selection(document, selection);
  await server.execute(COMMANDS.insertAbbreviationList, { uri, position: range.end });
}
