"""Which files and functions are evaluated, by the index of names and calls."""

import os
import time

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


# With this many other files, a check of a few reads only their neighbourhood.
LARGE_PROJECT = {"pyproject.toml": ""} | {f"other/m{i}.py": "x = 1\n" for i in range(520)}


@pytest.mark.parametrize(
    ("files", "lines", "callee"),
    [
        ({}, "from pkg.ops import add", "add"),
        ({}, "from pkg import (\n    other,  # :)\n    ops,\n)", "ops.add"),
        ({}, "from pkg.ops \\\n    import add as plus", "plus"),
        ({}, "import importlib\nm = importlib.import_module(\n    'pkg.ops')", "m.add"),
        ({"pkg/__init__.py": "from .ops import add as plus\n"}, "import pkg", "pkg.plus"),
        ({"pkg/__init__.py": "from .ops import *\n"}, "from pkg import *", "add"),
        ({"pkg/__init__.py": "from . import ops\n"}, "import pkg", "pkg.ops.add"),
        ({"low.py": "from pkg import ops as o\n"}, "from low import o", "o.add"),
        ({"low.py": forwarder("add", "pkg.ops")}, "import low", "low.add"),
        (
            {"low.py": forwarder("add", "pkg.ops"), "high.py": forwarder("add", "low")},
            "from high import add",
            "add",
        ),
    ],
)
def test_callers_in_a_large_project(kernlint, files, lines, callee):
    kernlint.write(LARGE_PROJECT | {"pkg/__init__.py": "", "pkg/ops.py": OPS} | files)
    kernlint.write({"main.py": MISFIT.format(lines, callee)})
    assert kernlint.places("pkg/ops.py") == [("pkg/ops.py", 7)]
    assert kernlint.places("main.py") == [("pkg/ops.py", 7)]


def test_the_cached_index_sees_a_new_import_though_the_file_keeps_its_size_and_time(kernlint):
    kernlint.write(LARGE_PROJECT | {"ops.py": OPS, "old.py": "def add(x, y): ...\n"})
    kernlint.write({"main.py": MISFIT.format("from old import add", "add")})
    # Only files that are a few seconds old get into the index.
    time.sleep(3.1)
    assert kernlint.places("ops.py") == kernlint.places("ops.py") == []
    main = kernlint.folder / "main.py"
    before = main.stat()
    main.write_text(main.read_text().replace("old", "ops"))
    os.utime(main, ns=(before.st_atime_ns, before.st_mtime_ns))
    time.sleep(3.1)
    assert kernlint.places("ops.py") == kernlint.places("ops.py") == [("ops.py", 7)]


def test_a_distant_caller_with_no_array_is_not_read_in_a_large_project(kernlint):
    kernlint.write({"pyproject.toml": "", "ops.py": OPS, "low.py": forwarder("add", "ops")})
    inputs = "import numpy as np\nX, Y = np.ones(2), np.ones(3)\n"
    kernlint.write({"main.py": inputs + "import low\ndef run():\n    low.add(X, Y)\n"})
    assert kernlint.places("ops.py") == [("ops.py", 7)]
    kernlint.write(LARGE_PROJECT)
    assert kernlint.places("ops.py") == []
    assert kernlint.places("main.py") == kernlint.places() == [("ops.py", 7)]


def test_an_overload_in_another_file_counts_in_a_large_project(kernlint):
    use = "import numpy as np\nfrom numba import njit\n@njit\ndef f(x):\n    return np.fft.fft(x)\n"
    kernlint.write(LARGE_PROJECT | {"ops.py": use})
    assert kernlint.places("ops.py") == [("ops.py", 5)]
    overload = "import numpy as np\nfrom numba.extending import overload\n"
    kernlint.write(
        {"fft.py": overload + "@overload(np.fft.fft)\ndef f(x):\n    return lambda x: x\n"}
    )
    assert kernlint.places("ops.py") == []


def test_in_a_large_whole_check_only_distant_callers_with_arrays_are_evaluated(kernlint):
    kernlint.write({"pyproject.toml": "", "ops.py": OPS, "low.py": forwarder("add", "ops")})
    kernlint.write({f"user{i}.py": forwarder("add", "low") + BROKEN for i in range(200)})
    kernlint.write({"main.py": MISFIT.format("import low", "low.add")})
    report = kernlint.report()
    assert [(one["path"], one["line"]) for one in report["findings"]] == [("ops.py", 7)]
    assert report["skipped"] == []


def test_a_module_is_parsed_again_after_its_tree_was_dropped(kernlint):
    padding = "def table():\n    return [" + "0," * 100_000 + "]\n"
    kernlint.write({"pyproject.toml": ""})
    for i in range(8):
        kernlint.write({f"ops{i}.py": OPS + padding})
        kernlint.write({f"use{i}.py": MISFIT.format(f"import ops{i}", f"ops{i}.add")})
    assert kernlint.places("--jobs=1") == [(f"ops{i}.py", 7) for i in range(8)]


@pytest.mark.parametrize(
    ("module", "size", "is_faulty"),
    [
        ("class Sizes:\n    n = 3", "sizes.Sizes.n", True),
        ("N = 3\nclass Sizes:\n    n = N\nN = 2", "sizes.Sizes.n", True),
        ("N = 2\nclass Sizes:\n    n = N\nN = 3", "sizes.Sizes.n", False),
        ("N = max(3, 1)", "sizes.N", True),
        ("N = max(3, 1)\ndef reset():\n    global N\n    N = 2", "sizes.N", False),
        ("T = dict(n=3)\ndef reset():\n    T['n'] = 2", "sizes.T['n']", False),
        ("T = dict(n=3)\nT['n'] = 2", "sizes.T['n']", False),
        ("T = dict()", "sizes.T.get('n', 3)", False),
        ("L = [1, 2]\nN = len(L)\nL.append(3)", "sizes.N", False),
    ],
)
def test_an_imported_definition_means_the_same_when_it_waits(kernlint, module, size, is_faulty):
    main = f"import numpy as np, ops, sizes\nops.add(np.ones(2), np.ones({size}))\n"
    kernlint.write({"ops.py": OPS, "sizes.py": module + "\n", "main.py": main})
    assert kernlint.places() == ([("ops.py", 7)] if is_faulty else [])


def test_a_name_among_many_star_imports_is_the_last_one(kernlint):
    stars = "".join(f"from .m{i} import *\n" for i in range(10))
    kernlint.write({"pyproject.toml": "", "pkg/__init__.py": stars})
    kernlint.write({f"pkg/m{i}.py": OPS if i in (2, 5) else f"x{i} = 1\n" for i in range(10)})
    kernlint.write({"main.py": MISFIT.format("from pkg import *", "add")})
    assert kernlint.places() == [("pkg/m5.py", 7)]
    kernlint.write({"pkg/m8.py": OPS})
    assert kernlint.places() == [("pkg/m8.py", 7)]
    kernlint.write({"pkg/m8.py": "__all__ = ['VERSION']\n" + OPS})
    assert kernlint.places() == [("pkg/m5.py", 7)]
