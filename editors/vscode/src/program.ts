// Finds the kernlint program. It knows nothing of VS Code, so that it can be tested alone.
import * as fs from "node:fs";
import * as path from "node:path";

export interface Search {
  /** The setting `kernlint.path`, or empty. */
  setting: string;
  folders: readonly string[];
  /** The Python environment that the user has chosen. */
  environment?: string;
  /** The value of `PATH`. */
  searchPath: string;
  home: string;
  isTrusted: boolean;
}

export type Outcome = { program: string } | { problem: string };

const environmentNames = [".venv", "venv", "env", ".env", ".conda", ".pixi/envs/default"];

function isProgram(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

function realPath(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : file;
}

function isInWorkspace(file: string, search: Search): boolean {
  return search.folders.some((folder) =>
    realPath(file).startsWith(path.join(realPath(folder), path.sep)),
  );
}

/** A relative entry would name whatever folder VS Code was started in. */
function onPath(name: string, search: Search): string[] {
  return search.searchPath
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, name));
}

function fromSetting(search: Search): string[] {
  const setting = search.setting.replace(/^~(?=\/)/, () => search.home);
  if (path.isAbsolute(setting)) {
    return [setting];
  }
  if (!setting.includes("/")) {
    return onPath(setting, search);
  }
  const relative = setting.replace("${workspaceFolder}/", "");
  return search.folders.map((folder) => path.resolve(folder, relative));
}

/** The workspace's own settings may have chosen the environment. */
function fromEnvironments(search: Search): string[] {
  const chosen = search.environment !== undefined && search.isTrusted ? [search.environment] : [];
  const own = search.folders.flatMap((folder) =>
    environmentNames.map((name) => path.join(folder, name)),
  );
  return [...chosen, ...own].map((environment) => path.join(environment, "bin", "kernlint"));
}

export function findProgram(search: Search): Outcome {
  const own = fromEnvironments(search).filter(isProgram);
  const found = search.setting
    ? fromSetting(search).filter(isProgram)
    : [...(search.isTrusted ? own : []), ...onPath("kernlint", search).filter(isProgram)];
  const program = found.find((one) => search.isTrusted || !isInWorkspace(one, search));
  if (program !== undefined) {
    return { program };
  }
  if (found.length > 0 || (!search.setting && own.length > 0)) {
    return { problem: "The only kernlint is in this workspace. Trust the workspace to run it." };
  }
  if (search.setting) {
    return { problem: `The setting kernlint.path is "${search.setting}", which is no program.` };
  }
  return {
    problem:
      "kernlint is not installed. In the project's environment, run `pip install` with " +
      "kernlint's wheel or its git URL. Or name the program in the setting kernlint.path.",
  };
}
