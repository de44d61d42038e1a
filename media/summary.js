/* global acquireVsCodeApi, document */
const vscode = acquireVsCodeApi();

for (const button of document.querySelectorAll("button[data-action]")) {
  const message = { action: button.dataset.action, candidate: Number(button.parentElement.dataset.candidate) };
  button.addEventListener("click", () => vscode.postMessage(message));
}
