"""Finding files, and following imports among them."""

import subprocess

import pytest
from programs import ERROR
from rule_tests import program_named

ADD = """\
from numba import njit

@njit
def add(a, b):
    return a + b
"""
CALL = "import numpy as np\n{}(np.ones(2), np.ones(3))\n"


@pytest.mark.parametrize(
    ("files", "imports", "callee"),
    [
        ({"ops.py": ADD}, "import ops as o", "o.add"),
        ({"ops.py": ADD}, "from ops import *", "add"),
        (
            {"lib/__init__.py": "from .ops import add as plus", "lib/ops.py": ADD},
            "import lib",
            "lib.plus",
        ),
        ({"lib/deep/ops.py": ADD}, "import lib.deep.ops", "lib.deep.ops.add"),
        ({"src/lib/__init__.py": "", "src/lib/ops.py": ADD}, "from lib import ops", "ops.add"),
        (
            {"lib/__init__.py": "", "lib/a/b.py": "from ..ops import *", "lib/ops.py": ADD},
            "from lib.a.b import add",
            "add",
        ),
        (
            {"ops.py": ADD},
            "try:\n    from ops import add\nexcept ImportError:\n    add = None",
            "add",
        ),
        (
            {
                "a.py": "from b import add\nX = 1",
                "b.py": "import a\nfrom ops import *",
                "ops.py": ADD,
            },
            "from a import add",
            "add",
        ),
        (
            {
                "compat.py": "try:\n    from numba import njit\nexcept Exception:\n    njit = 0",
                "ops.py": ADD.replace("numba", "compat"),
            },
            "from ops import add",
            "add",
        ),
    ],
    ids=["alias", "star", "re-export", "namespace", "src", "relative", "try", "cycle", "shim"],
)
def test_a_call_in_a_file_that_names_no_framework(kernlint, files, imports, callee):
    kernlint.write({**files, "main.py": f"{imports}\n{CALL.format(callee)}", "pyproject.toml": ""})
    (kernel_file,) = (name for name in files if name.endswith("ops.py"))
    assert kernlint.places() == [(kernel_file, 5)]
    # As pre-commit calls it: on the kernel's file alone, and on the caller's alone.
    assert kernlint.places(kernel_file) == [(kernel_file, 5)]
    assert kernlint.places("main.py") == [(kernel_file, 5)]


def test_the_faults_of_other_files_stay_out(kernlint):
    kernlint.write({"ops.py": ERROR, "main.py": "from ops import nothing\nnothing()\n"})
    assert kernlint.places("main.py") == []


def test_names_resolve_by_import(kernlint):
    kernlint.write(
        {"main.py": ERROR.replace("from numba import", "import numba\nfrom other import")}
    )
    assert kernlint.report()["summary"]["kernels"] == 0


def test_a_file_with_no_kernel_code_is_not_parsed(kernlint):
    kernlint.write({"plain.py": "# numba\ndef broken(:\n"})
    result = kernlint("check")
    assert (result.returncode, result.stderr) == (0, "")


def test_gitignore_as_git_reads_it(kernlint):
    names = """a.py gen/a.py x/gen/a.py top/a.py x/top/a.py x/a_pb.py x/keep_pb.py d/e/f/t.py
        d/t.py only/a.py n/a.py n/b.py n/m/a.py w/1.py w/z.py #h.py""".split()
    rules = "# note\ngen/\n/top\n*_pb.py\r\n!keep_pb.py\nd/**/t.py\nonly/**\nw/[0-9].py \n\\#h.py\n"
    kernlint.write(dict.fromkeys(names, ERROR) | {".gitignore": rules, "n/.gitignore": "/a.py"})
    subprocess.run(["git", "init", "-q"], cwd=kernlint.folder, check=True)
    git = ["git", "ls-files", "--others", "--exclude-standard", "*.py"]
    kept = subprocess.check_output(git, cwd=kernlint.folder, text=True).split()
    assert [path for path, _ in kernlint.places()] == sorted(kept)
    assert [path for path, _ in kernlint.places("x")] == ["x/keep_pb.py", "x/top/a.py"]
    assert [path for path, _ in kernlint.places("gen", "top/a.py")] == ["gen/a.py", "top/a.py"]


def test_environments_and_excluded_paths(kernlint):
    names = ["a.py", ".venv/a.py", "env/a.py", "third_party/a.py"]
    kernlint.write(dict.fromkeys(names, ERROR) | {"env/pyvenv.cfg": ""})
    (kernlint.folder / "loop").symlink_to(".")
    exclude = ["--exclude", "third_party"]
    assert kernlint.places(*exclude) == [("a.py", 5)]
    assert kernlint.places(*exclude, "third_party/a.py") == [("third_party/a.py", 5)]
    assert kernlint.places(*exclude, "--force-exclude", "third_party/a.py") == []


def test_the_python_of_an_operator_is_checked_with_the_file_that_loads_it(kernlint):
    program = program_named("mobula/template_conflict/scratch_default_float64: faulty")
    program.write(kernlint.folder / "p")
    kernlint.write({"p/pyproject.toml": ""})
    assert kernlint.places("p/SoftShrink/SoftShrink.py") == [("p/SoftShrink/SoftShrink.py", 13)]


@pytest.mark.parametrize(
    ("files", "imports", "checked"),
    [
        ({"lib/ops.py": ADD, ".kernlint.yaml": "exclude: lib"}, "from lib.ops import add", "."),
        ({"app/ops.py": ADD, ".gitignore": "ops.py", ".git/HEAD": ""}, "from ops import add", "."),
        ({"src/ops.py": ADD, ".kernlint.yaml": "exclude: src"}, "from ops import add", "."),
        ({"app/ops.py": ADD}, "from ops import add", "app/main.py"),
        ({"app/__init__.py": "", "ops.py": ADD}, "from ..ops import add", "app"),
        (
            {"a-b/ops.py": ADD, ".kernlint.yaml": "python: {paths: a-b}"},
            "from ops import add",
            "app",
        ),
    ],
    ids=["excluded", "ignored", "src", "sibling", "above", "paths"],
)
def test_the_only_kernel_lies_outside_what_is_searched(kernlint, files, imports, checked):
    kernlint.write({**files, "app/main.py": f"{imports}\n{CALL.format('add')}"})
    assert kernlint.report(checked)["summary"]["kernels"] == 1
