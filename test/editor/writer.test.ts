import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { Assistant, MODEL_GROUPS } from "../../server/src/assistant.js";
import { TINY_MANIFEST } from "../fixtures/tiny-store.js";
import { manuscript } from "../fixtures/word/manuscript.js";
import { startCodeServer } from "./code-server.js";
import { describeUnlessMissing, missingPrograms, ROOT } from "./tools.js";
import { eventually, Writer } from "./writer.js";

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const QUESTION = [
  "Hello, I am writing about my father, who",
  "is 74. He was told last spring that he has",
  "atrial fibrilation, and he has been on",
  "warfarin since then. He hates the blood",
  "tests and keeps missing them, and we all",
  "worry about him. Are there any",
  "alternatives to warfarin for him?",
].join("\n");
const ASIDE = [
  "Hello, I have nearly run out of my",
  "atorvastatin 40 mg. Could you send a",
  "refill to the pharmacy? Sorry to be slow,",
  "I have been tired and my chest goes tight",
  "when I carry the shopping, but it is",
  "probably the cold wether. I also need a",
  "letter for my travel insurance.",
].join("\n");
const SETTINGS = {
  "editor.minimap.enabled": false,
  "editor.fontSize": 15,
  "editor.autoClosingBrackets": "never",
  "editor.occurrencesHighlight": "off",
  "editor.renderWhitespace": "none",
  "breadcrumbs.enabled": false,
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Default Light Modern",
  "window.menuStyle": "custom",
};

const tools = missingPrograms("code-server", "chromium");
const { models } = new Assistant({ root: ROOT });
const realModels = MODEL_GROUPS.every((group) => models.isInstalled(group))
  ? []
  : ["the models (ossicle models install all)"];

let packages;
afterAll(() => packages && rmSync(packages, { recursive: true }));

function vsix() {
  if (!packages) {
    packages = mkdtempSync(join(tmpdir(), "ossicle-package-"));
    execFileSync("npm", ["run", "package", "--", "--out", packages], { cwd: ROOT });
  }
  return join(packages, readdirSync(packages)[0]);
}

/** One window for a suite, on an empty note. */
function useWindow(options) {
  const window = {};
  beforeAll(async () => {
    Object.assign(window, await startCodeServer({ vsix: vsix(), settings: SETTINGS, ...options() }));
    writeFileSync(join(window.folder, "note.md"), "");
    await window.open({ openFile: join(window.folder, "note.md") });
    window.writer = new Writer(window.page);
    await window.writer.editor.waitFor();
  });
  afterEach(({ task }) => task.result.state === "fail" && window.writer.screenshot(`failed ${task.name.slice(0, 40)}`));
  afterAll(() => window.stop?.());
  return window;
}

