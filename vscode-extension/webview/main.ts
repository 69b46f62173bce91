import type { FromWebview, ToWebview } from "../src/panel/messages";

declare function acquireVsCodeApi(): { postMessage(message: FromWebview): void; setState(state: object): void };

const vscode = acquireVsCodeApi();
const main = document.querySelector("main");
let shown = "";

window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
  // Replacing equal markup would drop the focus and the selection.
  if (main && data.markup !== shown) main.innerHTML = shown = data.markup;
});

document.addEventListener("click", ({ target }) => {
  const place = target instanceof Element ? target.closest("button")?.dataset : undefined;
  if (place) vscode.postMessage({ kind: "open", file: place.file ?? "", line: Number(place.line) });
});

// VS Code restores only a view that has a state.
vscode.setState({});
vscode.postMessage({ kind: "ready" });
