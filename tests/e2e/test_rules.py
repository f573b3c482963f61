"""Each program in tests/rules gets the findings that its markers name, and no others."""

import pytest
from rule_tests import all_programs


@pytest.mark.parametrize("program", all_programs(), ids=lambda program: program.name)
def test_the_report_agrees_with_the_markers(kernlint, program):
    program.write(kernlint.folder)
    report = kernlint.report("--show-assumptions") if program.assumptions else kernlint.report()

    found = [(f["path"], f["line"], f["severity"], f["rule"]) for f in report["findings"]]
    assert found == [(f.path, f.line, f.severity, f.rule) for f in program.findings]
    for finding, expected in zip(report["findings"], program.findings, strict=True):
        assert expected.message_part in finding["message"]
        assert finding["help"]

    applied = {(one["path"], one["line"], one["name"]) for one in report.get("assumptions", [])}
    assert set(program.assumptions) <= applied

    # A program must not pass because it was not analysed.
    checked = report["summary"]["kernels"] - report["summary"]["kernels_skipped"]
    assert checked > 0 or "no kernel" in program.tags
    is_correct = all(finding.severity == "note" for finding in program.findings)
    if is_correct and "partly checked" not in program.tags:
        assert report["skipped"] == []
