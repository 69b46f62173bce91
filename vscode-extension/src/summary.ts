import type { Status } from "./protocol";

export function fileName(uri: string): string {
  const name = uri.slice(uri.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The line in the status bar. */
export function summary(status: Status): string {
  return [
    status.language.toUpperCase(),
    status.stage,
    status.entryPoints.length > 1 && status.entry,
    status.variant,
    status.context && `from ${fileName(status.context)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
