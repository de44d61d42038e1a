import { once } from "node:events";
import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectRefusal, machine } from "./ossicle.js";

const places = (findings) => findings.map(({ file, word }) => `${file.replaceAll("\\", "/")} ${word}`);

describe("findings", () => {
  test("a clean file prints nothing and exits 0", async () => {
    const { run, json } = machine({ "a.md": "Give aspirin.\n", "empty.txt": "" });
    expect(await run(["check", "a.md", "empty.txt"])).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(await json(["check", "a.md"])).toEqual([]);
  });

  test("the text format gives the place, the kind and the suggestions, and exits 1", async () => {
    const { run } = machine({ "a.md": "# Plan\nGive asprin.\n" });
    const stdout = expect.stringMatching(/^a\.md:2:6: spelling: asprin -> aspirin[^\n]*\n$/);
    expect(await run(["check", "a.md"])).toMatchObject({ status: 1, stdout, stderr: "" });
  });

  test("the JSON format has exactly the documented fields", async () => {
    const [{ suggestions, ...rest }] = await machine({ "a.md": "# Plan\nGive asprin.\n" }).json(["check", "a.md"]);
    expect(rest).toEqual({
      file: "a.md",
      line: 2,
      column: 6,
      start: 12,
      end: 18,
      word: "asprin",
      kind: "spelling",
      rule: "spelling",
      message: 'Unknown word "asprin".',
      fix: "aspirin",
    });
    expect(suggestions[0]).toBe("aspirin");
  });

  test("offsets slice the file and positions match an editor's, however it was saved", async () => {
    const files = {
      "bom.md": "\uFEFFGive asprin.",
      "crlf.md": "Plan\r\n\r\nGive asprin.\r\n",
      "mac.md": "Plan\r\rGive asprin.\r",
      "emoji.md": "Plan\n💊 Give asprin.",
    };
    const findings = await machine(files).json(["check", ...Object.keys(files)]);
    expect(findings.map(({ line, column }) => `${line}:${column}`)).toEqual(["1:6", "3:6", "3:6", "2:9"]);
    for (const { file, start, end } of findings) expect(files[file].slice(start, end)).toBe("asprin");
  });

  test("a dialect flags the other one's forms", async () => {
    const { json } = machine({ "a.txt": "oedema, haemorrhage, anemia" });
    expect(await json(["check", "a.txt"])).toEqual([]);
    expect(await json(["check", "a.txt", "--dialect", "en-GB"])).toMatchObject([{ word: "anemia", kind: "dialect" }]);
  });

  test("standard input is plain text unless a language is named", async () => {
    const { json } = machine();
    const text = "\\label{dyspnia} Give asprin.";
    expect(places(await json(["check", "-", "--language", "latex"], text))).toEqual(["- asprin"]);
    expect(places(await json(["check", "-"], "    Give asprin."))).toEqual(["- asprin"]);
  });

  test("SARIF gives each finding's rule, region and escaped address, and the files that failed", async () => {
    const { run } = machine({ "my notes/a#1.md": "Give asprin.\n" });
    const { status, stdout } = await run(["check", "my notes", "gone.md", "--format", "sarif"]);
    const { version, runs } = JSON.parse(stdout);
    expect([status, version, runs[0].invocations[0].executionSuccessful]).toEqual([2, "2.1.0", false]);
    expect(runs[0].results).toMatchObject([
      { ruleId: "spelling", message: { text: expect.stringMatching(/aspirin/) } },
    ]);
    expect(runs[0].results[0].locations[0].physicalLocation).toMatchObject({
      artifactLocation: { uri: "my%20notes/a%231.md" },
      region: { startLine: 1, startColumn: 6, endColumn: 12 },
    });
  });

  test("a file's name cannot drive the terminal", async () => {
    const { stdout } = await machine({ "a\u001b[2J.md": "Give asprin." }).run(["check", "."]);
    expect(stdout).toMatch(/^a␛\[2J\.md:1:6/);
  });
});

describe("folders", () => {
  const typo = "Give asprin.";

  test("a folder gives its prose files once each, in order", async () => {
    const names = ["b.md", "a/x.tex", "code.py", ".hidden/c.md", "node_modules/p/d.md", "~$b.txt", "drafts/e.md"];
    const { json, path } = machine(Object.fromEntries(names.map((name) => [name, typo])));
    symlinkSync(path("."), path("a/loop"));
    symlinkSync(path("nowhere"), path("broken.md"));
    expect(places(await json(["check", ".", "b.md", "--exclude", "drafts"]))).toEqual([
      "a/x.tex asprin",
      "b.md asprin",
    ]);
  });

  test("what git ignores is left out, unless it is named", async () => {
    const files = { ".git/HEAD": "", ".gitignore": "build/\n", "docs/a.md": typo, "docs/build/b.md": typo };
    const { json } = machine(files);
    expect(places(await json(["check", "docs"]))).toEqual(["docs/a.md asprin"]);
    expect(places(await json(["check", "docs/build"]))).toEqual(["docs/build/b.md asprin"]);
  });

  test("a .gitignore holds below its own folder, and an inner one has the last word", async () => {
    const names = ["a/draft.md", "a/kept/draft.md", "a/top.md", "a/deep/top.md", "b/draft.md"];
    const rules = { "a/.gitignore": "\uFEFFdraft*\r\n/top.md\r\n", "a/kept/.gitignore": "!draft.md\n" };
    const { json } = machine({ ...rules, ...Object.fromEntries(names.map((name) => [name, typo])) });
    expect(places(await json(["check", "."]))).toEqual([
      "a/deep/top.md asprin",
      "a/kept/draft.md asprin",
      "b/draft.md asprin",
    ]);
  });

  test.each(["*.{tex,rst}", "a", "./a", "a/", "a/**", "**/a/*"])(
    "--exclude %s leaves out what it matches",
    async (glob) => {
      const { json } = machine({ "a/x.tex": typo, "a/y.rst": typo, "b.md": typo });
      expect(places(await json(["check", ".", "--exclude", glob]))).toEqual(["b.md asprin"]);
    },
  );

  test.skipIf(process.platform === "win32")("a line end in a name hides no file", async () => {
    const names = ["\nfirst.md", "a\nb/c.md", "d\ne.md", "f\rg.md"];
    const { json } = machine(Object.fromEntries(names.map((name) => [name, typo])));
    expect((await json(["check", "."])).map(({ file }) => file)).toEqual(names);
  });

  test("a folder with no prose says so", async () => {
    const result = await machine({ "a.py": typo }).run(["check", "."]);
    expect(result).toMatchObject({ status: 0, stderr: expect.stringMatching(/no prose files/) });
  });
});

describe("word lists", () => {
  test("each file takes the nearest workspace list above it, and the user's own", async () => {
    const text = "Give zorvatrex and quillomab.";
    const { json, env } = machine({ "ab/.ossicle-words.txt": "zorvatrex\n", "ab/deep/n.md": text, "a/n.md": text });
    mkdirSync(env.OSSICLE_HOME);
    writeFileSync(join(env.OSSICLE_HOME, "words.txt"), "quillomab\n");
    expect(places(await json(["check", "a", "ab/deep/n.md"]))).toEqual(["a/n.md zorvatrex"]);
  });

  test("a Hunspell dictionary adds its words and their inflections", async () => {
    const files = { "w.dic": "1\nzorvatrope/S\n", "w.aff": "SET UTF-8\nSFX S Y 1\nSFX S 0 s .\n" };
    const findings = await machine(files).json(["check", "-", "--dictionary", "w.dic"], "two zorvatropes, no asprin");
    expect(places(findings)).toEqual(["- asprin"]);
  });

  test("a dictionary that is missing is named once", async () => {
    const { run } = machine({ "a.md": "Fine.", "b.md": "Fine." });
    expectRefusal(await run(["check", ".", "--dictionary", "gone.dic"]), /gone\.(dic|aff)/);
  });
});

describe("refusals", () => {
  test("a missing file is named", async () => {
    expectRefusal(await machine().run(["check", "gone.md", "--format", "json"]), /gone\.md: no such file/);
  });

  test("past 20 MB, a file and a pipe are refused with the limit", async () => {
    const { run, path } = machine({ "big.txt": "" });
    const size = 20 * 1024 * 1024 + 1;
    truncateSync(path("big.txt"), size);
    expectRefusal(await run(["check", "big.txt"]), /big\.txt .* 20 MB/);
    expectRefusal(await run(["check", "-"], Buffer.alloc(size, "a ")), /Standard input .* 20 MB/);
  });

  test.each([["check"], ["check a --format xml"], ["check a --dialect fr"], ["check a --language cobol"], ["chek"]])(
    "`%s` is an error, not a finding",
    async (line) => {
      const stderr = expect.stringMatching(/^error: /);
      expect(await machine().run(line.split(" "))).toMatchObject({ status: 2, stdout: "", stderr });
    },
  );
});

test("a reader that leaves early ends the check quietly", async () => {
  const { child, ended } = machine({ "a.txt": "Give asprin.\n".repeat(8000) }).start(["check", "a.txt"]);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 1, stderr: "" });
});
