"""The programs in tests/cases."""

import json
import re

import pytest
from conftest import ROOT

MARKER = re.compile(r"(#|//) <- fault$", re.MULTILINE)
HOST_RULES = {
    "cuda-byte-count",
    "cuda-memcpy-direction",
    "kokkos-deep-copy-mismatch",
    "kokkos-memory-space",
    "kokkos-view-extents",
}
CASES = sorted(path.parent for path in (ROOT / "tests/cases").glob("*/*/case.json"))


def sources(case, side):
    folder = case / side
    if folder.is_dir():
        return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.*")}
    return {f"main{path.suffix}": path.read_text() for path in case.glob(f"{side}.*")}


def name_of(case):
    return f"{case.parent.name}/{case.name}"


@pytest.mark.parametrize("case", [case for case in CASES if sources(case, "bad")], ids=name_of)
def test_the_fault_is_found_once_on_a_marked_line(kernlint, case):
    files = sources(case, "bad")
    kernlint.write({name: MARKER.sub("", text) for name, text in files.items()})
    (finding,) = kernlint.report()["findings"]
    assert finding["rule"] == json.loads((case / "case.json").read_text())["rule"]
    assert MARKER.search(files[finding["path"]].splitlines()[finding["line"] - 1])


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_valid_code_is_analysed_and_clean(kernlint, case):
    kernlint.write(sources(case, "good"))
    report = kernlint.report()
    own_rule = json.loads((case / "case.json").read_text())["rule"]
    assert [f for f in report["findings"] if f["severity"] != "note" or f["rule"] == own_rule] == []
    assert report["skipped"] == []
    # A few programs are about host code alone.
    assert report["summary"]["kernels"] > 0 or own_rule in HOST_RULES