describeUnlessMissing([...tools, ...realModels], "a writer with the VSIX and the real models", () => {
  const window = useWindow(() => ({ environment: { OSSICLE_MODELS: models.folder } }));

  describe("word search", () => {
    it("offers `unit` for the first star, though the models were cold, and Enter puts it in", async () => {
      const { writer } = window;
      await writer.write("No asprin.");
      await eventually(() => writer.squiggles()).toBe(1);
      await writer.command("View: Close Primary Side Bar");
      await writer.write("# Course\n\nOn the second night her breathing grew worse.\n");
      await writer.type("She was admitted to the intensive care *");
      await eventually(async () => (await writer.suggestions())[0]).toBe("unit");
      await writer.screenshot("word-search", { x: 0, y: 35, width: 900, height: 335 });
      await writer.press("Enter");
      await eventually(async () => (await writer.lines())[3]).toBe("She was admitted to the intensive care unit");
    });

    it("narrows the list as the writer types on", async () => {
      const { writer } = window;
      await writer.write("She was admitted to the intensive care ");
      await writer.type("*");
      await eventually(async () => (await writer.suggestions())[0]).toBe("unit");
      await writer.type("wa");
      await eventually(async () => [...new Set((await writer.suggestions()).map((word) => word.slice(0, 2)))]).toEqual([
        "wa",
      ]);
      await writer.press("Enter");
      await eventually(() => writer.lines()).toEqual(["She was admitted to the intensive care ward"]);
    });

    it("completes a star that touches letters on Ctrl+Space", async () => {
      const { writer } = window;
      await writer.write("Her blood pressure was high, and she was treated for ");
      await writer.type("hyper*");
      await writer.press("Control+Space");
      await eventually(async () => (await writer.suggestions())[0]).toBe("hypertension");
      await writer.press("Enter");
      await eventually(async () => (await writer.lines())[0]).toMatch(/treated for hypertension$/);
      await writer.write("She had surgery for acute ");
      await writer.type("*itis");
      await writer.press("Escape", "Control+Space");
      await eventually(async () => (await writer.suggestions())[0]).toMatch(/^\p{L}+itis$/u);
      await writer.write("For her gallstones she had a laparoscopic ");
      await writer.type("*ectomy");
      await writer.press("Control+Space");
      await eventually(async () => (await writer.suggestions())[0]).toBe("cholecystectomy");
    });

    it("says in the list why it offers no frequency, and Enter leaves the star", async () => {
      const { writer } = window;
      await writer.write("Methotrexate 15 mg is taken once ");
      await writer.type("*");
      await eventually(async () => (await writer.suggestions())[0]).toBe("Ossicle never guesses a frequency.");
      await writer.screenshot("word-search-notice");
      await writer.press("Enter");
      await eventually(() => writer.suggestions()).toEqual([]);
      expect(await writer.lines()).toEqual(["Methotrexate 15 mg is taken once *"]);
    });

    it.each(["Plain Text", "Markdown"])("leaves stars that are no wildcard as typed, in %s", async (language) => {
      const { writer, page } = window;
      await writer.command("Change Language Mode");
      await page.locator(".quick-input-box input").fill(language);
      await page.locator(".quick-input-list .monaco-list-row", { hasText: language }).first().click();
      for (const line of [
        "* item",
        "It is **bold**",
        "The culture grew *E. coli*",
        "It fell, p<0.05*",
        "So 2 * 3",
        "\\section*",
        "It fell sharply. *",
        "# Adverse events *",
        "| mean age *",
        "The culture grew *Staph",
      ]) {
        await writer.write("A first paragraph.\n\n");
        await writer.type(line);
        // The time in which a list would open, and so take the Enter.
        await page.waitForTimeout(1500);
        await writer.press("Enter");
        await eventually(async () => (await writer.lines()).slice(2).map((text) => text.trimEnd())).toEqual([line, ""]);
      }
    });

    it("answers in the search box with bars, says what is wrong with a query, and inserts the choice", async () => {
      const { writer, page } = window;
      await writer.write("He died ");
      await writer.command("Ossicle: Search Phrase");
      await eventually(() => writer.choices()).toContainEqual(expect.stringContaining("one word"));
      await writer.screenshot("search-box-empty");
      await writer.type("He died [of with by");
      await eventually(() => writer.choices()).toEqual([expect.stringMatching(/\[/)]);
      await writer.type("] sepsis.");
      await eventually(() => writer.choices()).toEqual([
        expect.stringMatching(/^█[█░]+\sof\d+%$/),
        expect.anything(),
        expect.anything(),
      ]);
      await page.locator(".quick-input-progress:not(.active)").waitFor({ state: "attached" });
      await writer.screenshot("search-box");
      await writer.press("Enter");
      await eventually(() => writer.lines()).toEqual(["He died of"]);
      await writer.type(" it");
      await eventually(() => writer.lines()).toEqual(["He died of it"]);
    });

    it("shows the device and the reason in the language status", async () => {
      const { writer, page } = window;
      await page.locator('[id="status.languageStatus"]').click();
      await eventually(() => writer.texts(".hover-language-status")).toContainEqual(
        expect.stringMatching(/Ossicle: (CPU|CUDA).{10}/),
      );
      await writer.screenshot("status");
      await writer.press("Escape");
    });
  });

  describe("spelling", () => {
    it("underlines the paper's three misspellings, whose first quick-fixes are right", async () => {
      const { writer } = window;
      await writer.write("She has folliculitus near the ureatha.\nHer brother has Xeroderma Pigmentousim.");
      for (const [index, word] of ["folliculitis", "urethra", "Pigmentosum"].entries()) {
        await eventually(() => writer.squiggles()).toBe(3 - index);
        expect((await writer.quickFixes())[0]).toBe(`Change to "${word}"`);
        await writer.press("Enter");
      }
      await eventually(() => writer.lines()).toEqual([
        "She has folliculitis near the urethra.",
        "Her brother has Xeroderma Pigmentosum.",
      ]);
    });

    it("says why the writer must choose between two drugs", async () => {
      const { writer } = window;
      await writer.write(
        `# Discharge summary\n\nAdmitted with pnuemonia and HFpEF. Her eGFR was stable on tirzepatide.\nFor the itch she was given hydroxazine 25 mg q8h.`,
      );
      await eventually(() => writer.squiggles()).toBe(2);
      await writer.press(
        "Control+ArrowLeft",
        "Control+ArrowLeft",
        "Control+ArrowLeft",
        "Control+ArrowLeft",
        "ArrowRight",
        "Control+k",
        "Control+i",
      );
      await eventually(() => writer.texts(".monaco-hover:visible")).toEqual([
        expect.stringMatching(/(?=.*more than one drug)(?=.*hydralazine,\sfrom)/s),
      ]);
      await writer.screenshot("hover");
      expect((await writer.quickFixesAtCursor()).slice(0, 2)).toEqual([
        'Change to "hydroxyzine"',
        'Change to "hydralazine"',
      ]);
      await writer.screenshot("spelling", { x: 0, y: 35, width: 800, height: 270 });
      await writer.press("Escape");
    });

    it("flags a real word that is wrong in its sentence", async () => {
      const { writer } = window;
      await writer.write("A lumber puncture was performed to rule out meningitis.");
      await eventually(() => writer.squiggles()).toBe(1);
      expect((await writer.quickFixes())[0]).toBe('Change to "lumbar"');
      await writer.press("Escape");
    });
  });

  describe("Summarize Selection", () => {
    const best = () => window.writer.preview.locator(".best .text").textContent();

    it("asks for a selection where there is none", async () => {
      const { writer } = window;
      await writer.write(QUESTION);
      await writer.command("Ossicle: Summarize Selection");
      await eventually(() => writer.notifications()).toEqual(["Ossicle: Select the text to summarize first."]);
      await writer.command("Notifications: Clear All Notifications");
    });

    it("can be cancelled from its progress bar", async () => {
      const { writer, page } = window;
      await writer.write(QUESTION);
      await writer.press("Control+a");
      await writer.command("Ossicle: Summarize Selection");
      await page.locator(".notification-toast", { hasText: "Summarizing" }).getByText("Cancel").click();
      await eventually(() => writer.notifications()).toEqual([]);
      await eventually(() => page.locator("iframe.webview").count()).toBe(0);
    });

    it("turns a question into one short question from three models, which replaces it with one undo", async () => {
      const { writer, page } = window;
      await writer.write(QUESTION);
      await writer.press("Control+a");
      await writer.editor.click({ button: "right", position: { x: 200, y: 30 } });
      await page.getByRole("menuitem", { name: "Summarize Selection" }).click({ delay: 300 });
      const summary = await best();
      const written = new Set(await writer.preview.locator(".model").allTextContents());
      expect(await writer.preview.locator(".correction").allTextContents()).toEqual(["fibrilation → fibrillation"]);
      expect(await writer.lines()).toEqual(QUESTION.split("\n"));

      await writer.preview.locator(".best").getByText("Replace Selection").click();
      await eventually(async () => (await writer.lines()).join("")).toBe(summary);
      await eventually(() => page.locator("iframe.webview").count()).toBe(0);
      await writer.press("Control+z");
      await eventually(() => writer.lines()).toEqual(QUESTION.split("\n"));
      expect(written.size).toBe(3);
      expect(summary).toMatch(/^[^.?]{10,130}\?$/);
    });

    it("gives a trial's primary result, and says where a draft must be checked", async () => {
      const { writer } = window;
      await writer.write(
        "We assigned 1,850 children with sore\nthroat to immediate antibiotics or a\ndelayed prescription. The primary\n" +
          "outcome, symptom duration, was 5.1\nand 5.3 days (P = 0.31). Antibiotic\nuse was lower in the delayed group.",
      );
      await writer.press("Control+a");
      await writer.command("Ossicle: Summarize Selection");
      expect(await best()).toMatch(/symptom duration, was 5\.1 and 5\.3 days \(not significant\)/);
      expect(await writer.preview.locator("body").textContent()).toContain("so check it");
      await writer.screenshot("trial-summary", { x: 0, y: 35, width: 1000, height: 700 });
      await writer.preview.locator(".best").getByText("Replace Selection").click();
      await eventually(() => window.page.locator("iframe.webview").count()).toBe(0);
    });

    it("quotes an aside as a warning, shows it in the text, and asks before it erases it", async () => {
      const { writer, page } = window;
      await writer.write(ASIDE);
      await writer.press("Control+a");
      await writer.command("Ossicle: Summarize Selection");
      const summary = await best();
      const warning = writer.preview.locator(".warnings button", { hasText: "my chest goes tight" });
      const quoted = (await warning.textContent()).trim();
      await warning.click();
      await eventually(() => writer.texts('[id="status.editor.selection"]')).toEqual([
        expect.stringContaining(`(${quoted.length} selected)`),
      ]);
      await writer.screenshot("summary", { x: 0, y: 35, width: 1000, height: 500 });

      const replace = writer.preview.getByRole("button", { name: `Replace Selection: ${summary}`, exact: true });
      const dialog = page.locator(".monaco-dialog-box", { hasText: quoted });
      await replace.click();
      await dialog.getByRole("button", { name: "Cancel" }).click();
      expect(await writer.lines()).toEqual(ASIDE.split("\n"));
      await replace.click();
      await dialog.getByRole("button", { name: "Replace, with the Warnings" }).click();
      await eventually(async () => (await writer.lines())[0]).toBe(summary);
      // The editor wraps the warning's line.
      expect((await writer.lines()).slice(2).join("")).toBe(`Warning: "${quoted}"`);
    });

    it.runIf(process.env.OSSICLE_DATA)("does so for a real question from LiveQA, and copies it", async () => {
      const { writer } = window;
      const rows = readFileSync(join(process.env.OSSICLE_DATA, "summaries", "liveqa-dev.jsonl"), "utf8")
        .trim()
        .split("\n");
      await writer.write(rows.map((row) => JSON.parse(row).question).find(({ length }) => length > 250));
      await writer.press("Control+a");
      await writer.command("Ossicle: Summarize Selection");
      const summary = await best();
      await writer.screenshot("summary-liveqa");
      expect(new Set(await writer.preview.locator(".model").allTextContents()).size).toBe(3);
      expect(summary).toMatch(/^[^?]{10,160}\?$/);
      await window.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
      await writer.preview.locator(".best").getByText("Copy").click();
      const warnings = await writer.preview.locator(".warnings q").allTextContents();
      await eventually(() => window.page.evaluate(() => navigator.clipboard.readText())).toBe(
        [summary, ...warnings.map((words) => `Warning: "${words}"`)].join("\n\n"),
      );
    });
  });
});

describeUnlessMissing(tools, "a writer of medical documents, with the VSIX", () => {
  const window = useWindow(() => ({ environment: { OSSICLE_MODELS: join(packages, "no-store") } }));
  const example = (name) => readFileSync(join(ROOT, "examples", name), "utf8");
  const warnings = () => window.writer.editor.locator(".squiggly-warning").count();
  // Only the squiggles on the screen can be counted.
  beforeAll(() => window.page.setViewportSize({ width: 1300, height: 1000 }));

  it("mends a dose in a discharge summary, and is asked to define nothing", async () => {
    const { writer } = window;
    await writer.write(example("discharge-summary.md"));
    await eventually(warnings).toBe(5);
    await writer.command("View: Focus Problems");
    await writer.screenshot("discharge-summary");
    expect(await writer.squiggles()).toBe(0);
    await writer.editor.click({ position: { x: 600, y: 10 } });
    expect(await writer.quickFixes()).toEqual(['Change to "0.125 mg"', "Switch off the rule medication/naked-decimal"]);
    await writer.press("Enter");
    await eventually(warnings).toBe(4);
  });

  it("finds the way to a manuscript's definitions, lists them, and sees the reading grade", async () => {
    const { writer, page } = window;
    await writer.write(example("manuscript.md"));
    await eventually(warnings).toBe(2);
    await writer.screenshot("manuscript");
    await writer.press("Control+End", "ArrowUp", "End", "ArrowLeft", "ArrowLeft");
    await writer.command("Show or Focus Hover");
    await eventually(() => writer.texts(".monaco-hover:visible")).toEqual([
      expect.stringMatching(/AKI:\sacute\skidney\sinjury/),
    ]);
    await writer.press("Escape");
    await writer.command("Insert List of Abbreviations");
    await eventually(() => writer.lines()).toContain("- AKI: acute kidney injury");

    writeFileSync(join(window.folder, ".ossicle.json"), '{ "rules": { "plain": "on" } }');
    await eventually(async () => {
      await page.locator('[id="status.languageStatus"]').click();
      return (await writer.texts(".hover-language-status")).join();
    }).toMatch(/reading grade \d+/);
    await writer.screenshot("plain");
  });
});

describeUnlessMissing(tools, "a new writer with the VSIX, no models and an untrusted workspace", () => {
  const window = useWindow(() => ({
    environment: { OSSICLE_MODELS: join(packages, "store"), OSSICLE_MANIFEST: TINY_MANIFEST },
    settings: {
      ...SETTINGS,
      "security.workspace.trust.startupPrompt": "never",
      "security.workspace.trust.banner": "never",
    },
    isTrusted: false,
  }));

  it("gets spelling, and is offered the download once", async () => {
    const { writer, page } = window;
    await page.locator(".statusbar").getByText("Restricted Mode").waitFor();
    await writer.write("No asprin. She was admitted to the intensive care ");
    await eventually(() => writer.squiggles()).toBe(1);
    await writer.type("*");
    await eventually(() => writer.notifications()).toEqual([expect.stringMatching(/Word search needs.* \d+ [kM]B/)]);
    await writer.screenshot("offer");
    await page.getByRole("button", { name: "Not now" }).click();
    await writer.write("No asprin or dyspnia. It was a ");
    await writer.type("*");
    await eventually(() => writer.squiggles()).toBe(2);
    expect(await writer.notifications()).toEqual([]);
  });

  it("sees each download's size first, and installs from a folder", async () => {
    const { writer, page } = window;
    await writer.command("Ossicle: Install Models");
    await eventually(() => writer.choices()).toContainEqual(expect.stringMatching(/^Summariesdownloads \d/));
    await writer.screenshot("install");
    await page.locator(".quick-input-list").getByText("Word search, from a folder").click();
    await eventually(() => page.locator(".quick-input-box input").inputValue()).toContain("/");
    // The dialog's first listing overwrites what was typed before it came.
    await eventually(() => writer.choices()).toContain("..");
    await page.locator(".quick-input-box input").fill(`${TINY_MANIFEST}/`);
    await eventually(() => writer.choices()).toContain("distilbert");
    await page.locator(".quick-input-widget").getByRole("button", { name: "Install" }).click();
    await eventually(() => writer.notifications()).toEqual(["Ossicle: The models are installed."]);
  });

  it("reviews a Word document from the Explorer, and asks before it replaces the review", async () => {
    const { writer, page, folder } = window;
    writeFileSync(join(folder, "paper.docx"), await manuscript());
    await writer.command("Refresh Explorer");
    const review = async () => {
      await page.locator(".explorer-item").getByText("paper.docx", { exact: true }).click({ button: "right" });
      const item = page.getByRole("menuitem", { name: "Review Word Document" });
      await item.hover();
      await writer.press("Enter");
    };
    await review();
    await eventually(() => writer.notifications()).toContainEqual(expect.stringMatching(/Added \d+ tracked changes/));
    await writer.screenshot("review");
    expect(readdirSync(folder)).toContain("paper.reviewed.docx");
    await review();
    await page.locator(".quick-input-title", { hasText: "An earlier review exists" }).waitFor();
    await writer.press("Escape");
  });

  it("has a walkthrough", async () => {
    const { writer, page } = window;
    await page.setViewportSize({ width: 1400, height: 800 });
    await writer.command("Welcome: Open Walkthrough");
    await page.locator(".quick-input-list").getByText("Get Started with Ossicle").click();
    await writer.preview.getByText("knows drugs").waitFor();
    await eventually(() => writer.preview.locator("img").evaluate((picture) => picture.naturalWidth)).toBeGreaterThan(
      0,
    );
    await writer.screenshot("walkthrough");
    expect(await writer.texts(".getting-started-step .step-title")).toHaveLength(4);
  });
});
