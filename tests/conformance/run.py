"""Run the repository's programs on their frameworks, and compare that with the findings."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import frameworks
from corpus import PACKAGES, all_programs, marked_programs
from rule_tests import ROOT, Finding, Program
from verdicts import DISAGREEMENTS, Verdict, judge, reason_not_to_run

QUICK_COUNT = 100


def kernlint_findings(folder: Path) -> list[Finding]:
    output = subprocess.run(
        [ROOT / "build/bin/kernlint", "check", "--output-format", "json"],
        cwd=folder,
        env=os.environ | {"VIRTUAL_ENV": sys.prefix},
        stdout=subprocess.PIPE,
        timeout=frameworks.TIMEOUT_SECONDS,
    ).stdout
    findings = json.loads(output)["findings"]
    return [Finding(f["path"], f["line"], f["severity"], f["rule"]) for f in findings]


def describe(findings: Sequence[Finding], outcome: frameworks.Outcome) -> str:
    lines = [f"{one.path}:{one.line}: {one.severity}: {one.rule}" for one in findings]
    return "".join(f"\n    {line}" for line in [*lines, outcome.failure] if line)


def compare(program: Program, use_markers: bool) -> tuple[Verdict, str]:
    if reason := reason_not_to_run(program):
        return reason, ""
    with tempfile.TemporaryDirectory() as name:
        folder = program.write(Path(name))
        findings = program.findings if use_markers else kernlint_findings(folder)
        outcome = frameworks.run(program, folder)
    return judge(program, findings, outcome), describe(findings, outcome)


def print_table(counts: Counter[tuple[Verdict, str]], names: Sequence[str]) -> None:
    title = ", ".join(f"{PACKAGES[name]} {version(PACKAGES[name])}" for name in names)
    print(f"{title:48}", *(f"{framework:>7}" for framework in names))
    for verdict in Verdict:
        row = [counts[verdict, framework] for framework in names]
        if any(row) or verdict in DISAGREEMENTS:
            print(f"{verdict:48}", *(f"{count:7}" for count in row))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="only the names that match it")
    parser.add_argument("--quick", action="store_true", help=f"a fixed sample of {QUICK_COUNT}")
    parser.add_argument(
        "--markers", action="store_true", help="judge the markers in tests/rules, not kernlint"
    )
    parser.add_argument("--triton", action="store_true", help="in place of Numba and Pallas")
    parser.add_argument("--verbose", action="store_true", help="show the verdict on each program")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    names = ["triton"] if options.triton else ["numba", "pallas"]
    programs = marked_programs(names) if options.markers else all_programs(names)
    programs = [program for program in programs if re.search(options.pattern, program.name)]
    if not programs:
        raise SystemExit(f"no program matches {options.pattern}")
    if options.quick and len(programs) > QUICK_COUNT:
        programs = [programs[k * len(programs) // QUICK_COUNT] for k in range(QUICK_COUNT)]
    counts: Counter[tuple[Verdict, str]] = Counter()
    for program in programs:
        verdict, details = compare(program, options.markers)
        counts[verdict, program.framework] += 1
        if options.verbose or verdict in DISAGREEMENTS or verdict is Verdict.TIMED_OUT:
            print(f"{program.name}: {verdict}{details}", flush=True)
    print_table(counts, names)
    return int(any(verdict in DISAGREEMENTS for verdict, _ in counts))


if __name__ == "__main__":
    sys.exit(main())
