"""Each program in tests/programs gets the findings that its markers name, and no others."""

import pytest
from clauses import MARKER, clause_programs


@pytest.mark.parametrize("program", clause_programs(), ids=lambda program: program.name)
def test_findings_are_those_of_the_markers(kernlint, program):
    kernlint.write({name: MARKER.sub("", text) for name, text in program.files.items()})
    findings = kernlint.report()["findings"]
    assert [(f["line"], f["severity"], f["rule"]) for f in findings] == list(program.markers)
    assert all(finding["help"] for finding in findings)
