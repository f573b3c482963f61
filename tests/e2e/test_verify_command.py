"""The options, the formats and the configuration of `kernlint verify`."""

import json
import shlex
import struct
import subprocess
from xml.etree import ElementTree

import pytest
from verifying import OVERRUN, SCALE, SCATTER, TOGETHER, only_verdict, verdicts

pytestmark = TOGETHER


def npy(values):
    header = f"{{'descr': '<i8', 'fortran_order': False, 'shape': ({len(values)},), }}\n".encode()
    return b"\x93NUMPY\1\0" + struct.pack(
        f"<H{len(header)}s{len(values)}q", len(header), header, *values
    )


def test_the_help_warns_that_it_runs_code(kernlint):
    assert "the only command that runs your code" in kernlint("verify", "--help").stdout


def test_json(kernlint):
    kernlint.write({"main.py": SCALE})
    assert kernlint.report(command="verify") == {
        "version": 1,
        "kernels": [
            {
                "name": "scale",
                "path": "main.py",
                "line": 6,
                "backend": "kokkos",
                "status": "passed",
                "reason": "5 sets of inputs, with up to 37 iterations",
                "ran_on": ["host"],
            }
        ],
    }
    assert [path.name for path in kernlint.folder.iterdir()] == ["main.py"]


def test_a_failure_gives_its_line_its_inputs_and_a_command_that_repeats_it(kernlint):
    kernlint.write({"a b.py": OVERRUN, "main.py": SCALE})
    result = kernlint("verify", "a b.py", "main.py", "--seed", "5")
    assert result.returncode == 1
    assert "iteration 36 reaches index 37 of `values`, but its extent is 37" in result.stdout
    assert "--> a b.py:9:9" in result.stdout
    assert "the inputs are values: float64[37]" in result.stdout
    command = shlex.split(result.stdout.split("To repeat it: ")[1].splitlines()[0])
    assert command == ["kernlint", "verify", "a b.py", "--kernel=pairs", "--seed=5"]
    again = kernlint(*command[1:])
    assert again.stdout.endswith("1 kernel: 1 failed.\n")


def test_a_failure_in_a_notebook_names_its_cell(kernlint):
    sources = ["%matplotlib inline", *OVERRUN.split("\n\n\n")]
    cells = [{"cell_type": "code", "source": source} for source in sources]
    kernlint.write({"main.ipynb": json.dumps({"nbformat": 4, "metadata": {}, "cells": cells})})
    place = only_verdict(kernlint)["run"]
    assert (place["cell"], place["line"]) == (3, 5)


def test_junit_counts_only_a_pass_as_one(kernlint):
    kernlint.write({"a.py": OVERRUN, "b.py": SCALE, "c.py": SCATTER})
    tree = ElementTree.fromstring(kernlint("verify", "--output-format", "junit").stdout)
    assert [case[0].tag for case in tree.iter("testcase")] == ["failure", "system-out", "skipped"]


def test_an_inconclusive_kernel_is_no_failure(kernlint):
    kernlint.write({"main.py": SCATTER})
    result = kernlint("verify")
    assert result.returncode == 0
    assert "it assumes that `order` has no repeats" in result.stdout


def test_a_run_that_verifies_nothing_says_so(kernlint):
    kernlint.write({"main.py": SCALE})
    result = kernlint("verify", "--backend=cuda")
    assert result.returncode == 0
    assert result.stdout.endswith("Nothing was verified: no kernel passed or failed.\n")


@pytest.mark.parametrize(("source", "status"), [(SCALE, 0), (SCATTER, 1)])
def test_fail_on_skipped_wants_every_kernel_to_pass(kernlint, source, status):
    kernlint.write({"main.py": source})
    assert kernlint("verify", "--fail-on-skipped").returncode == status


def test_an_unknown_kernel_is_an_error(kernlint):
    kernlint.write({"main.py": SCALE})
    result = kernlint("verify", "--kernel", "scael")
    assert result.returncode == 2
    assert "there is no kernel `scael`" in result.stderr
    assert "`scale`" in result.stderr


