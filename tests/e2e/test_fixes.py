"""In tests/fixes, RULE.fixed.py is what RULE.py becomes. scripts/conformance runs them too."""

import json
import os
import subprocess

import pytest
from conftest import PROGRAM, ROOT
from programs import FIXABLE, FIXED, notebook
from terminals import shown_by

PAIRS = sorted(path for path in (ROOT / "tests/fixes").glob("*/*") if ".fixed" not in path.name)
SURROUNDINGS = {
    ".kernlint.yaml": 'versions: {jax: "0.10.2"}\nextend-select: [hazards]\n',
    "Scale/Scale.cpp": "template <typename T>\n"
    "MOBULA_KERNEL scale_kernel(const int n, const T factor, const T* x, T* y) {\n"
    "  parfor(n, [&](int i) { y[i] = factor * x[i]; });\n}\n",
}


@pytest.mark.parametrize("path", PAIRS, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_fix_removes_its_finding_and_adds_none(kernlint, path):
    main = kernlint.folder / f"main{path.suffix}"
    kernlint.write({**SURROUNDINGS, main.name: path.read_bytes()})
    findings = kernlint.report(main.name)["findings"]
    assert {(f["rule"], f["fix"]["applicability"]) for f in findings} == {
        (path.stem, path.parent.name)
    }
    fixed = path.with_suffix(f".fixed{path.suffix}").read_text()
    kernlint("check", "--fix", main.name)
    assert main.read_text() == (fixed if path.parent.name == "safe" else path.read_text())
    for _ in range(2):
        report = kernlint.report("--fix", "--unsafe-fixes", main.name)
        assert (report["findings"], report["skipped"], main.read_text()) == ([], [], fixed)


def test_at_least_twelve_rules_have_a_fix():
    assert len({path.stem for path in PAIRS}) >= 12


SAVED = {
    "bom": lambda text: b"\xef\xbb\xbf" + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "latin-1": lambda text: f"# coding: latin-1\n# größer\n{text}".encode("latin-1"),
    "emoji": lambda text: text.replace("return", "_ = '🙂'; return").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_all_other_bytes_stay_and_the_diff_applies(kernlint, saved):
    kernlint.write({"my a.py": saved(FIXABLE), "b.py": saved(FIXABLE)})
    assert kernlint("check", "--diff", "my a.py", "-o", "patch").returncode == 1
    assert (kernlint.folder / "my a.py").read_bytes() == saved(FIXABLE)
    subprocess.run(["patch", "-s", "--binary", "-p0", "-ipatch"], cwd=kernlint.folder, check=True)
    result = kernlint("check", "--fix")
    assert (result.returncode, "Fixed 1 finding." in result.stdout) == (0, True)
    for name in ("my a.py", "b.py"):
        assert (kernlint.folder / name).read_bytes() == saved(FIXED)
    assert kernlint("check", "--diff").returncode == 0


def test_links_and_permissions_stay(kernlint):
    kernlint.write({"real/a.py": FIXABLE})
    real, link = kernlint.folder / "real/a.py", kernlint.folder / "link.py"
    real.chmod(0o751)
    link.symlink_to("real/a.py")
    assert kernlint("check", "--fix").returncode == 0
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == (FIXED, 0o751)
    assert os.listdir(real.parent) == ["a.py"]


def test_a_read_only_file_keeps_its_finding(kernlint):
    kernlint.write({"a.py": FIXABLE})
    (kernlint.folder / "a.py").chmod(0o444)
    result = kernlint("check", "--fix")
    assert result.returncode == 2
    assert "a.py is not fixed: it cannot be written: it is read-only" in result.stderr
    assert "numba-invalid-dtype" in result.stdout


def test_what_is_left_alone(kernlint):
    files = {
        "broken.py": FIXABLE + "\ndef half(:\n",
        "suppressed.py": FIXABLE.replace("int)", "int)  # kernlint: ignore[numba-invalid-dtype]"),
        "unnamed.py": FIXABLE.replace("numpy as np", "math; from numpy import zeros").replace(
            "np.", ""
        ),
    }
    kernlint.write(files)
    assert kernlint.places("--fix", "--unsafe-fixes") == [("broken.py", 6), ("unnamed.py", 6)]
    assert {name: (kernlint.folder / name).read_text() for name in files} == files


def test_a_fix_that_does_not_compile_is_dropped_and_the_others_stay(kernlint):
    source = """\
#include <Kokkos_Core.hpp>
#include <memory>

void fill(Kokkos::View<double*> x, double value) {
  auto only = std::make_unique<int>();
  Kokkos::parallel_for(x.extent(0), [&](int i) { x(i) = only ? 1 : 0; });
  Kokkos::parallel_for(x.extent(0), [&](int k) { x(k) = value; });
}
"""
    kernlint.write({"a.cpp": source})
    places = kernlint.places("--fix", "--unsafe-fixes", "--select", "kokkos-reference-capture")
    assert places == [("a.cpp", 6)]
    expected = source.replace("[&](int k)", "KOKKOS_LAMBDA(int k)")
    assert (kernlint.folder / "a.cpp").read_text() == expected


def test_standard_input_goes_to_standard_output(kernlint):
    kernlint.write({"a.py": "# Not this.\n"})
    result = kernlint("check", "--fix", "--stdin-filename", "a.py", "-", stdin=FIXABLE)
    assert (result.returncode, result.stdout) == (0, FIXED)
    assert (kernlint.folder / "a.py").read_text() == "# Not this.\n"
    excluded = ["--force-exclude", "--exclude", "stdin.py"]
    assert kernlint("check", "--fix", *excluded, "-", stdin=FIXABLE).stdout == FIXABLE


def test_a_notebook_keeps_its_outputs_and_its_spelling(kernlint):
    before, after = (notebook("%time é = '\t'", text) for text in (FIXABLE, FIXED))
    kernlint.write({"a.ipynb": before})
    assert kernlint("check", "--fix").returncode == 0
    assert (kernlint.folder / "a.ipynb").read_text() == after
    assert json.loads(after)["cells"][1]["outputs"]


def test_the_report_offers_the_fix(kernlint):
    kernlint.write({"a.py": FIXABLE})
    text = kernlint("check").stdout
    assert "= fix: `--fix` will write `np.int64`" in text
    assert text.endswith("Fixable: 1 with `--fix`.\n")
    place = {"path": "a.py", "line": 6, "column": 30, "end_line": 6, "end_column": 33}
    assert kernlint.report()["findings"][0]["fix"]["edits"] == [{**place, "content": "np.int64"}]


ESCAPES = FIXABLE.replace("(n):", "(n):  # \x1b]0;title\x07")


def test_a_diff_in_a_pipe_applies_and_has_no_escape_code(kernlint):
    kernlint.write({"a.py": ESCAPES})
    diff = kernlint("check", "--diff").stdout
    assert "\x1b" not in diff
    subprocess.run(["patch", "-p0"], input=diff, text=True, cwd=kernlint.folder, check=True)
    assert (kernlint.folder / "a.py").read_text() == ESCAPES.replace("=int", "=np.int64")


def test_a_diff_in_colours_escapes_the_sources_own_codes(kernlint):
    kernlint.write({"a.py": ESCAPES})
    assert "# \\x1b]0;title\\x07" in kernlint("check", "--diff", "--color=always").stdout


@pytest.mark.parametrize("option", ["--diff", "--fix"])
def test_no_escape_code_of_a_source_reaches_a_terminal(kernlint, option):
    command = [PROGRAM, "check", "--color=never", option, "-"]
    shown = shown_by(command, input=ESCAPES.encode(), cwd=kernlint.folder)
    assert (b"\x1b" in shown, b"\\x1b]0;title" in shown) == (False, True)


@pytest.mark.parametrize(
    ("head", "parameters", "first", "written"),
    [
        ("import numpy as np", "n", "pass", "np.int64"),
        ("import numpy as np", "n, np", "pass", "int"),
        ("import numpy as np", "n", "np = 3", "int"),
        ("import numpy as np; np = None", "n", "pass", "int"),
        ("import numpy as np, numpy as xp", "n, np", "pass", "xp.int64"),
    ],
)
def test_a_fix_names_a_module_only_as_its_place_can(kernlint, head, parameters, first, written):
    source = (
        f"{head}\nfrom numba import njit\nfrom numpy import zeros\n"
        f"@njit\ndef f({parameters}):\n    {first}\n    return zeros(n, dtype=int)\n"
    )
    kernlint.write({"main.py": source})
    assert kernlint.places() == [("main.py", 7)]
    kernlint("check", "--fix")
    assert (kernlint.folder / "main.py").read_text() == source.replace("=int", f"={written}")
