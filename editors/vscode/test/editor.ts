// Runs the packaged extension in real VS Code: code-server on loopback, seen through Chromium.
// `scripts/try-extension` gives the paths in the environment.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, before, test } from "node:test";

import { chromium } from "playwright-core";

const { CHROMIUM, CODE_SERVER, KERNLINT, PACKAGE, SCREENSHOT } = process.env;
const top = fs.mkdtempSync(path.join(os.tmpdir(), "kernlint-"));
const project = path.join(top, "project");

const kernel = `import jax
import jax.numpy as jnp
from jax.experimental import pallas as pl


def softmax_kernel(x_ref, o_ref):
    x = x_ref[...]
    peak = jnp.max(x, axis=1, keepdims=True)
    weights = jnp.exp(x_ref - peak)
    total = jnp.sum(weights, axis=1, keepdims=True)
    o_ref[...] = weights / total


def softmax(x, bm):
    m, n = x.shape
    rows = pl.BlockSpec((bm, 128), lambda i: (i, 0))
    out = jax.ShapeDtypeStruct((m, n), jnp.float32)
    return pl.pallas_call(
        softmax_kernel, out, grid=(m // bm,), in_specs=[rows], out_specs=rows
    )(x.astype(jnp.float32))
`;
const cuda = `__global__ void fill(float* x) {}
void run(float* x) { fill<<<1, 2048>>>(x); }
`;
const notebook = {
  nbformat: 4,
  nbformat_minor: 2,
  metadata: { language_info: { name: "python" } },
  cells: ["from numba import njit", "@njit\ndef nothing():\n    return []"].map((source) => ({
    cell_type: "code",
    metadata: {},
    outputs: [],
    source,
  })),
};
const settings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

let server, browser, page;

function write(name, text) {
  fs.mkdirSync(path.dirname(path.join(top, name)), { recursive: true });
  fs.writeFileSync(path.join(top, name), text);
}

// The palette closes when a notification or an editor takes the focus.
async function pick(text, tries = 6) {
  const briefly = { timeout: 5_000 };
  const row = page.locator(".quick-input-list-row", { hasText: text.replace(">", "") }).first();
  try {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-box input").fill(text, briefly);
    await row.click(briefly);
  } catch (error) {
    if (tries === 1) throw error;
    await page.keyboard.press("Escape");
    await pick(text, tries - 1);
  }
}

const shown = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const problems = (count) => shown("#status\\.problems", new RegExp(`^\\s*${count}\\s+0\\s*$`));

before(async () => {
  write("project/softmax.py", kernel);
  write("project/fill.cu", cuda);
  write("project/cells.ipynb", JSON.stringify(notebook));
  write("data/User/settings.json", JSON.stringify(settings));
  // code-server needs the Node.js of its own environment. No kernlint is on this path.
  const PATH = `${path.dirname(CODE_SERVER)}:/usr/bin:/bin`;
  const env = { PATH, HOME: top, EXTENSIONS_GALLERY: "{}" };
  const folders = [`--user-data-dir=${top}/data`, `--extensions-dir=${top}/extensions`];
  execFileSync(CODE_SERVER, [...folders, "--install-extension", PACKAGE], { env });
  const quiet = ["--auth", "none", "--disable-telemetry", "--disable-update-check"];
  server = spawn(CODE_SERVER, [...folders, ...quiet, "--bind-addr", "127.0.0.1:0"], { env });
  const address = await new Promise((resolve) =>
    server.stdout.on("data", (text) => {
      const match = /listening on (http:\S+)/.exec(String(text));
      if (match) resolve(match[1]);
    }),
  );
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
  page = await browser.newPage({ viewport: { width: 1060, height: 640 } });
  page.setDefaultTimeout(60_000);
  await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => route.abort());
  await page.goto(`${address}?folder=${project}`);
  await shown(".explorer-item", "softmax.py");
});

after(async () => {
  await browser?.close();
  server?.kill();
  fs.rmSync(top, { recursive: true, maxRetries: 10 });
});

test("with no program, it says how to install one", async () => {
  await pick("softmax.py");
  await shown(".notification-list-item", "kernlint is not installed");
});

test("it runs the project's program only once the workspace is trusted", async () => {
  fs.mkdirSync(path.join(project, ".venv/bin"), { recursive: true });
  fs.symlinkSync(KERNLINT, path.join(project, ".venv/bin/kernlint"));
  await page.getByRole("button", { name: "Try Again" }).click();
  await shown(".notification-list-item", "Trust the workspace");
  await problems(0);
  await pick(">Workspaces: Manage Workspace Trust");
  await page.getByRole("button", { name: /^Trust\b/ }).first().click();
  await problems(1);
  await page.keyboard.press("Escape");
  await pick(">Notifications: Clear All Notifications");
});

test("it shows the finding and the shapes", async () => {
  await pick("softmax.py");
  await shown(".view-line", /peak:\sfloat32\[bm,\s1\]/);
  await pick(">View: Toggle Primary Side Bar Visibility");
  await page.locator(".view-line", { hasText: "import jax" }).first().click();
  await page.keyboard.press("F8");
  await shown(".marker-widget", "pallas-ref-as-value");
  await page.screenshot({ path: SCREENSHOT });
  await page.keyboard.press("Escape");
});

test("the fix clears the finding, and hover tells of the ref", async () => {
  await pick(">Auto Fix");
  await problems(0);
  assert.match(await page.locator(".view-lines").first().innerText(), /exp\(x_ref\[\.\.\.\]/);
  await page.keyboard.press("Control+g");
  await page.keyboard.type("7:11\n");
  await pick(">Show or Focus Hover");
  await shown(".monaco-hover", "operand args[0]");
});

test("the hints can be turned off", async () => {
  await shown(".view-line", /peak:\sfloat32/);
  write("project/.vscode/settings.json", JSON.stringify({ "kernlint.inlayHints": false }));
  await page.locator(".view-line", { hasText: /peak:\sfloat32/ }).waitFor({ state: "detached" });
});

test("it checks CUDA and notebooks, and tells each finding once", async () => {
  await pick("fill.cu");
  await problems(1);
  await pick("cells.ipynb");
  await problems(2);
  await pick(">Problems: Focus on Problems View");
  await shown(".markers-panel", "numba-untyped-container");
  assert.equal(await page.locator(".markers-panel .marker-code").count(), 2);
});
