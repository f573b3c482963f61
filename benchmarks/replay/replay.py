"""Replay real bug fixes, and count the bugs that kernlint finds.

A bug is found if the parent of its fix has a finding on the faulty lines, and the fix does not.
The repositories are only read: nothing is cloned, checked out or built.
"""

import argparse
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

HERE = Path(__file__).resolve().parent
COLUMNS = "repository fix path first last framework kind decidable fault".split()
DECIDABLE = "yes", "heuristic", "no"
# Sources, and the files that give kernlint settings, versions or the root of a project.
SUFFIXES = frozenset(
    ".py .pyi .ipynb .c .cu .cpp .cc .cxx .c++ .hip .cuh .h .hpp .hh .hxx .h++ .inl .ipp .tpp "
    ".tcc .txx .icc .inc .cmake .toml .cfg .lock .in .yaml .yml".split()
)
NAMES = re.compile(r"(CMakeLists|compile_flags|requirements.*|constraints.*)\.txt|Makefile|Pipfile")

Verdict = Literal["found", "missed", "not run"]
VERDICTS: tuple[Verdict, ...] = "found", "missed", "not run"
# The git object of each file, by path.
Tree = dict[str, str]


class NotRun(Exception):
    """The reason why a fix counts neither as found nor as missed."""


@dataclass(frozen=True)
class Fix:
    repository: str
    commit: str
    path: str
    # The faulty lines, in the commit's first parent.
    first: int
    last: int
    framework: str
    decidable: str


@dataclass(frozen=True)
class Finding:
    rule: str
    line: int
    end_line: int
    # Its first line without white space, which identifies it after lines have moved.
    text: bytes


@dataclass(frozen=True)
class Report:
    findings: list[Finding]
    kernels_skipped: int
    # Why kernlint could not read the whole file, or empty.
    error: str


def is_inside(path: str) -> bool:
    return all(part not in ("", ".", "..", ".git") for part in path.split("/"))


def parse_fix(row: dict[str, str]) -> Fix:
    for column, pattern, expected in (
        ("repository", r"[\w.-]+/[\w.-]+", "`owner/name`"),
        ("fix", r"[0-9a-f]{7,64}", "a commit hash"),
        ("first", r"[1-9][0-9]*", "a line number"),
        ("last", r"[1-9][0-9]*", "a line number"),
        ("framework", r"\S+", "a name"),
        ("decidable", "|".join(DECIDABLE), "`yes`, `heuristic` or `no`"),
    ):
        if not re.fullmatch(pattern, row[column]):
            raise ValueError(f"`{column}` must be {expected}, but is `{row[column]}`")
    if not is_inside(row["path"]):
        raise ValueError(f"`path` must lie inside the repository, but is `{row['path']}`")
    first, last = int(row["first"]), int(row["last"])
    if first > last:
        raise ValueError(f"`first` is {first}, which is after `last`, {last}")
    return Fix(
        row["repository"], row["fix"], row["path"], first, last, row["framework"], row["decidable"]
    )


def read_fixes(path: Path) -> list[Fix]:
    try:
        header, *lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise SystemExit(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SystemExit(f"{path}: the file is not UTF-8") from None
    columns = header.split("\t")
    if missing := [column for column in COLUMNS if column not in columns]:
        raise SystemExit(f"{path}:1: the header lacks the columns {', '.join(missing)}")
    fixes = []
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        fields = line.split("\t")
        try:
            if len(fields) != len(columns):
                raise ValueError(f"expected {len(columns)} fields, but found {len(fields)}")
            fixes.append(parse_fix(dict(zip(columns, fields, strict=True))))
        except ValueError as error:
            raise SystemExit(f"{path}:{number}: {error}") from None
    if not fixes:
        raise SystemExit(f"{path}: the file lists no fixes")
    return fixes


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]


