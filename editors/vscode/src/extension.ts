import * as os from "node:os";
import * as vscode from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";

import { findProgram } from "./program";
import { chosenEnvironment, onEnvironmentChange } from "./python";

let client: LanguageClient | undefined;
/** Restarts run one after another. */
let restarts = Promise.resolve();

function clientOptions(log: vscode.LogOutputChannel): LanguageClientOptions {
  const languages = ["python", "cpp", "cuda-cpp"];
  return {
    documentSelector: [
      ...languages.flatMap((language) => [
        { scheme: "file", language },
        { scheme: "untitled", language },
      ]),
      { notebook: "*", language: "python" },
    ],
    initializationOptions: vscode.workspace.getConfiguration("kernlint"),
    // The server pushes the diagnostics of notebooks.
    middleware: {
      provideDiagnostics: (document, previous, token, next) =>
        (document instanceof vscode.Uri ? document : document.uri).scheme === "vscode-notebook-cell"
          ? undefined
          : next(document, previous, token),
    },
    outputChannel: log,
  };
}

async function tellProblem(problem: string): Promise<void> {
  const choice = await vscode.window.showWarningMessage(problem, "Try Again", "Open Settings");
  if (choice === "Try Again") {
    await vscode.commands.executeCommand("kernlint.restart");
  } else if (choice === "Open Settings") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "kernlint.path");
  }
}

async function start(log: vscode.LogOutputChannel): Promise<void> {
  const environment = await chosenEnvironment();
  const outcome = findProgram({
    setting: vscode.workspace.getConfiguration("kernlint").get("path", ""),
    folders: (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath),
    environment,
    searchPath: process.env.PATH ?? "",
    home: os.homedir(),
    isTrusted: vscode.workspace.isTrusted,
  });
  if ("problem" in outcome) {
    log.warn(outcome.problem);
    void tellProblem(outcome.problem);
    return;
  }
  log.info(`Starting ${outcome.program}`);
  // The server reads the frameworks' versions off the active environment.
  const env = environment === undefined ? process.env : { ...process.env, VIRTUAL_ENV: environment };
  const server = { command: outcome.program, args: ["server"], options: { env } };
  client = new LanguageClient("kernlint", "kernlint", server, clientOptions(log));
  await client.start();
}

async function stop(): Promise<void> {
  const running = client;
  client = undefined;
  if (running?.isRunning()) {
    await running.dispose();
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("kernlint", { log: true });
  const report = (error: unknown): void => {
    log.error(String(error));
  };
  const restart = (): void => {
    restarts = restarts
      .then(stop)
      .catch(report)
      .then(() => start(log))
      .catch(report);
  };
  context.subscriptions.push(
    log,
    vscode.commands.registerCommand("kernlint.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("kernlint.path")) {
        restart();
      } else if (change.affectsConfiguration("kernlint")) {
        // The server then asks for the settings.
        client?.sendNotification("workspace/didChangeConfiguration", { settings: null }).catch(report);
      }
    }),
    await onEnvironmentChange(restart),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  await restarts;
  await stop();
}
