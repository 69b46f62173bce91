// Colours for shaders in strings. They are decorations, since a file takes semantic tokens from only one provider.
import { Disposable, Range, ThemeColor, window, type TextEditor } from "vscode";
import { mayHoldShaders } from "./guests";
import { Refresher } from "./refresher";
import type { Server, Tokens } from "./server";

/** Each colour of the manifest, with the types of token that have it. */
const COLOURS: Record<string, string[]> = {
  type: ["type", "struct", "enum", "namespace"],
  function: ["function", "method"],
  variable: ["variable", "parameter", "property", "enumMember"],
  keyword: ["keyword", "modifier", "macro", "decorator"],
  number: ["number"],
  comment: ["comment"],
  operator: ["operator"],
};
const NUMBERS_PER_TOKEN = 5;

function decode({ data, types }: Tokens): { range: Range; type: string }[] {
  const tokens = [];
  let [line, start] = [0, 0];
  for (let at = 0; at < data.length; at += NUMBERS_PER_TOKEN) {
    const [lines = 0, columns = 0, length = 0, type = 0] = data.slice(at, at + NUMBERS_PER_TOKEN);
    line += lines;
    start = lines === 0 ? start + columns : columns;
    tokens.push({ range: new Range(line, start, line, start + length), type: types[type] ?? "" });
  }
  return tokens;
}

export function colourStrings(server: Server): Disposable {
  const styles = Object.entries(COLOURS).map(([name, types]) => ({
    types,
    decoration: window.createTextEditorDecorationType({ color: new ThemeColor(`shaderlens.${name}`) }),
  }));
  const painted = new WeakSet<TextEditor>();

  async function paint(editor: TextEditor): Promise<void> {
    const isWanted = mayHoldShaders(editor.document);
    if (!isWanted && !painted.delete(editor)) return;
    const tokens = isWanted ? decode(await server.tokens(editor.document.uri)) : [];
    if (isWanted) painted.add(editor);
    for (const { types, decoration } of styles) {
      editor.setDecorations(decoration, tokens.filter(({ type }) => types.includes(type)));
    }
  }

  const refresher = new Refresher(async () => {
    if (server.running) await Promise.allSettled(window.visibleTextEditors.map(paint));
  });
  return Disposable.from(
    ...styles.map(({ decoration }) => decoration),
    refresher,
    server.onDidChange(refresher.request),
    window.onDidChangeVisibleTextEditors(refresher.request),
  );
}
