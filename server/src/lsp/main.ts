import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { version } from "../../../package.json";
import { startServer } from "./server.js";

startServer({ root: join(dirname(fileURLToPath(import.meta.url)), ".."), version });
