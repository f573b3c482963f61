"""Bad input is named with its cause, never passes as checked, and never stops the other files."""

import os
import random

import pytest
from conftest import ROOT
from programs import CLEAN, ERROR
from rule_tests import all_programs

HEAD = "import numba\n"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"\x7fELF\x00\x01", "binary"),
        (CLEAN.encode("utf-16"), "UTF-16"),
        (CLEAN.encode() + b"# caf\xe9\n", "UTF-8"),
        ("# coding: klingon\n" + CLEAN, "klingon"),
        (CLEAN + "def half(a,\n", "cannot be parsed"),
        (HEAD + "x = " + "[" * 5000 + "]" * 5000, "1000"),
        (HEAD + "x = " + "-" * 100_000 + "1", "1000"),
        (HEAD + "#" * (17 << 20), "16 MiB"),
    ],
    ids=["binary", "utf-16", "latin-1", "coding", "half-typed", "brackets", "unary", "large"],
)
def test_a_bad_file(kernlint, contents, cause):
    kernlint.write({"bad.py": contents, "other.py": ERROR})
    result = kernlint("check", "--exit-zero")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert line.startswith("bad.py")
    assert cause in line.replace(",", "")
    assert "other.py:5:12" in result.stdout
    assert [skipped["path"] for skipped in kernlint.report()["skipped"]] == ["bad.py"]


def test_paths_that_cannot_be_read(kernlint):
    (kernlint.folder / "dangling.py").symlink_to("absent.py")
    os.mkfifo(kernlint.folder / "pipe.py")
    result = kernlint("check", ".", "pipe.py")
    assert result.returncode == 2
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["dangling.py", "pipe.py"]


def test_the_rest_of_a_half_typed_file_is_checked(kernlint):
    kernlint.write({"main.py": ERROR + "\ndef half(a:\n    if a\n"})
    assert kernlint.places() == [("main.py", 5)]


@pytest.mark.parametrize(
    "contents",
    [
        b"\xef\xbb\xbf" + ERROR.encode(),
        ERROR.replace("\n", "\r\n"),
        ERROR.replace("\n", "\r"),
        ("# coding: latin-1 é\n" + ERROR.replace("\n\n", "\n")).encode("latin-1"),
    ],
    ids=["bom", "crlf", "cr", "latin-1"],
)
def test_files_as_people_save_them(kernlint, contents):
    kernlint.write({"main.py": contents})
    assert kernlint.places() == [("main.py", 5)]


@pytest.mark.parametrize(
    "program",
    [
        "x = " + " + ".join(["y"] * 50_000),
        "if x == 0: pass\n" + "".join(f"elif x == {n}: y = {n}\n" for n in range(1, 3000)),
        "x = " + "(" * 900 + "1" + ",)" * 900,
        "a = []\na.append(a)\nimport jax\njax.tree.map(len, a)\nnumba.njit(a)\na == a",
        "x = (1,)\n" + "x = (x, x)\n" * 200 + "import numpy\nnumpy.array(x)\nx == x\nf(x)",
        "x = 'ab'\ny = [1]\n" + "x += x\ny += y\n" * 100,
        "def f(): return f() + f()\nclass A(A): pass\nf()",
        "x = []\n" + "".join(f"if g({n}): x.append({n})\n" for n in range(300)),
        "x = 2 ** 9999 // 0 % 0 << -1\n[0] * 10**18\nrange(-2**63, 2**63 - 1, -2**63)[5]",
    ],
    ids=["sum", "elif", "deep", "cycle", "doubling", "growth", "recursion", "flags", "overflow"],
)
def test_hostile_programs_end(kernlint, program):
    kernlint.write({"main.py": f"{ERROR}import numba\n{program}\n"})
    result = kernlint("check")
    assert (result.returncode, result.stderr) == (1, "")


def test_a_kernel_past_the_step_budget_is_listed(kernlint):
    kernlint.write({"main.py": CLEAN.replace("2 * x", "(" + "x, " * 700_000 + ")")})
    report = kernlint.report()
    assert report["skipped"] == [
        {"path": "main.py", "line": 4, "reason": "evaluation ran out of steps"}
    ]
    assert report["summary"]["kernels_skipped"] == 1


def test_damaged_programs_never_crash_it(kernlint):
    chance = random.Random(1)
    # The tests without sections have the most constructs in one file.
    samples = [one.files.get("main.py") for one in all_programs() if not one.title]
    samples += [path.read_text() for path in sorted((ROOT / "tests/inference").rglob("*.py"))]
    samples = [text for text in samples if text]
    for number in range(600):
        words = chance.choice(samples).split(" ")
        for _ in range(chance.randint(1, 6)):
            words[chance.randrange(len(words))] = chance.choice(words)
        kernlint.write({f"{number}.py": " ".join(words)})
    report = kernlint.report()
    assert report["summary"]["files"] == 600
    assert [s for s in report["skipped"] if "kernlint failed" in s["reason"]] == []


def test_an_assignment_to_the_name_of_an_enum_member(kernlint):
    renaming = "import enum\nclass Mode(enum.Enum):\n    A = 1\nMode.A.name = 3\n"
    comparison = "def run(mode):\n    if mode == Mode.A:\n        nothing()\n"
    kernlint.write({"a.py": ERROR + renaming + comparison})
    assert kernlint.places() == [("a.py", 5)]
