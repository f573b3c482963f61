"""Comments, the names of locals and the aliases of imports change no verdict."""

import pytest
from conftest import Kernlint
from rewrites import REWRITES, rewrite
from rule_tests import all_programs

PROGRAMS = {program.name: program.files for program in all_programs()}


def verdicts(folder, files):
    kernlint = Kernlint(folder)
    kernlint.write(files)
    report = kernlint.report()
    findings = [(f["path"], f["line"], f["severity"], f["rule"]) for f in report["findings"]]
    return sorted(findings), report["summary"]


def rewritten(kind, files):
    # MobulaOP's loader reads a declaration by its lines, and takes a comment for a part of it.
    is_read_by_line = kind == "comments" and any("MOBULA_" in text for text in files.values())
    return {
        name: text if is_read_by_line and not name.endswith(".py") else rewrite(kind, name, text)
        for name, text in files.items()
    }


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_rewrite_changes_no_finding(tmp_path, name):
    files = PROGRAMS[name]
    expected = verdicts(tmp_path / "original", files)
    for kind in REWRITES:
        if (changed := rewritten(kind, files)) != files:
            assert verdicts(tmp_path / kind, changed) == expected, kind


@pytest.mark.parametrize("kind", REWRITES)
def test_a_rewrite_changes_most_programs(kind):
    changed = [files for files in PROGRAMS.values() if rewritten(kind, files) != files]
    assert len(changed) > len(PROGRAMS) / 3
