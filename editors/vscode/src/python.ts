// The environment that the user has chosen in Microsoft's Python extension, if that is installed.
import * as path from "node:path";
import * as vscode from "vscode";

interface PythonApi {
  environments?: {
    /** The path is that of an interpreter, or of an environment that has none yet. */
    getActiveEnvironmentPath(): { path: string };
    onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
  };
}

async function environments(): Promise<PythonApi["environments"]> {
  const extension = vscode.extensions.getExtension<PythonApi | undefined>("ms-python.python");
  try {
    return (await extension?.activate())?.environments;
  } catch {
    return undefined;
  }
}

export async function chosenEnvironment(): Promise<string | undefined> {
  const chosen = (await environments())?.getActiveEnvironmentPath().path;
  if (chosen === undefined || !path.isAbsolute(chosen)) {
    return undefined;
  }
  const folder = path.dirname(chosen);
  return path.basename(folder) === "bin" ? path.dirname(folder) : chosen;
}

export async function onEnvironmentChange(listener: () => void): Promise<vscode.Disposable> {
  return (await environments())?.onDidChangeActiveEnvironmentPath(listener) ?? vscode.Disposable.from();
}
