"""`check --show-assumptions` and `rule --assumptions`."""

import re

import pytest
from programs import CLEAN, ERROR
from rule_tests import all_programs

CALLER = """\
import numpy as np
from numba import njit

@njit
def twice(a):
    return np.tile(a, 2)
"""
OVERLOADS = """\
from numba.extending import overload

def register(function, implementation):
    overload(function)(implementation)
"""
FLAG = "--show-assumptions"


@pytest.fixture
def project(kernlint):
    """Numba has no `np.tile`, but the overload in the other file may add it."""
    kernlint.write({"main.py": CALLER, "overloads.py": OVERLOADS})
    return kernlint


def names_and_statements(kernlint):
    return dict(re.findall(r"^## (.*)\n\n(.*)", kernlint("rule", "--assumptions").stdout, re.M))


def test_each_assumption_is_marked_in_a_rule_test(kernlint):
    marked = {one.name for program in all_programs() for one in program.assumptions}
    assert marked == set(names_and_statements(kernlint))


def test_the_fault_is_reported_where_the_assumption_does_not_apply(kernlint):
    kernlint.write({"main.py": CALLER})
    report = kernlint.report(FLAG)
    assert [(f["rule"], f["line"]) for f in report["findings"]] == [("numba-unsupported-numpy", 6)]
    assert report["assumptions"] == []


def test_json_lists_them_and_changes_nothing_else(project):
    report = project.report(FLAG)
    statement = names_and_statements(project)["unnamed-overload"]
    (one,) = report.pop("assumptions")
    assert (one["name"], one["statement"]) == ("unnamed-overload", statement)
    assert (one["path"], one["line"], one["column"]) == ("main.py", 6, 12)
    assert report == project.report()
    assert report["findings"] == []
    assert project("check", FLAG, "--output-format", "json").stderr == ""


@pytest.mark.parametrize("format_", ["full", "concise"])
def test_text_lists_them_on_request(project, format_):
    result = project("check", FLAG, "--output-format", format_)
    (line,) = (line for line in result.stdout.splitlines() if "unnamed-overload" in line)
    assert line.startswith("main.py:6:12: ")
    assert names_and_statements(project)["unnamed-overload"] in result.stdout
    assert result.stderr == ""
    assert "unnamed-overload" not in project("check", "--output-format", format_).stdout


@pytest.mark.parametrize("format_", ["sarif", "github", "gitlab", "junit"])
def test_other_formats_list_them_on_standard_error(project, format_):
    plain = project("check", "--output-format", format_)
    shown = project("check", "--output-format", format_, FLAG)
    assert shown.stdout == plain.stdout
    assert re.search(r"^main.py:6:12: .*unnamed-overload", shown.stderr, re.M)
    assert plain.stderr == ""


def test_a_warm_cache_gives_the_same_assumptions(kernlint):
    """The run that fills the cache does not ask for them."""
    programs = [program for program in all_programs() if program.assumptions]
    assert programs
    for number, program in enumerate(programs):
        folder = program.write(kernlint.folder / str(number)).name
        kernlint("check", folder)
        warm = kernlint.report(FLAG, folder)
        assert warm["assumptions"], program.name
        assert warm == kernlint.report(FLAG, "--no-cache", folder), program.name


@pytest.mark.parametrize(("other", "status"), [(CLEAN, 0), (ERROR, 1)], ids=["clean", "error"])
def test_they_do_not_change_the_exit_status(project, other, status):
    project.write({"other.py": other})
    strict = ["check", "--fail-on", "note", "--fail-on-skipped"]
    assert project(*strict, FLAG).returncode == project(*strict).returncode == status
