import { type Disposable, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { summaryPage, type SummaryView } from "./summary-page.js";

/** The one webview in which summaries are shown. It can be shown again after it has been closed. */
export class SummaryPanel<Message> implements Disposable {
  private readonly media: Uri;
  private panel?: WebviewPanel;

  constructor(
    extensionUri: Uri,
    private readonly listeners: { onMessage(message: Message): unknown; onClosed(): void },
  ) {
    this.media = Uri.joinPath(extensionUri, "media");
  }

  /** The writer may have gone on typing, and the next keys belong to the document, so the focus stays where it is. */
  show(view: SummaryView): void {
    if (this.panel && !this.panel.visible) this.panel.reveal(ViewColumn.Beside, true);
    const { webview } = (this.panel ??= this.create());
    const link = (name: string): string => webview.asWebviewUri(Uri.joinPath(this.media, name)).toString();
    webview.html = summaryPage(view, {
      origin: webview.cspSource,
      style: link("summary.css"),
      script: link("summary.js"),
    });
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): WebviewPanel {
    const panel = window.createWebviewPanel(
      "ossicle.summary",
      "Summary",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, localResourceRoots: [this.media] },
    );
    panel.iconPath = Uri.joinPath(this.media, "icon.png");
    panel.webview.onDidReceiveMessage(this.listeners.onMessage);
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.listeners.onClosed();
    });
    return panel;
  }
}
