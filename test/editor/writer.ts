import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "./tools.js";

export const SCREENSHOTS = join(ROOT, ".cache", "screenshots");

export function eventually(value) {
  return expect.poll(value, { timeout: 60_000, interval: 250 });
}

/** What a writer sees and does in VS Code, by keyboard and mouse alone. */
export class Writer {
  constructor(page) {
    this.page = page;
    this.editor = page.locator(".editor-instance .monaco-editor").first();
    this.preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** At a quick typist's pace, which leaves lists the time to open. */
  type(text) {
    return this.page.keyboard.type(text, { delay: 60 });
  }

  /** Replaces the whole document, as by pasting. */
  async write(text) {
    await this.editor.click({ position: { x: 300, y: 300 } });
    await this.press("Escape", "Control+a", "Delete");
    await eventually(() => this.squiggles()).toBe(0);
    if (text) await this.page.keyboard.insertText(text);
  }

  async command(title) {
    await this.press("F1");
    await this.page.locator(".quick-input-box input").fill(`>${title}`);
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: title }).first().click();
  }

  /** The lines on the screen. */
  async lines() {
    const lines = await this.editor
      .locator(".view-line")
      .evaluateAll((nodes) => nodes.map((node) => [parseFloat(node.style.top), node.textContent]));
    return lines.sort(([a], [b]) => a - b).map(([, text]) => text.replaceAll("\u00a0", " "));
  }

  squiggles() {
    return this.editor.locator(".squiggly-info").count();
  }

  suggestions() {
    return this.texts(".suggest-widget.visible .monaco-list-row .label-name");
  }

  choices() {
    return this.texts(".quick-input-widget:visible .monaco-list-row .quick-input-list-row:first-child");
  }

  notifications() {
    return this.texts(".notification-toast .notification-list-item-message");
  }

  /** Opens the quick-fix menu on the next squiggle, and returns its titles. */
  async quickFixes() {
    await this.press("F8");
    await this.editor.locator(".marker-widget").waitFor();
    return this.quickFixesAtCursor();
  }

  /** VS Code drops the request when new squiggles arrive meanwhile, and a writer then presses the keys again. */
  async quickFixesAtCursor() {
    const rows = ".action-widget .monaco-list-row.action .title";
    await eventually(async () => {
      await this.press("Escape", "Control+.");
      return this.page
        .locator(rows)
        .first()
        .waitFor({ timeout: 10_000 })
        .then(
          () => true,
          () => false,
        );
    }).toBe(true);
    return this.texts(rows);
  }

  async screenshot(name, clip) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    await this.page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), clip });
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }
}
