"""Which files and functions are evaluated, by the index of names and calls."""

import pytest

OPS = """\
from numba import njit

VERSION = 1

@njit
def add(a, b):
    return a + b
"""
MISFIT = "import numpy as np\n{}\ndef run():\n    {}(np.ones(2), np.ones(3))\n"
# Only a file that is parsed is found to be broken.
BROKEN = "x = = 1\n"


def forwarder(name, source):
    return f"import {source}\n\ndef {name}(a, b):\n    return {source}.{name}(a, b)\n"


def is_parsed(kernlint, path):
    return any(one["path"] == path for one in kernlint.report()["skipped"])


def test_a_file_that_only_imports_a_kernels_module_is_not_parsed(kernlint):
    kernlint.write({"ops.py": OPS, "about.py": "import ops\nprint(ops.VERSION)\n" + BROKEN})
    assert not is_parsed(kernlint, "about.py")
    kernlint.write({"about.py": "import ops\nprint(ops.add)\n" + BROKEN})
    assert is_parsed(kernlint, "about.py")


@pytest.mark.parametrize(
    ("lines", "callee"),
    [
        ("import ops\nplus = ops.add", "plus"),
        ("import ops\nbackend = ops", "backend.add"),
        ("import ops\nTABLE = {'add': ops.add}", "TABLE['add']"),
        ("import ops\nTABLE = {'x': 1}\nTABLE['add'] = ops.add", "TABLE['add']"),
        ("def plus(a, b):\n    from ops import add\n    add(a, b)", "plus"),
        ("import ops\nclass Sum:\n    def of(self, a, b): ops.add(a, b)", "Sum().of"),
        ("import importlib\nops = importlib.import_module('ops')", "ops.add"),
        ("import sys\nif sys:\n    from ops import add as plus", "plus"),
        ("import ops\nplus: object = ops.add", "plus"),
    ],
)
def test_a_caller_is_found_however_it_names_the_kernel(kernlint, lines, callee):
    kernlint.write({"pyproject.toml": "", "ops.py": OPS, "main.py": MISFIT.format(lines, callee)})
    assert kernlint.places() == kernlint.places("ops.py") == [("ops.py", 7)]


def test_callers_are_followed_through_other_files(kernlint):
    kernlint.write({"pyproject.toml": "", "ops.py": OPS})
    kernlint.write({"low.py": forwarder("add", "ops"), "high.py": forwarder("add", "low")})
    kernlint.write({"main.py": MISFIT.format("import high", "high.add")})
    assert kernlint.places("ops.py") == [("ops.py", 7)]


def test_the_cache_follows_the_index(kernlint):
    kernlint.write({"pyproject.toml": "", "ops.py": OPS, "other.py": OPS})
    kernlint.write({"middle.py": forwarder("add", "other")})
    main = MISFIT.format("import middle, ops\nops.add(1, 2)", "middle.add")
    kernlint.write({"main.py": main})
    assert kernlint.places("ops.py") == []
    assert kernlint.places("other.py") == [("other.py", 7)]
    kernlint.write({"middle.py": forwarder("add", "ops")})
    assert kernlint.places("ops.py") == [("ops.py", 7)]


def test_all_direct_callers_are_evaluated_and_distant_ones_up_to_a_limit(kernlint):
    kernlint.write({"pyproject.toml": "", "ops.py": OPS})
    kernlint.write({f"user{i}.py": forwarder("add", "ops") for i in range(200)})
    kernlint.write({"main.py": MISFIT.format("import user0", "user0.add")})
    assert kernlint.places("ops.py") == []
    [skipped] = kernlint.report("ops.py")["skipped"]
    assert (skipped["path"], "check the whole project" in skipped["reason"]) == ("ops.py", True)
    assert kernlint("check", "--fail-on-skipped", "ops.py").returncode == 1
    assert kernlint.places() == [("ops.py", 7)]
    assert kernlint.report()["skipped"] == []
    kernlint.write({"main.py": MISFIT.format("import ops", "ops.add")})
    assert kernlint.places("ops.py") == [("ops.py", 7)]
