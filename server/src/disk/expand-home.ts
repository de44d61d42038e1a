import { homedir } from "node:os";

/** A path in a setting has been through no shell. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}
