"""`check --add-ignore`."""

import json
import subprocess

import pytest

CUDA = "__global__ void fill(float* x) {}\nvoid run(float* x) { fill<<<1, 2048>>>(x); }\n"
NUMBA = """\
import numba
import numpy as np

@numba.njit
def make(n):
    return np.zeros(n, dtype=int)
"""

OVERRUN = "__global__ void k() {\n  __shared__ int s[4];\n  s[7] = 1;\n}\n"
STRING = f'source = """\n{OVERRUN}"""\nimport cupy\nkernel = cupy.RawKernel(source, "k")\n'


def notebook(*cells):
    code = [
        {"cell_type": "code", "metadata": {}, "source": text.splitlines(True)} for text in cells
    ]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": code})


def text_of(kernlint, name):
    return (kernlint.folder / name).read_bytes().decode()


def test_each_language_gets_its_comment(kernlint):
    kernlint.write({"a.cu": CUDA, "b.py": NUMBA.replace("\n", "\r\n")})
    result = kernlint("check", "--add-ignore=known since 2.0")
    assert result.returncode == 0
    assert "Suppressed 2 findings in 2 files." in result.stdout
    cuda = CUDA.rstrip() + "  // kernlint: ignore[cuda-launch-config] known since 2.0\n"
    numba = NUMBA.rstrip() + "  # kernlint: ignore[numba-invalid-dtype] known since 2.0\n"
    assert text_of(kernlint, "a.cu") == cuda
    assert text_of(kernlint, "b.py") == numba.replace("\n", "\r\n")
    assert "Suppressed 0 findings" in kernlint("check", "--add-ignore").stdout


def test_a_path_after_it_is_no_reason(kernlint):
    kernlint.write({"a.cu": CUDA, "b.cu": CUDA})
    kernlint("check", "--add-ignore", "a.cu")
    assert text_of(kernlint, "a.cu").endswith("ignore[cuda-launch-config]\n")
    assert text_of(kernlint, "b.cu") == CUDA


def test_two_rules_on_one_line_share_a_comment(kernlint):
    kernlint.write({"a.cu": CUDA.replace("{}\n", "{ __shared__ float s[4]; *x = s[0]; } ")})
    assert len(kernlint.places()) == 2
    assert kernlint("check", "--add-ignore").returncode == 0
    assert text_of(kernlint, "a.cu").count("kernlint:") == 1


def test_a_line_that_can_take_no_comment_gets_one_above(kernlint):
    source = NUMBA.replace("dtype=int)", "dtype=int) \\\n        + 1")
    kernlint.write({"a.py": source})
    assert kernlint("check", "--add-ignore").returncode == 0
    comment = "    # kernlint: ignore[numba-invalid-dtype]\n"
    assert text_of(kernlint, "a.py") == source.replace("    return", comment + "    return")


def test_a_notebook_stays_one(kernlint):
    kernlint.write({"a.ipynb": notebook(NUMBA)})
    assert kernlint("check", '--add-ignore=the "old" path').returncode == 0
    last = json.loads(text_of(kernlint, "a.ipynb"))["cells"][0]["source"][-1]
    assert last.endswith('ignore[numba-invalid-dtype] the "old" path\n')


def test_with_diff_and_with_standard_input_no_file_is_written(kernlint):
    kernlint.write({"a.cu": CUDA})
    diff = kernlint("check", "--add-ignore", "--diff")
    assert "ignore[cuda-launch-config]" in diff.stdout
    assert "Would suppress 1 finding" in diff.stderr
    echo = kernlint("check", "--add-ignore", "--stdin-filename=a.cu", "-", stdin=CUDA)
    assert echo.stdout == CUDA.rstrip() + "  // kernlint: ignore[cuda-launch-config]\n"
    assert text_of(kernlint, "a.cu") == CUDA


def test_a_faulty_comment_is_still_reported(kernlint):
    source = "x = 1  # kernlint: ignore\n"
    kernlint.write({"a.py": source})
    result = kernlint("check", "--add-ignore")
    assert "`ignore` needs the names of the rules to suppress" in result.stdout
    assert (result.returncode, text_of(kernlint, "a.py")) == (1, source)


@pytest.mark.parametrize("option", ["=a\nb", "=ends in \\", "=a */ b", " --fix"])
def test_what_could_change_the_code_is_refused(kernlint, option):
    kernlint.write({"a.cu": CUDA})
    words = f"--add-ignore{option}".split(" ") if option[0] == " " else [f"--add-ignore{option}"]
    assert kernlint("check", *words).returncode == 2
    assert text_of(kernlint, "a.cu") == CUDA


def test_a_cell_of_cuda_gets_no_python_comment(kernlint):
    kernlint.write({"a.ipynb": notebook("%%cuda\n" + OVERRUN)})
    assert kernlint("check", "--add-ignore").returncode == 1
    assert text_of(kernlint, "a.ipynb") == notebook("%%cuda\n" + OVERRUN)


def test_a_comment_above_the_first_line_of_a_cell(kernlint):
    kernlint.write({"a.ipynb": notebook("x = 1\n", STRING)})
    assert kernlint("check", "--add-ignore").returncode == 0
    cells = ["".join(cell["source"]) for cell in json.loads(text_of(kernlint, "a.ipynb"))["cells"]]
    assert cells == ["x = 1\n", "# kernlint: ignore[cuda-shared-out-of-bounds]\n" + STRING]


@pytest.mark.parametrize("start", ["", "import os\n" * 9, "# \x1b\n"])
def test_a_diff_with_a_new_line_applies(kernlint, start):
    kernlint.write({"a.py": start + STRING + NUMBA})
    diff = kernlint("check", "--add-ignore", "--diff").stdout
    kernlint("check", "--add-ignore")
    written = text_of(kernlint, "a.py")
    kernlint.write({"a.py": start + STRING + NUMBA})
    subprocess.run(["patch", "-p0"], cwd=kernlint.folder, input=diff, text=True, check=True)
    assert text_of(kernlint, "a.py") == written
    assert written.count("kernlint:") == diff.count("\n+") - diff.count("\n+++") == 2


def test_nothing_is_written_if_the_baseline_cannot_be_read(kernlint):
    kernlint.write({".kernlint.yaml": "baseline: known.json\n", "known.json": "<<<", "a.cu": CUDA})
    assert kernlint("check", "--add-ignore").returncode == 2
    assert text_of(kernlint, "a.cu") == CUDA


def test_nothing_is_written_under_any_configuration_that_names_that_baseline(kernlint):
    kernlint.write({"known.json": "<<<"})
    for folder in "ab":
        kernlint.write({f"{folder}/.kernlint.yaml": "baseline: ../known.json\n"})
        kernlint.write({f"{folder}/make.py": NUMBA})
    assert kernlint("check", "--add-ignore").returncode == 2
    assert text_of(kernlint, "a/make.py") == text_of(kernlint, "b/make.py") == NUMBA
