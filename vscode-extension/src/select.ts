import { QuickPickItemKind, Uri, window, workspace, type QuickPickItem } from "vscode";
import type { Selection } from "./protocol";
import type { Server } from "./server";

type Choice = QuickPickItem & { selection?: Selection };

interface Option {
  value: string;
  label: string;
  note?: string | null;
}

function section(kind: Selection["kind"], title: string, current: string | null, options: Option[]): Choice[] {
  if (options.length === 0) return [];
  return [
    { label: title, kind: QuickPickItemKind.Separator },
    ...options.map(({ value, label, note }) => ({
      label: `$(${value === current ? "check" : "blank"}) ${label}`,
      description: note ?? "",
      selection: { kind, value },
    })),
    { label: `$(${current === null ? "check" : "blank"}) Default ${title}`, selection: { kind, value: null } },
  ];
}

/** Offers the variants, entry points and including files of a shader in one list. */
export async function select(server: Server, uri: Uri): Promise<void> {
  const status = await server.query("status", uri);
  const variants = status.variants.map((name) => ({ value: name, label: name }));
  const entries = status.entryPoints.map(({ name, stage }) => ({ value: name, label: name, note: stage }));
  const includers = status.includers.map((value) => ({ value, label: workspace.asRelativePath(Uri.parse(value)) }));
  const choices = [
    ...section("variant", "variant", status.picked.variant, variants),
    ...section("entry", "entry point", status.picked.entry, entries),
    ...section("context", "header context", status.picked.context, includers),
  ];
  if (choices.length === 0) {
    void window.showInformationMessage(
      "This file has no entry points, no other file includes it, and no shaderlens.toml gives it variants.",
    );
    return;
  }
  const choice = await window.showQuickPick(choices, { placeHolder: "Variant, entry point or header context" });
  if (choice?.selection) await server.select(uri, choice.selection);
}
