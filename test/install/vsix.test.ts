import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { globbySync } from "globby";
import { expect, test } from "vitest";
import { expectEveryFeature, expectRefusal, machine, QUERY, ROOT } from "../cli/ossicle.js";

const HOST = `${process.platform}-${process.arch}`;
const OPTIONS = { timeout: 300_000 };

/** Packages a target, and unpacks it as VS Code would. */
async function unpacked(target: string) {
  const { path, read } = machine();
  const run = promisify(execFile);
  await run(process.execPath, ["--import", "tsx", "scripts/package.ts", "--target", target, "--out", path(".")], {
    cwd: ROOT,
  });
  await run("unzip", ["-q", readdirSync(path("."))[0]], { cwd: path(".") });
  const files = globbySync("**", { cwd: path("extension") });

  // Every file that the extension's manifest points at must have come along.
  const manifest = read("extension/package.json");
  const named = manifest.match(/(?<="(\.\/)?)(dist|media|syntaxes)\/[^"]+/g);
  expect(files).toEqual(expect.arrayContaining([...named, "dist/server.js", "dist/THIRD-PARTY-NOTICES.txt"]));
  expect(files.filter((file) => /\.(map|ts|py)$/.test(file))).toEqual([]);
  // VS Code shows a relative picture or link on the extension's page as a dead one.
  const page = read(`extension/${files.find((file) => /^readme\.md$/i.test(file))}`);
  expect(page).toContain("Review Word Document");
  expect(page).not.toMatch(/\]\((?!https:)|npm ci/);
  return {
    platform: read("extension.vsixmanifest").match(/TargetPlatform="(.*?)"/)?.[1],
    bindings: files.filter((file) => file.endsWith(".node")).map((file) => file.split("/").slice(-3, -1).join("-")),
    user: machine({}, [process.execPath, path("extension/dist/cli.js")]),
  };
}

test("this platform's VSIX has all three features", OPTIONS, async () => {
  const { platform, bindings, user } = await unpacked(HOST);
  expect([platform, bindings]).toEqual([HOST, [HOST]]);
  await user.install();
  await expectEveryFeature(user);
});

test("another platform's VSIX has that runtime and no other", OPTIONS, async () => {
  const other = HOST === "linux-arm64" ? "linux-x64" : "linux-arm64";
  expect(await unpacked(other)).toMatchObject({ platform: other, bindings: [other] });
});

test("the spelling-only VSIX is for any platform, and says why it cannot search", OPTIONS, async () => {
  const { platform, bindings, user } = await unpacked("spelling-only");
  expect([platform, bindings]).toEqual([undefined, []]);
  user.env.OSSICLE_MANIFEST = "";
  expect(await user.json(["check", "-"], "Give asprin.")).toMatchObject([{ word: "asprin" }]);
  expectRefusal(await user.run(["fill", QUERY]), /ONNX Runtime .* is missing/);
});
