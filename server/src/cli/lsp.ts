import { type Command, Option } from "commander";
import type { Product } from "./session.js";

export function addLspCommand(program: Command, product: Product): void {
  program
    .command("lsp")
    .description("run the language server")
    .option("--stdio", "speak over standard input and output, which is the only way")
    // Clients add this by convention, and the protocol's library reads it from the arguments itself.
    .addOption(new Option("--clientProcessId <pid>").hideHelp())
    .action(async () => {
      const { startServer } = await import("../lsp/server.js");
      startServer(product);
    });
}
