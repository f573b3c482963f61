"""The programs in tests/cases."""

import json

import pytest
from conftest import ROOT

MARKER = "# <- fault"
CASES = sorted(path.parent for path in (ROOT / "tests/cases").glob("*/*/case.json"))


def sources(case, side):
    folder = case / side
    if folder.is_dir():
        return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.py")}
    single = case / f"{side}.py"
    return {"main.py": single.read_text()} if single.exists() else {}


def name_of(case):
    return f"{case.parent.name}/{case.name}"


@pytest.mark.parametrize("case", [case for case in CASES if sources(case, "bad")], ids=name_of)
def test_the_fault_is_found_once_on_a_marked_line(kernlint, case):
    files = sources(case, "bad")
    kernlint.write({name: text.replace(MARKER, "") for name, text in files.items()})
    (finding,) = kernlint.report()["findings"]
    assert finding["rule"] == json.loads((case / "case.json").read_text())["rule"]
    assert files[finding["path"]].splitlines()[finding["line"] - 1].endswith(MARKER)


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_valid_code_is_analysed_and_clean(kernlint, case):
    kernlint.write(sources(case, "good"))
    report = kernlint.report()
    own_rule = json.loads((case / "case.json").read_text())["rule"]
    assert [f for f in report["findings"] if f["severity"] != "note" or f["rule"] == own_rule] == []
    assert report["skipped"] == []
    assert report["summary"]["kernels"] > 0
