"""The formats for CI, and that no path or source text can pass for their syntax."""

import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import jsonschema
import pytest
from conftest import ROOT
from programs import ERROR, FIXABLE, NOTE, UNKNOWN_KERNEL, notebook

SARIF_SCHEMA = ROOT / "build/sarif-schema.json"
FORMATS = ["full", "concise", "json", "sarif", "github", "gitlab", "junit"]
ODD_NAME = "::error::a\"'<b>&%0A,\n\x1b[31m.py"
ODD_CUDA = """\
void clear(int count) {
  int* bins;
  cudaMalloc(&bins, count * sizeof(int));
  cudaMemset(bins, 0, (count /* "%0A</x> \x1b[2J
::error::x */));
}
"""


@pytest.fixture
def project(kernlint):
    kernlint.write({ODD_NAME: FIXABLE, "odd.cu": ODD_CUDA, "note.py": NOTE, "bad.py": b"\0numba"})
    kernlint.write({"skipped.py": UNKNOWN_KERNEL, "book.ipynb": notebook("x = 1", ERROR)})
    return kernlint


def shown(kernlint, name):
    return kernlint("check", "--output-format", name).stdout


@pytest.mark.parametrize("name", FORMATS)
def test_nothing_reaches_the_terminal_or_the_runner(project, name):
    project.write({"\x1b[2J\n::stop.py": b"\0numba"})
    result = project("check", "--output-format", name)
    assert result.returncode == 2
    text = result.stdout + result.stderr
    assert "\x1b" not in text
    commands = [line for line in text.splitlines() if line.lstrip().startswith("::")]
    commands = [line for line in commands if not line.lstrip().startswith("::: ")]
    assert len(commands) == (6 if name == "github" else 0)


def test_sarif(project):
    log = json.loads(shown(project, "sarif"))
    jsonschema.validate(log, json.loads(SARIF_SCHEMA.read_text()))
    (run,) = log["runs"]
    results = run["results"]
    places = [result["locations"][0]["physicalLocation"] for result in results]
    paths = [unquote(place["artifactLocation"]["uri"]) for place in places]
    assert paths == [ODD_NAME, "book.ipynb", "note.py", "odd.cu"]
    assert places[0]["region"] == dict(startLine=6, startColumn=12, endLine=6, endColumn=34)
    assert results[1]["message"]["text"].startswith("book.ipynb:cell 2:5:")
    assert results[0]["fixes"]
    assert results[3]["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 3
    helps = {rule["id"]: rule["help"]["markdown"] for rule in run["tool"]["driver"]["rules"]}
    assert all("## Example" in helps[result["ruleId"]] for result in results)
    assert run["invocations"][0]["executionSuccessful"] is False


def test_fingerprints_differ_and_survive_moved_lines(kernlint):
    def fingerprints():
        return [issue["fingerprint"] for issue in json.loads(shown(kernlint, "gitlab"))]

    kernlint.write({"a.py": FIXABLE + FIXABLE.replace("counts", "again")})
    before = fingerprints()
    kernlint.write({"a.py": "\n\n" + FIXABLE + FIXABLE.replace("counts", "again")})
    assert fingerprints() == before
    assert len(set(before)) == 2


def test_github(project):
    lines = shown(project, "github").splitlines()
    parsed = [re.fullmatch(r"::(\w+) ([^:]+)::(.*)", line).groups() for line in lines]
    assert [level for level, _, _ in parsed] == ["error", "error", "notice", "warning", "error"]
    properties = dict(pair.split("=", 1) for pair in parsed[0][1].split(","))
    assert unquote(properties.pop("file")).startswith("::error::a\"'<b>&%0A,")
    expected = dict(line="6", endLine="6", col="12", endColumn="33")
    assert properties == {"title": "kernlint (numba-invalid-dtype)", **expected}
    assert '"%0A</x>' in unquote(parsed[3][2])


def test_gitlab(project):
    issues = json.loads(shown(project, "gitlab"))
    assert [issue["severity"] for issue in issues] == ["major", "major", "info", "minor"]
    assert issues[0]["location"] == {"path": ODD_NAME, "lines": {"begin": 6, "end": 6}}
    assert issues[0]["check_name"] == "numba-invalid-dtype"


def test_junit(project):
    suite = ElementTree.fromstring(shown(project, "junit"))[0]
    results = [case[0].tag for case in suite]
    assert results == ["failure", "failure", "system-out", "failure", "error", "skipped"]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["6", "3", "1"]
    assert '"%0A</x>' in suite[3][0].text


def test_a_clean_run_gives_whole_documents(kernlint):
    jsonschema.validate(json.loads(shown(kernlint, "sarif")), json.loads(SARIF_SCHEMA.read_text()))
    assert json.loads(shown(kernlint, "gitlab")) == []
    assert ElementTree.fromstring(shown(kernlint, "junit")).get("failures") == "0"
    assert shown(kernlint, "github") == ""
