import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { posix, win32 } from "node:path";

export interface Machine {
  windows: boolean;
  home: string;
  searchPath: string;
  isProgram: (path: string) => boolean;
}

export function thisMachine(): Machine {
  return {
    windows: process.platform === "win32",
    home: homedir(),
    searchPath: process.env.PATH ?? "",
    isProgram(path) {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    },
  };
}

/** The server's absolute path. Relative paths are never tried, since they could lead into a workspace. */
export function locateServer(setting: string, extensionFolder: string, machine: Machine): string | undefined {
  const path = machine.windows ? win32 : posix;
  const onPath = (name: string) => machine.searchPath.split(path.delimiter).map((folder) => path.join(folder, name));
  const wanted = setting.replace(/^~(?=[/\\])/, () => machine.home);

  let candidates = [wanted];
  if (wanted === "") candidates = [path.join(extensionFolder, "bin", "shaderlens"), ...onPath("shaderlens")];
  else if (path.basename(wanted) === wanted) candidates = onPath(wanted);

  return candidates
    .filter((candidate) => path.isAbsolute(candidate))
    .map((candidate) => (machine.windows && !/\.exe$/i.test(candidate) ? `${candidate}.exe` : candidate))
    .find(machine.isProgram);
}
