"""Each file in tests/snippets/rules gets the findings that its comments name, and no others.

A comment is `# SEVERITY: RULE`, with `: PART OF THE MESSAGE` after it if that matters.
"""

import re

import pytest
from conftest import ROOT

EXPECTATION = re.compile(r"# (error|warning|note): ([a-z-]+)(?:: (.*))?$")
SNIPPETS = sorted((ROOT / "tests/snippets/rules").glob("*.py"))


@pytest.mark.parametrize("path", SNIPPETS, ids=lambda path: path.stem)
def test_findings_are_those_of_the_comments(kernlint, path):
    text = path.read_text()
    kernlint.write({"main.py": text})
    expected = {
        number: match.groups()
        for number, line in enumerate(text.splitlines(), 1)
        if (match := EXPECTATION.search(line))
    }
    report = kernlint.report()
    found = [(f["line"], f["severity"], f["rule"]) for f in report["findings"]]
    assert found == [(line, severity, rule) for line, (severity, rule, _) in expected.items()]
    for finding in report["findings"]:
        assert (expected[finding["line"]][2] or "") in finding["message"]
        assert finding["help"]
    assert report["summary"]["kernels"] > report["summary"]["kernels_skipped"]
