import { workspace } from "vscode";

export function serverPath(): string {
  return workspace.getConfiguration("shaderlens").get("server.path", "").trim();
}

/** The `shaderlens` section as the server takes it. */
export function serverSettings(): object {
  const settings = workspace.getConfiguration().get<object>("shaderlens", {});
  // A compiler would run with flags from the workspace's files.
  return workspace.isTrusted ? settings : { ...settings, compiler: { dxc: "", glslang: "" } };
}
