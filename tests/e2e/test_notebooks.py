import json

import pytest
from programs import ERROR, FIXABLE, PALLAS_KERNEL, PALLAS_LAUNCH, notebook


def cells_and_lines(kernlint):
    return [(f["cell"], f["line"], f["column"]) for f in kernlint.report()["findings"]]


def test_state_runs_across_cells(kernlint):
    imports, function = FIXABLE.split("\n\n")
    kernlint.write({"a.ipynb": notebook("# Title", imports, "", function)})
    assert cells_and_lines(kernlint) == [(4, 3, 12)]
    text = kernlint("check").stdout
    assert "--> a.ipynb:cell 4:3:12" in text
    assert "3 |     return np.zeros(n, dtype=int)" in text


@pytest.mark.parametrize(
    "cell",
    [
        "%load_ext autoreload\n!pip install 'jax[cpu'\nlen?\n",
        "files = !ls (\nif files:\n    %time print(files)\n",
        "%%bash\nfor f in *; do echo $f; done\n",
        "%%writefile other.txt\n(unclosed\n",
        "total = (1\n% 2)\nawait thing()\n",
        "%pip install \\\n  numba\n",
    ],
)
def test_magics_are_no_syntax_errors(kernlint, cell):
    kernlint.write({"a.ipynb": notebook(cell, FIXABLE)})
    assert cells_and_lines(kernlint) == [(2, 6, 12)]
    assert kernlint("check").returncode == 1


def test_faults_on_one_line_of_two_cells_are_two_findings(kernlint):
    imports = "import jax\nfrom jax.experimental import pallas as pl\n"
    cell = (
        "def {0}(o_ref):\n    if pl.program_id(0) == 0:\n        o_ref[0] = 1.0\n"
        "pl.pallas_call({0}, jax.ShapeDtypeStruct((8,), 'float32'), grid=(2,))()\n"
    )
    kernlint.write({"a.ipynb": notebook(imports, cell.format("one"), cell.format("two"))})
    found = kernlint.report("--select=pallas-traced-value")["findings"]
    assert [(one["cell"], one["line"]) for one in found] == [(2, 2), (3, 2)]


def test_a_timed_cell_is_python(kernlint):
    kernlint.write({"a.ipynb": notebook("%%time\n" + FIXABLE)})
    assert cells_and_lines(kernlint) == [(1, 7, 12)]


def test_a_broken_cell_is_named_and_costs_no_other(kernlint):
    kernlint.write({"a.ipynb": notebook("x = 1\ny = (\n", FIXABLE)})
    result = kernlint("check", "--output-format", "concise")
    assert result.returncode == 2
    assert result.stderr.startswith("a.ipynb:cell 1:2: error: not analysed")
    assert result.stdout.startswith("a.ipynb:cell 2:6:12: error")


def test_a_notebook_launches_a_kernel_of_the_project(kernlint):
    kernel = PALLAS_KERNEL.replace("o_ref)", "y_ref, o_ref)")
    kernlint.write({"kernel.py": kernel, "a.ipynb": notebook(PALLAS_LAUNCH), ".git/HEAD": ""})
    for path in (".", "kernel.py"):
        assert [f["rule"] for f in kernlint.report(path)["findings"]] == ["pallas-kernel-arity"]


@pytest.mark.parametrize("text", [notebook(ERROR)[:-40], "[]", '{"cells": 3, "numba": 1}'])
def test_a_damaged_notebook_is_named(kernlint, text):
    kernlint.write({"a.ipynb": text})
    result = kernlint("check")
    assert (result.returncode, result.stderr[:7]) == (2, "a.ipynb")


def test_another_language_is_not_python(kernlint):
    kernlint.write({"a.ipynb": notebook("x <- c(1, 2) %in% numba", language="R")})
    assert kernlint("check").returncode == 0


@pytest.mark.parametrize(
    "cell",
    [
        "cd ..",
        "cd ~/data",
        "rm -rf x",
        "ls /tmp/*.npy",
        ">>> x = 1\n>>> for i in (1, 2):\n...     x += i",
        "In [1]: for i in (1, 2):\n   ...:     x = i",
        'd = {}\nd["a=b"] = !ls',
        "a, (b, c) = %sx ls",
        "%timeit -v res 1+1",
        ",print a b",
        "time = 1\ntime -= 1\nrun = [1]\nrun [0] = 2",
    ],
)
def test_what_ipython_runs_is_read(kernlint, cell):
    kernlint.write({"a.ipynb": notebook(cell, ERROR)})
    report = kernlint.report()
    assert ([one["cell"] for one in report["findings"]], report["skipped"]) == ([2], [])


def test_a_kernel_behind_prompts_is_checked(kernlint):
    pasted = "".join(f">>> {line}" for line in ERROR.splitlines(keepends=True))
    kernlint.write({"a.ipynb": notebook(pasted)})
    (finding,) = kernlint.report()["findings"]
    assert (finding["line"], finding["column"]) == (5, 16)


def test_the_numbers_that_only_pythons_json_writes(kernlint):
    book = json.loads(notebook("name = 'NaN'", ERROR))
    book["metadata"]["losses"] = [float("nan"), float("inf"), float("-inf")]
    kernlint.write({"a.ipynb": json.dumps(book, sort_keys=True)})
    assert kernlint.places() == [("a.ipynb", 5)]
