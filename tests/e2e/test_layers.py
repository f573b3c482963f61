"""scripts/check_layers.py refuses what the layers forbid, and nothing else."""

import subprocess
import sys

import pytest
from conftest import ROOT


def check(folder, path, line):
    (folder / path).parent.mkdir(parents=True)
    (folder / path).write_text(line + "\n")
    command = [sys.executable, ROOT / "scripts/check_layers.py", path]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("path", "line", "complaint"),
    [
        ("analyzer/ir/a.h", '#include "rules/rule.h"', "may not include rules/rule.h"),
        ("analyzer/analyses/a.cpp", 'if (kernel.framework == "triton")', "a framework (triton)"),
        ("analyzer/python/evaluator/a.cpp", "bool is_numba = true;", "a framework (numba)"),
        ("rules/common/a.cpp", 'return "use `Kokkos::single`";', "a framework (Kokkos)"),
        ("analyzer/analyses/a.cpp", "if (span.text().empty())", "may not read source text"),
        ("analyzer/frameworks/cuda/a.cpp", "find(file->text());", "may not read source text"),
    ],
)
def test_a_violation_fails_with_its_place(tmp_path, path, line, complaint):
    result = check(tmp_path, path, line)
    assert result.returncode == 1
    assert result.stdout.startswith(f"{path}:1: ")
    assert complaint in result.stdout


@pytest.mark.parametrize(
    ("path", "line"),
    [
        ("analyzer/analyses/a.cpp", "int lanes;  // As in Triton."),
        ("analyzer/frameworks/numba/a.cpp", 'concat("numba ", span.excerpt());'),
        ("rules/cuda/a.cpp", "concat(span.text());"),
    ],
)
def test_comments_excerpts_and_rules_pass(tmp_path, path, line):
    result = check(tmp_path, path, line)
    assert (result.returncode, result.stdout) == (0, "")
