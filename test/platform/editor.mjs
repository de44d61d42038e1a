// Plays an editor on the system under test: `node editor.mjs SERVER ROOT_URI DOCUMENT_URI TEXT WORD`. It prints the
// document's squiggles before and after it adds the word to the workspace's list.
import { spawn } from "node:child_process";

const [script, rootUri, uri, text, word] = process.argv.slice(2);
const server = spawn(process.execPath, [script, "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
const waiting = new Map();
let unread = Buffer.alloc(0);
server.stdout.on("data", (chunk) => {
  unread = Buffer.concat([unread, chunk]);
  for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(unread.toString("latin1")));) {
    const end = header[0].length + Number(header[1]);
    if (unread.length < end) return;
    const message = JSON.parse(unread.subarray(header[0].length, end).toString());
    unread = unread.subarray(end);
    if (message.error) throw new Error(message.error.message);
    if (!message.method) waiting.get(message.id)(message.result);
  }
});

function send(method, params, id) {
  const body = JSON.stringify({ jsonrpc: "2.0", id, method, params });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function request(method, params) {
  return new Promise((resolve) => send(method, params, waiting.set(waiting.size + 1, resolve).size));
}

async function flagged() {
  const { items } = await request("textDocument/diagnostic", { textDocument: { uri } });
  return items.map(({ range }) => text.slice(range.start.character, range.end.character));
}

await request("initialize", { processId: null, rootUri, capabilities: { textDocument: { diagnostic: {} } } });
send("initialized", {});
send("textDocument/didOpen", { textDocument: { uri, languageId: "markdown", version: 1, text } });
const before = await flagged();
await request("workspace/executeCommand", {
  command: "ossicle.addWord",
  arguments: [{ uri, word, scope: "workspace" }],
});
console.log(JSON.stringify([before, await flagged()]));
await request("shutdown");
send("exit");