class Repository:
    """A checkout or a bare repository, in `owner+name` or one folder below it."""

    def __init__(self, checkouts: Path, name: str) -> None:
        folder = checkouts / name.replace("/", "+")
        for place in (folder, *sorted(folder.glob("*"))):
            is_bare = (place / "HEAD").is_file() and (place / "objects").is_dir()
            if is_bare or (place / ".git").exists():
                self.git_dir = place if is_bare else place / ".git"
                return
        raise NotRun(f"no git repository in {folder}")

    def git(self, *arguments: str, text: str = "") -> bytes:
        result = subprocess.run(
            ["git", f"--git-dir={self.git_dir}", *arguments],
            input=text.encode(),
            capture_output=True,
            # With no protocol allowed, a partial clone cannot download the objects that it lacks.
            env=os.environ | {"GIT_ALLOW_PROTOCOL": ""},
        )
        if result.returncode != 0:
            raise NotRun(f"git failed: {last_line(result.stderr)}")
        return result.stdout

    def tree(self, revision: str, description: str) -> Tree:
        """The source and configuration files of a commit, without links and submodules."""
        if self.git("cat-file", "--batch-check", text=f"{revision}\n").split()[1] != b"commit":
            raise NotRun(f"the repository lacks {description}")
        tree = {}
        for entry in os.fsdecode(self.git("ls-tree", "-rz", revision)).split("\0")[:-1]:
            mode, _, blob, path = re.split(r"[ \t]", entry, maxsplit=3)
            if mode.startswith("100") and is_inside(path) and is_source_or_configuration(path):
                tree[path] = blob
        return tree

    def extract(self, tree: Tree, folder: Path) -> None:
        """Unlike `git archive`, this keeps `export-ignore` files and passes over absent ones."""
        output = self.git("cat-file", "--batch", text="".join(f"{one}\n" for one in tree.values()))
        position = 0
        for path in tree:
            start = output.index(b"\n", position) + 1
            size = output[position:start].split()[-1]
            position = start
            if size != b"missing":
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(output[start : start + int(size)])
                position += int(size) + 1
        # Marks the root of the project, as in a checkout.
        (folder / ".git").mkdir(parents=True)


def is_source_or_configuration(name: str) -> bool:
    path = PurePosixPath(name)
    # Some C++ headers have no suffix, such as `include/cuda/atomic`.
    is_header = not path.suffix and "include" in path.parts
    is_list = path.suffix == ".txt" and path.parent.name == "requirements"
    return (
        path.suffix.lower() in SUFFIXES or bool(NAMES.fullmatch(path.name)) or is_header or is_list
    )


def run_kernlint(options: argparse.Namespace, folder: Path, path: str) -> tuple[int, bytes, bytes]:
    command = [options.kernlint, "check", "--no-cache", "--output-format", "json", f"./{path}"]
    command += [f"--extend-select={rules}" for rules in options.extend_select]
    # The versions in an active environment would win over those that the project asks for.
    environment = {k: v for k, v in os.environ.items() if k not in ("VIRTUAL_ENV", "CONDA_PREFIX")}
    with subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            output, errors = process.communicate(timeout=options.timeout)
        except subprocess.TimeoutExpired:
            raise NotRun(f"kernlint took more than {options.timeout:g} s") from None
        finally:
            # The whole group, so that the C++ workers end too.
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, output, errors


def check(options: argparse.Namespace, folder: Path, path: str) -> Report:
    status, output, errors = run_kernlint(options, folder, path)
    # A file that is only partly read gives status 2, and still a report.
    if status not in (0, 1, 2) or not output:
        raise NotRun(f"kernlint ended with status {status}: {last_line(errors)}")
    lines = (folder / path).read_bytes().splitlines()
    try:
        report = json.loads(output)
        findings = [
            Finding(
                one["rule"], one["line"], one["end_line"], b"".join(lines[one["line"] - 1].split())
            )
            for one in report["findings"]
            if one["path"] == path and (options.notes or one["severity"] != "note")
        ]
        skipped = report["summary"]["kernels_skipped"]
    except (ValueError, LookupError, TypeError):
        raise NotRun("kernlint's output is not a JSON report") from None
    return Report(findings, skipped, last_line(errors) if status == 2 else "")


def is_gone(finding: Finding, before: Report, after: Report) -> bool:
    """The text alone would count a line that was edited and is still reported. The number of
    findings alone would count one that went from another line."""

    def texts(report: Report) -> list[bytes]:
        return [one.text for one in report.findings if one.rule == finding.rule]

    old, new = texts(before), texts(after)
    return len(new) < len(old) and new.count(finding.text) < old.count(finding.text)


def describe(findings: list[Finding]) -> str:
    return ", ".join(dict.fromkeys(f"{one.rule} at line {one.line}" for one in findings))


