import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import nspell from "nspell";
import { medicalWords } from "../../../lexicons/build/packaged-sources.js";
import { byWord, type System } from "./system.js";

const MODULES = resolve(import.meta.dirname, "../../../node_modules");

/** Each peer has US English and the paper's medical list. */
export function installedPeers(scratch: string): System[] {
  const medical = [...new Set(medicalWords())].filter((word) => /^[a-z]+(?:'[a-z]+)?$/i.test(word));
  const english = join(MODULES, "dictionary-en/index");
  const aff = readFileSync(`${english}.aff`, "utf8");
  // Given as a second dictionary, the list makes nspell accept every string.
  const stems = [...readFileSync(`${english}.dic`, "utf8").trim().split("\n").slice(1), ...medical];
  const dic = [stems.length, ...stems].join("\n");
  writeFileSync(join(scratch, "medical.aff"), aff);
  writeFileSync(join(scratch, "medical.dic"), dic);

  const peers = [];
  if (isInstalled("aspell", "aspell aspell-en")) {
    const input = medical.join("\n");
    execFileSync("aspell", ["--lang=en", "create", "master", join(scratch, "medical.rws")], { input });
    peers.push(ispellProgram("Aspell", "aspell", aspellOptions(scratch), "list"));
  }
  if (isInstalled("hunspell", "hunspell")) {
    peers.push(ispellProgram("Hunspell", "hunspell", ["-i", "utf-8", "-d", join(scratch, "medical")], "-l"));
  }
  return [...peers, nspellPeer(aff, dic), cspellPeer(scratch)];
}

export function aspellOptions(scratch: string): string[] {
  return ["--lang=en_US", "--encoding=utf-8", `--extra-dicts=${join(scratch, "medical.rws")}`];
}

function isInstalled(program: string, packages: string): boolean {
  const isThere = spawnSync(program, ["--version"]).status === 0;
  if (!isThere) console.log(`NOT MEASURED: ${program} is missing. On Debian: apt-get install ${packages}\n`);
  return isThere;
}

/** Aspell and Hunspell both speak Ispell's pipe protocol, which ends the answer to each line with an empty one. */
function ispellProgram(name: string, program: string, options: string[], listMode: string): System {
  const ask = (mode: string, input: string) =>
    execFileSync(program, [...options, mode], { input, encoding: "utf8", maxBuffer: Infinity });
  return {
    name,
    suggest: byWord((words) => {
      const lines = ask("-a", words.map((word) => `^${word}\n`).join(""))
        .split("\n")
        .slice(1);
      const answers: string[][] = [[]];
      for (const line of lines) {
        if (line === "") answers.push([]);
        else if (line.startsWith("&")) answers.at(-1)!.push(...line.split(": ")[1].split(", "));
      }
      return answers;
    }),
    flag: async (text) => ask(listMode, text).split("\n").filter(Boolean),
  };
}

function nspellPeer(aff: string, dic: string): System {
  let loaded: ReturnType<typeof nspell> | undefined;
  const spell = () => (loaded ??= nspell(aff, dic));
  return {
    name: "nspell",
    suggest: byWord((words) => words.map((word) => spell().suggest(word))),
    // It has no word splitter of its own. This one passes over anything with a digit.
    flag: async (text) =>
      (text.match(/[\p{L}\d]+(?:['’]\p{L}+)*/gu) ?? []).filter((word) => !/\d/.test(word) && !spell().correct(word)),
  };
}

function cspellPeer(scratch: string): System {
  const config = join(scratch, "cspell.json");
  const medical = join(MODULES, "@cspell/dict-medicalterms/cspell-ext.json");
  writeFileSync(config, JSON.stringify({ import: [medical], maxNumberOfProblems: 1e9, maxDuplicateProblems: 1e9 }));
  const lint = (text: string, ...options: string[]) => {
    writeFileSync(join(scratch, "text.txt"), text);
    const words = [
      join(MODULES, "cspell/bin.mjs"),
      "lint",
      "--no-progress",
      "--no-summary",
      "--no-color",
      "--no-cache",
    ];
    const { stdout, stderr, status } = spawnSync(process.execPath, [...words, ...options, "text.txt"], {
      cwd: scratch,
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    if (status !== 0 && !stdout) throw new Error(`cspell failed. ${stderr}`);
    return stdout.split("\n").filter(Boolean);
  };
  return {
    name: "cspell",
    suggest: byWord((words) => {
      const answers = words.map((): string[] => []);
      for (const issue of lint(words.join("\n"), "--show-suggestions").filter((line) => line.startsWith("text.txt:"))) {
        const suggestions = /Suggestions: \[(.*)\]/.exec(issue)?.[1].replaceAll("*", "").split(", ") ?? [];
        answers[Number(issue.split(":")[1]) - 1].push(...suggestions);
      }
      return answers;
    }),
    flag: async (text) => lint(text, "--words-only"),
  };
}
