import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

/** Writes the licence of everything in the package that is not ours. esbuild's metafiles say which code that is. */
export function writeNotices(root, metafiles, path) {
  const lexiconNotice = ["NOTICE.md", "thesaurus/NOTICE.md"]
    .map((name) => readFileSync(join(root, "lexicons", name), "utf8"))
    .join("\n");
  const { devDependencies } = readJson(join(root, "package.json"));
  const wordSources = Object.keys(devDependencies).filter((name) => lexiconNotice.includes(`\`${name}\``));
  const folders = new Set([
    ...wordSources.map((name) => join(root, "node_modules", name)),
    ...metafiles.flatMap(bundledPackageFolders).map((folder) => resolve(root, folder)),
  ]);
  const sections = [
    "Ossicle's own code is under the MIT licence, in LICENSE. What follows is in the package too, under its own terms.",
    lexiconNotice,
    modelNotice(root),
    readFileSync(join(import.meta.dirname, "onnxruntime-licence.txt"), "utf8"),
    ...new Set([...folders].map(packageNotice).sort()),
  ];
  writeFileSync(path, `${sections.map((section) => section.trim()).join(`\n\n${"=".repeat(100)}\n\n`)}\n`);
}

function bundledPackageFolders({ outputs }) {
  return Object.values(outputs)
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((input) => input.match(/^(?:\(disabled\):)?(.*node_modules\/(?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
}

function packageNotice(folder) {
  const { name, version, license, author } = readJson(join(folder, "package.json"));
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[sc]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, and cannot be shipped.`);
  const fallback = `The package holds no licence file. Its author is ${author?.name ?? author ?? "not named"}.`;
  return [`${name} ${version}${license ? ` (${license})` : ""}`, ...(texts.length > 0 ? texts : [fallback])].join(
    "\n\n",
  );
}

function modelNotice(root) {
  const { models } = readJson(join(root, "models", "manifest.json"));
  return [
    "The graphs and adapters in models/ are ours. They are for these checkpoints, which the user downloads:",
    ...models.map(({ repository, licence }) => `- https://huggingface.co/${repository} (${licence})`),
    "",
    "The adapters were trained on:",
    "- English Wikipedia (CC BY-SA 3.0)",
    "- trial reports in PubMed Central, gathered by Evidence Inference (CC BY)",
    "- MedQuAD, MeQSum and the RQE questions, by Ben Abacha, Demner-Fushman and others (CC BY 4.0)",
    "- patients' questions from LasseRegin/medical-question-answer-data (MIT)",
  ].join("\n");
}

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}
