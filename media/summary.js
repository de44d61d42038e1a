/* global acquireVsCodeApi, document */
const vscode = acquireVsCodeApi();

for (const button of document.querySelectorAll("button[data-action]")) {
  const numbers = { ...document.body.dataset, ...button.parentElement.dataset };
  const message = { action: button.dataset.action };
  for (const name of ["id", "candidate", "quotation"]) if (name in numbers) message[name] = Number(numbers[name]);
  button.addEventListener("click", () => vscode.postMessage(message));
}
