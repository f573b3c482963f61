"""`benchmarks/replay/replay.py`, on repositories of two commits."""

import os
import subprocess
import sys

import pytest
from conftest import PROGRAM, ROOT

FOLDER = ROOT / "benchmarks/replay"
HEADER = "repository\tfix\tpath\tfirst\tlast\tframework\tkind\tdecidable\tfault\n"
# Line 7 is reported unless the size is a power of two.
KERNEL = """\
import triton
import triton.language as tl


@triton.jit
def fill(out):
    tl.store(out + tl.arange(0, {size}), 0)
"""
FAULTY, FIXED = KERNEL.format(size=100), KERNEL.format(size=128)
# Line 6 gets a note unless the function is compiled with `parallel=True`.
LOOP = """\
import numba


@numba.njit({options})
def fill(out):
    for i in numba.prange(len(out)):
        out[i] = 0
"""


def git(folder, *arguments):
    command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com", *arguments]
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()


def row(**changes):
    fields = "me/demo abcdef0 pkg/k.py 7 7 triton size yes Wrong".split()
    named = dict(zip(HEADER.split(), fields, strict=True)) | changes
    return "\t".join(map(str, named.values())) + "\n"


class Replay:
    def __init__(self, folder):
        self.folder = folder
        self.checkout = folder / "checkouts/me+demo"
        (self.checkout / "pkg").mkdir(parents=True)
        git(self.checkout, "init", "-q")

    def commit(self, *versions):
        """Commits each version of the kernel in turn, and gives the last hash."""
        for text in versions:
            (self.checkout / "pkg/k.py").write_text(text)
            git(self.checkout, "add", ".")
            git(self.checkout, "commit", "-qm", "Change the kernel")
        return git(self.checkout, "rev-parse", "HEAD")

    def program(self, script):
        (self.folder / "program").write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / "program").chmod(0o755)
        return "--kernlint=./program"

    def run(self, rows, *arguments, header=HEADER, checkouts="checkouts"):
        (self.folder / "list.tsv").write_text(header + rows)
        command = [sys.executable, FOLDER / "replay.py", checkouts, "--list=list.tsv"]
        command += ["--kernlint", PROGRAM, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)

    def __call__(self, rows, *arguments, **options):
        result = self.run(rows, *arguments, **options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout


@pytest.fixture
def replay(tmp_path):
    return Replay(tmp_path)


def test_a_finding_that_the_fix_removes_is_found(replay):
    fix = replay.commit(FAULTY, "# Moves the lines.\n" + FIXED)
    expected = f"found   me/demo {fix[:10]} pkg/k.py:7-7 (triton-power-of-two at line 7)\n"
    assert replay(row(fix=fix)).startswith(expected)
    assert git(replay.checkout, "status", "--porcelain") == ""


def test_a_finding_on_other_lines_is_missed(replay):
    assert replay(row(fix=replay.commit(FAULTY, FIXED), first=5, last=6)).startswith("missed")


@pytest.mark.parametrize("after", ["# Moves the lines.\n" + FAULTY, KERNEL.format(size=101)])
def test_a_finding_that_stays_is_missed(replay, after):
    output = replay(row(fix=replay.commit(FAULTY, after)))
    assert output.startswith("missed")
    assert "also in the fix: triton-power-of-two" in output


def test_only_the_repaired_one_of_two_findings_is_found(replay):
    second = KERNEL.format(size=99).replace("fill", "other")
    fix = replay.commit(FAULTY + second, FIXED + second)
    lines = replay(row(fix=fix) + row(fix=fix, first=14, last=14)).splitlines()
    assert [line.split()[0] for line in lines[:2]] == ["found", "missed"]


def test_a_fix_that_does_not_parse_is_not_found(replay):
    output = replay(row(fix=replay.commit(FAULTY, FAULTY.replace("(out):", "(out:"))))
    assert output.startswith("not run")
    assert "less of the fix is analysed" in output


def test_notes_count_only_on_request(replay):
    fix = replay.commit(LOOP.format(options=""), LOOP.format(options="parallel=True"))
    rows = row(fix=fix, first=4, last=6)
    select = "--extend-select=numba-prange-not-parallel"
    assert replay(rows, select).startswith("missed")
    assert replay(rows, select, "--notes").startswith("found")


def test_the_configuration_applies_and_can_be_extended(replay):
    (replay.checkout / ".kernlint.yaml").write_text("select: [numba]\n")
    rows = row(fix=replay.commit(FAULTY, FIXED))
    assert replay(rows).startswith("missed")
    assert replay(rows, "--extend-select=triton-power-of-two").startswith("found")


@pytest.mark.parametrize("place", ["bare/me+demo", "bare/me+demo/repo"])
def test_bare_repositories(replay, place):
    (replay.checkout / ".gitattributes").write_text("pkg export-ignore\n")
    fix = replay.commit(FAULTY, FIXED)
    git(replay.folder, "clone", "-q", "--bare", replay.checkout, place)
    assert replay(row(fix=fix), checkouts="bare").startswith("found")


def test_what_is_missing_is_not_run(replay):
    root, fix = replay.commit(FAULTY), replay.commit(FIXED)
    cases = {
        row(fix=fix, repository="me/other"): "no git repository in checkouts/me+other",
        row(fix="0" * 40): "the repository lacks the commit",
        row(fix=root): "the repository lacks the commit's parent",
        row(fix=fix, path="k.py"): "the parent has no source file k.py",
        row(fix=fix, last=8): "`last` is 8, but the parent's file has 7 lines",
    }
    output = replay("".join(cases))
    for line, reason in zip(output.splitlines(), cases.values(), strict=False):
        assert line.startswith("not run")
        assert line.endswith(f"({reason})")
    assert "| all | 0 | 0 | 5 |" in output


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("sleep 60", "kernlint took more than 2 s"),
        ("echo broken >&2; exit 3", "kernlint ended with status 3: broken"),
        ("echo hello", "kernlint's output is not a JSON report"),
    ],
)
def test_a_failed_run_is_not_run(replay, script, reason):
    output = replay(row(fix=replay.commit(FAULTY, FIXED)), replay.program(script), "--timeout=2")
    assert output.startswith("not run")
    assert reason in output