def replay(options: argparse.Namespace, fix: Fix, scratch: Path) -> tuple[Verdict, str]:
    repository = Repository(options.checkouts, fix.repository)
    trees = {
        "fix": repository.tree(fix.commit, "the commit"),
        "parent": repository.tree(f"{fix.commit}^", "the commit's parent"),
    }

    def report_on(side: str) -> Report:
        repository.extract(trees[side], scratch / side)
        if not (scratch / side / fix.path).is_file():
            raise NotRun(f"the {side} has no source file {fix.path}")
        return check(options, scratch / side, fix.path)

    before = report_on("parent")
    length = len((scratch / "parent" / fix.path).read_bytes().splitlines())
    if fix.last > length:
        raise NotRun(f"`last` is {fix.last}, but the parent's file has {length} lines")
    hits = [one for one in before.findings if one.line <= fix.last and fix.first <= one.end_line]
    if not hits:
        skipped = f"kernels skipped: {before.kernels_skipped}" if before.kernels_skipped else ""
        return "missed", before.error or skipped
    after = report_on("fix")
    gone = [one for one in hits if is_gone(one, before, after)]
    if not gone:
        return "missed", f"also in the fix: {describe(hits)}"
    if after.kernels_skipped > before.kernels_skipped or (after.error and not before.error):
        raise NotRun(f"less of the fix is analysed than of the parent, which has {describe(gone)}")
    return "found", describe(gone)


def print_totals(title: str, key: Callable[[Fix], str], results: list[tuple[Fix, Verdict]]) -> None:
    groups: dict[str, Counter[Verdict]] = defaultdict(Counter)
    for fix, verdict in results:
        groups[key(fix)][verdict] += 1
    print(f"\n| {title} | {' | '.join(VERDICTS)} |\n|" + " --- |" * (1 + len(VERDICTS)))
    total = Counter(verdict for _, verdict in results)
    for name, counts in [*sorted(groups.items()), ("all", total)]:
        print(f"| {name} | {' | '.join(str(counts[one]) for one in VERDICTS)} |")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("checkouts", type=Path, help="a folder with a git repository `owner+name` for each project")
    add("--list", type=Path, default=HERE / "fixes.tsv", metavar="FILE", help="default: fixes.tsv")
    add("--kernlint", default=str(HERE.parents[1] / "build/bin/kernlint"), metavar="PROGRAM")
    add("--framework", action="append", metavar="NAME", help="only these fixes; may be repeated")
    add("--repository", action="append", metavar="OWNER/NAME", help="likewise")
    add("--extend-select", action="append", default=[], metavar="RULES", help="for kernlint")
    add("--notes", action="store_true", help="count notes, as well as errors and warnings")
    add("--timeout", type=float, default=120, metavar="SECONDS", help="for each run; default: 120")
    options = parser.parse_args()
    if not options.checkouts.is_dir():
        raise SystemExit(f"{options.checkouts}: there is no such folder")
    if not 0 < options.timeout <= 86400:
        raise SystemExit(f"--timeout must be above 0 and at most 86400, but is {options.timeout:g}")
    for program in ("git", options.kernlint):
        if not shutil.which(program):
            raise SystemExit(f"{program}: there is no such program")
    options.kernlint = os.path.abspath(shutil.which(options.kernlint) or "")
    return options


def chosen(options: argparse.Namespace) -> list[Fix]:
    fixes = listed = read_fixes(options.list)
    for column in ("framework", "repository"):
        if wanted := getattr(options, column):
            known = sorted({getattr(fix, column) for fix in listed})
            if unknown := [name for name in wanted if name not in known]:
                raise SystemExit(
                    f"{options.list}: no fix has the {column} `{unknown[0]}`; "
                    f"choose from {', '.join(known)}"
                )
            fixes = [fix for fix in fixes if getattr(fix, column) in wanted]
    if not fixes:
        raise SystemExit(f"{options.list}: no fix has both that framework and that repository")
    return fixes


def main() -> None:
    options = parse_options()
    results: list[tuple[Fix, Verdict]] = []
    for fix in chosen(options):
        try:
            with tempfile.TemporaryDirectory(prefix="kernlint-replay-") as scratch:
                verdict, detail = replay(options, fix, Path(scratch))
        except (NotRun, OSError) as reason:
            verdict, detail = "not run", str(reason)
        results.append((fix, verdict))
        place = f"{fix.repository} {fix.commit[:10]} {fix.path}:{fix.first}-{fix.last}"
        print(f"{verdict:8}{place}" + (f" ({detail})" if detail else ""), flush=True)
    print_totals("framework", lambda fix: fix.framework, results)
    print_totals("decidable", lambda fix: fix.decidable, results)


if __name__ == "__main__":
    main()
