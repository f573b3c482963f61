"""Each file or folder in tests/rules/<framework> gets the findings that its comments name."""

import re

import pytest
from conftest import ROOT

MARKER = re.compile(
    r"(?:#|//) (error|warning|note|assumed): ([a-z0-9-]+)(?:: (.*?))?"
    r"(?=$| +(?:#|//) (?:error|warning|note|assumed): )"
)
PROGRAMS = sorted((ROOT / "tests/rules").glob("*/*"))


def sources(program):
    if program.is_file():
        return {f"main{program.suffix}": program.read_text()}
    return {str(p.relative_to(program)): p.read_text() for p in sorted(program.rglob("*.*"))}


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_findings_are_those_of_the_markers(kernlint, program):
    files = sources(program)
    kernlint.write(files)
    markers = [
        (name, number, *match.groups(""))
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        for match in MARKER.finditer(line)
    ]
    expected = [marker for marker in markers if marker[2] != "assumed"]
    assumed = {(path, line, name) for path, line, kind, name, _ in markers if kind == "assumed"}
    report = kernlint.report(*["--show-assumptions"] * bool(assumed))
    found = [(f["path"], f["line"], f["severity"], f["rule"]) for f in report["findings"]]
    assert found == [marker[:4] for marker in expected]
    for finding, marker in zip(report["findings"], expected, strict=True):
        assert marker[4] in finding["message"]
        assert finding["help"]
    assert assumed <= {(a["path"], a["line"], a["name"]) for a in report.get("assumptions", [])}
