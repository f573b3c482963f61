"""The verdicts on the programs in tests/verify, and on the cases."""

import re

import pytest
from conftest import ROOT, Kernlint
from verifying import TOGETHER

pytestmark = TOGETHER
PROGRAMS = ROOT / "tests/verify"
CASES = ROOT / "tests/cases"
EXPECTATION = re.compile(r"(?:#|//) verify: (\w+)(?:: (.*))?$")
FINDINGS = {
    "kokkos": ["histogram-plain-increment", "mdrange-bounds-swapped", "shift-in-place"],
    "mobula": ["count-of-wrong-array", "sum-into-one-element"],
    "numba": ["race-histogram", "race-list-append", "race-time-recurrence"],
    "pykokkos": ["difference-past-the-end", "histogram-without-atomic", "shift-in-place"],
}


def run(folder, *arguments):
    return Kernlint(folder).report(*arguments, command="verify")["kernels"]


def test_check_finds_no_error_in_the_programs():
    assert {one["severity"] for one in Kernlint(PROGRAMS).report()["findings"]} <= {"note"}


def test_each_kernel_ends_as_its_comment_says():
    kernels = {(one["path"], one["line"]): one for one in run(PROGRAMS)}
    for path in [*PROGRAMS.rglob("*.py"), *PROGRAMS.rglob("*.cpp")]:
        lines = path.read_text().splitlines()
        for number, line in enumerate(lines, 1):
            if not (expected := EXPECTATION.search(line)):
                continue
            kernel = kernels.pop((str(path.relative_to(PROGRAMS)), number))
            assert kernel["status"] == expected[1], kernel
            assert (expected[2] or "") in kernel["reason"], kernel
            if kernel["status"] == "failed" and "backwards" not in kernel["reason"]:
                fault = next(k for k in range(number, len(lines)) if "<- fault" in lines[k]) + 1
                assert kernel["run"]["line"] == fault, kernel
    assert kernels == {}


# `benchmarks/verify.py` takes all cases. C++ is slower to build, so here it is sampled.
@pytest.mark.parametrize(
    ("framework", "step"), [("numba", 1), ("pykokkos", 1), ("mobula", 4), ("kokkos", 4)]
)
def test_good_cases_pass(framework, step):
    paths = sorted(CASES.glob(f"{framework}/*/good*"))[::step]
    others = re.compile("no parallel loop|it runs in|only launches|backend cuda|device function")
    kernels = [one for one in run(CASES, *paths) if not others.search(one["reason"])]
    assert len(kernels) >= 4
    # Some are written for a later Kokkos than Debian's.
    assert [
        one for one in kernels if one["status"] != "passed" and "not compile" not in one["reason"]
    ] == []
    assert sum(one["status"] == "passed" for one in kernels) >= 0.7 * len(kernels)


def test_confirm_reproduces_each_finding_on_its_line():
    cases = [f"{framework}/{name}" for framework, names in FINDINGS.items() for name in names]
    kernels = run(CASES, "--confirm", *(next(CASES.glob(f"{case}/bad*")) for case in cases))
    assert [one["status"] for one in kernels] == ["failed"] * len(cases)
    for place in (one["run"] for one in kernels):
        assert "<- fault" in (CASES / place["path"]).read_text().splitlines()[place["line"] - 1]


def test_a_kernel_with_an_error_is_left_to_confirm():
    (kernel,) = run(CASES, "numba/race-time-recurrence/bad.py")
    assert kernel["status"] == "skipped"
    assert "`numba-prange-race` on line 11; `--confirm`" in kernel["reason"]


@pytest.mark.parametrize("name", ["pallas_scale", "triton_softmax"])
def test_pallas_and_triton_kernels_are_skipped_by_name(name):
    (kernel,) = run(ROOT, f"examples/{name}.py")
    assert (kernel["status"], kernel["backend"]) == ("skipped", None)
    assert kernel["reason"] == f"{name.split('_')[0].title()} kernels have no backend"