def test_a_file_that_cannot_be_read_is_an_error(kernlint):
    kernlint.write({"main.py": SCALE, "broken.py": "import numba\ndef f(:\n"})
    result = kernlint("verify")
    assert result.returncode == 2
    assert "broken.py" in result.stderr
    assert "scale: passed" in result.stdout


@pytest.mark.parametrize(("order", "status"), [([2, 0, 1], "passed"), ([2, 0, 2], "failed")])
def test_data_from_a_file_is_no_guess(kernlint, order, status):
    settings = "verify: {scatter: {inputs: {order: data/order.npy, values: {shape: [3]}}}}"
    kernlint.write({"main.py": SCATTER, "data/order.npy": npy(order), ".kernlint.yaml": settings})
    assert only_verdict(kernlint)["status"] == status


def test_sizes_from_the_configuration(kernlint):
    kernlint.write({"main.py": OVERRUN, ".kernlint.yaml": "verify: {pairs: {sizes: [2, 100]}}"})
    assert only_verdict(kernlint)["reason"] == "2 sets of inputs, with up to 100 iterations"


def test_a_range_from_the_configuration(kernlint):
    settings = "verify: {scatter: {inputs: {order: {range: [50, 50]}, values: {shape: [9]}}}}"
    kernlint.write({"main.py": SCATTER, ".kernlint.yaml": settings})
    verdict = only_verdict(kernlint)
    assert verdict["status"] == "failed"
    assert "index 50 of `out`" in verdict["reason"]


@pytest.mark.parametrize(
    ("inputs", "complaint"),
    [
        ("ordre: 1", "the kernel has no input `ordre`"),
        ("order: none.npy", "`none.npy`: there is no such file"),
        ("order: short.npy", "`short.npy`: it is cut short"),
        ("order: text.npy", "it is no `.npy` file"),
        ("order: {range: [2, 1]}", "`range` needs the least and the greatest"),
        ("order: {dtype: long_int}", "unknown dtype `long_int`"),
    ],
)
def test_a_mistake_in_the_configuration_names_its_line(kernlint, inputs, complaint):
    settings = f"verify:\n  scatter:\n    inputs:\n      {inputs}\n"
    files = {"short.npy": npy([1, 2])[:-1], "text.npy": "1, 2\n", ".kernlint.yaml": settings}
    kernlint.write({"main.py": SCATTER, **files})
    result = kernlint("verify")
    assert result.returncode == 2
    assert ".kernlint.yaml:4: " in result.stderr
    assert complaint in result.stderr


def test_arguments_for_a_main(kernlint):
    program = """#include <Kokkos_Core.hpp>
int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<int*> cells("cells", 8);
  Kokkos::parallel_for("clear", atoi(argv[1]), KOKKOS_LAMBDA(int i) { cells(i) = 0; });
}
"""
    kernlint.write({"main.cpp": program, ".kernlint.yaml": "verify: {clear: {arguments: [9]}}"})
    assert "index 8 of `cells`" in only_verdict(kernlint)["reason"]


def test_an_emitted_project_builds_elsewhere_and_fails_where_verify_does(kernlint):
    kernlint.write({"code/a.py": OVERRUN, "code/b.py": SCALE})
    assert set(verdicts(kernlint, "code", "--emit", "out")) == {"pairs", "scale"}
    project = (kernlint.folder / "out").rename(kernlint.folder / "moved away")
    for command in (["cmake", "-S.", "-Bbuild"], ["cmake", "--build", "build", "-j2"]):
        subprocess.run(command, cwd=project, check=True, capture_output=True)
    ctest = subprocess.run(["ctest"], cwd=project / "build", capture_output=True, text=True)
    assert "1 tests failed out of 6" in ctest.stdout
    assert "a_pairs_1.1 (Failed)" in ctest.stdout


def test_emit_leaves_a_folder_in_use_alone(kernlint):
    kernlint.write({"main.py": SCALE, "out/CMakeLists.txt": "project(mine)\n"})
    result = kernlint("verify", "--emit", "out")
    assert result.returncode == 2
    assert "needs a new or empty folder" in result.stderr
    assert (kernlint.folder / "out/CMakeLists.txt").read_text() == "project(mine)\n"
