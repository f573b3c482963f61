"""What users stored with a release gives the same results in every later one.

Each folder of tests/stored has a project with a configuration, suppression comments and a baseline
that its release wrote, and the findings that the release gave. Those files must never change.
"""

import json
import shutil

import pytest
from conftest import ROOT

# `ignore[cuda]` may now be there for a rule that is off by default, so it is not called unused.
WITHDRAWN = {"0.1.0": ["src/ops.py:16: note[kernlint-unused-suppression]"]}


@pytest.mark.parametrize("release", sorted((ROOT / "tests/stored").iterdir()), ids=lambda p: p.name)
def test_the_findings_are_those_of_the_release(kernlint, release):
    def findings(*options):
        report = kernlint.report(*options)
        assert report["skipped"] == []
        line = "{path}:{line}: {severity}[{rule}]"
        return [line.format(**one) for one in report["findings"]]

    shutil.copytree(release / "project", kernlint.folder, dirs_exist_ok=True)
    kernlint.write({".git/HEAD": ""})
    expected = json.loads((release / "findings.json").read_text())
    withdrawn = WITHDRAWN.get(release.name, [])
    assert findings() == [line for line in expected["all"] if line not in withdrawn]
    assert findings("--baseline=baseline.json") == expected["with the baseline"]
