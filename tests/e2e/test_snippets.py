"""Each file or folder in tests/snippets/rules gets the findings that its comments name, no others.

A comment is `SEVERITY: RULE`, with `: PART OF THE MESSAGE` after it if that matters.
"""

import re

import pytest
from conftest import ROOT

EXPECTATION = re.compile(r"(?:#|//) (error|warning|note): ([a-z-]+)(?:: (.*))?$")
SNIPPETS = sorted((ROOT / "tests/snippets/rules").iterdir())


def sources(snippet):
    if snippet.is_file():
        return {f"main{snippet.suffix}": snippet.read_text()}
    return {str(p.relative_to(snippet)): p.read_text() for p in sorted(snippet.rglob("*.*"))}


@pytest.mark.parametrize("snippet", SNIPPETS, ids=lambda path: path.stem)
def test_findings_are_those_of_the_comments(kernlint, snippet):
    files = sources(snippet)
    kernlint.write(files)
    expected = {
        (name, number): match.groups()
        for name, text in files.items()
        for number, line in enumerate(text.splitlines(), 1)
        if (match := EXPECTATION.search(line))
    }
    report = kernlint.report()
    found = [(f["path"], f["line"], f["severity"], f["rule"]) for f in report["findings"]]
    assert found == [(*place, severity, rule) for place, (severity, rule, _) in expected.items()]
    for finding in report["findings"]:
        assert (expected[finding["path"], finding["line"]][2] or "") in finding["message"]
        assert finding["help"]
    assert report["summary"]["kernels"] > report["summary"]["kernels_skipped"]
