import assert from "node:assert/strict";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { after, test } from "node:test";

import { findProgram } from "../src/program";

const top = fs.mkdtempSync(path.join(os.tmpdir(), "kernlint-"));
after(() => fs.rmSync(top, { recursive: true }));

/** Makes the programs in a new folder, and gives the one that is found, or the problem. */
function find(programs, given = {}) {
  const root = fs.mkdtempSync(path.join(top, "case-"));
  const at = (name) => path.join(root, name);
  for (const name of programs) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), "", { mode: 0o755 });
  }
  const outcome = findProgram({
    setting: given.setting ?? "",
    folders: [at("first"), at("project")],
    environment: given.environment && at(given.environment),
    searchPath: (given.path ?? ["usr"]).map(at).join(path.delimiter),
    home: at("home"),
    isTrusted: given.isTrusted ?? true,
  });
  return outcome.problem ?? path.relative(root, outcome.program);
}

const own = "project/.venv/bin/kernlint";
const system = "usr/kernlint";

test("the chosen environment comes before the project's, and that before PATH", () => {
  const chosen = "conda/bin/kernlint";
  assert.equal(find([chosen, own, system], { environment: "conda" }), chosen);
  assert.equal(find([own, system], { environment: "conda" }), own);
  assert.equal(find([system]), system);
});

test("the setting wins, and may be a name, in the home folder or in the workspace", () => {
  const programs = [own, "usr/other", "home/k", "project/tools/k"];
  assert.equal(find(programs, { setting: "other" }), "usr/other");
  assert.equal(find(programs, { setting: "~/k" }), "home/k");
  assert.equal(find(programs, { setting: "tools/k" }), "project/tools/k");
  assert.equal(find(programs, { setting: "${workspaceFolder}/tools/k" }), "project/tools/k");
});

test("a setting that names no program is told, and not passed over", () => {
  assert.match(find([system], { setting: "tools/k" }), /"tools\/k", which is no program/);
});

test("with no program, the user learns how to install it", () => {
  assert.match(find([]), /pip install/);
  assert.match(find(["usr/kernlint/is-a-folder"]), /pip install/);
});

test("nothing of a workspace that is not trusted is run", () => {
  const isTrusted = false;
  assert.equal(find([own, system], { isTrusted }), system);
  assert.equal(find([own, system], { isTrusted, path: ["project/.venv/bin", "usr"] }), system);
  assert.equal(find(["conda/bin/kernlint", system], { isTrusted, environment: "conda" }), system);
  assert.match(find([own], { isTrusted }), /Trust the workspace/);
  assert.match(find(["project/tools/k"], { isTrusted, setting: "tools/k" }), /Trust the workspace/);
});
