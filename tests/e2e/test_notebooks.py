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