def test_totals_and_filters(replay):
    fix = replay.commit(FAULTY, FIXED)
    rows = row(fix=fix) + row(fix=fix, first=1, last=1, decidable="no")
    rows += row(repository="me/other", framework="cuda")
    totals = {"| triton | 1 | 1 | 0 |", "| cuda | 0 | 0 | 1 |", "| yes | 1 | 0 | 1 |"}
    assert totals <= set(replay(rows).splitlines())
    assert "| all | 0 | 0 | 1 |" in replay(rows, "--framework=cuda")
    assert "| all | 1 | 1 | 0 |" in replay(rows, "--repository=me/demo")


@pytest.mark.parametrize(
    ("rows", "arguments", "message"),
    [
        ("", [], "list.tsv: the file lists no fixes"),
        ("a\tb\n", [], "list.tsv:2: expected 9 fields, but found 2"),
        (row() + row(first="x"), [], "list.tsv:3: `first` must be a line number, but is `x`"),
        (row(first=8), [], "list.tsv:2: `first` is 8, which is after `last`, 7"),
        (row(fix="--all"), [], "list.tsv:2: `fix` must be a commit hash"),
        (row(path="../k.py"), [], "list.tsv:2: `path` must lie inside the repository"),
        (row(decidable="maybe"), [], "list.tsv:2: `decidable` must be"),
        (row(), ["--framework=cuda"], "list.tsv: no fix has the framework `cuda`"),
        (row(), ["--list=absent.tsv"], "absent.tsv: No such file"),
        (row(), ["--kernlint=./absent"], "./absent: there is no such program"),
        (row(), ["--timeout=0"], "--timeout must be above 0"),
    ],
)
def test_bad_input(replay, rows, arguments, message):
    result = replay.run(rows, *arguments)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(message)


def test_a_bad_header_or_folder(replay):
    result = replay.run("", header=HEADER.replace("\tframework", ""))
    assert result.stderr == "list.tsv:1: the header lacks the columns framework\n"
    assert replay.run(row(), checkouts="absent").stderr == "absent: there is no such folder\n"


def test_the_lists_are_well_formed_and_share_no_fix(replay):
    """No repository is there, so nothing is checked."""
    commits = []
    for path in FOLDER.glob("*.tsv"):
        lines = path.read_text(encoding="utf-8").splitlines()[1:]
        assert f"| all | 0 | 0 | {len(lines)} |" in replay("", f"--list={path}")
        commits += [line.split("\t")[1] for line in lines]
    assert len(set(commits)) == len(commits) > 0
