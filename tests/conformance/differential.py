"""Compare kernlint with Numba and JAX on random array programs.

kernlint must flag no program that the framework accepts, must flag 90% of those that it rejects,
and must agree with it on the type of each local. A Numba program that runs but differs from plain
NumPy is "wrong", and counts on neither side.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import warnings
from collections import Counter, defaultdict
from pathlib import Path

from typed_locals import Tally, Type, kernlint_locals, run_kernlint, source_line

FRAMEWORKS = ("numba", "pallas")
MIN_FLAGGED_SHARE = 0.9
MIN_COUNT_FOR_SHARE = 200


def generate_and_judge(framework, path):
    """Write the program that the name of `path` seeds. Only this imports a framework."""
    if framework == "numba":
        from generate_numba import NumbaGenerator as Generator
        from oracles import judge_numba as judge
    else:
        from generate_pallas import PallasGenerator as Generator
        from oracles import judge_pallas as judge
    with warnings.catch_warnings(action="ignore"):
        source, slip = Generator(path.stem).program()
        path.write_text(source)
        return {"slip": slip} | judge(path)


def collect(folder, options):
    """The framework's verdict on each program, by path, from the cache where it is there."""
    records = {}
    for number in range(options.count):
        framework = options.framework or FRAMEWORKS[number % len(FRAMEWORKS)]
        path = folder / f"{framework}_{options.seed}_{number:04}.py"
        cache = path.with_suffix(".json")
        if not (path.exists() and cache.exists()):
            partial = path.with_suffix(f".{os.getpid()}")
            partial.write_text(json.dumps(generate_and_judge(framework, path)))
            partial.replace(cache)
        records[path] = json.loads(cache.read_text())
    return records


def print_verdicts(records):
    for framework in FRAMEWORKS:
        counts = Counter(
            record["verdict"] for path, record in records.items() if path.name.startswith(framework)
        )
        if counts:
            print(
                f"{framework}: {counts.total()} programs, {counts['accepted']} accepted, "
                f"{counts['rejected']} rejected, {counts['wrong']} wrong."
            )


def print_misses(misses):
    groups = defaultdict(list)
    for path, record in misses.items():
        error = re.sub(r"\([-\d, ]*\)|\[[\d, ]*\]|(?<![\w])-?\d+| at 0x\w+", "_", record["error"])
        groups[error[:100], record["slip"]].append(path)
    for (error, slip), paths in sorted(groups.items(), key=lambda item: -len(item[1])):
        print(f"missed {len(paths)} (slip: {slip}): {error}")
        for path in paths:
            line = misses[path]["line"]
            print(f"    {path}:{line}: {source_line(path, line)}" if line else f"    {path}")


def compare(folder, records):
    """Print where kernlint differs from the frameworks, and return whether the bounds hold."""
    findings = defaultdict(list)
    for finding in run_kernlint(["check"], folder)["findings"]:
        if finding["severity"] != "note":
            findings[Path(finding["path"]).name].append(finding)
    listed = kernlint_locals(folder)
    accepted, rejected = (
        {path: record for path, record in records.items() if record["verdict"] == verdict}
        for verdict in ("accepted", "rejected")
    )

    misses = {path: record for path, record in rejected.items() if not findings[path.name]}
    print_misses(misses)
    false_alarms = [path for path in accepted if findings[path.name]]
    for path in false_alarms:
        for finding in findings[path.name]:
            print(f"false alarm: {path}:{finding['line']}: {finding['rule']}: {finding['message']}")
            print(f"    {source_line(path, finding['line'])}")
    tally = Tally()
    for path, record in accepted.items():
        expected = {(name, line): Type(*parts) for name, line, *parts in record["locals"]}
        tally.compare(path, expected, listed[path.name, "kernel"])

    flagged = len(rejected) - len(misses)
    share = flagged / len(rejected) if rejected else 1
    print_verdicts(records)
    print(f"False alarms: {len(false_alarms)} of {len(accepted)} accepted programs.")
    print(f"Flagged: {flagged} of {len(rejected)} rejected programs ({share:.1%}).")
    print(tally)
    flags_enough = share >= MIN_FLAGGED_SHARE or len(records) < MIN_COUNT_FOR_SHARE
    lists_locals = tally.compared > 0 or tally.expected == 0
    return flags_enough and lists_locals and not false_alarms and not tally.disagreeing


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="the number of programs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--framework", choices=FRAMEWORKS, help="default: both in turn")
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="DIR",
        help="keep programs and verdicts here and reuse them; empty it if the generator changes",
    )
    parser.add_argument("--oracle-only", action="store_true", help="do not run kernlint")
    options = parser.parse_args()
    os.environ.setdefault("NUMBA_OPT", "0")
    os.environ.setdefault("JAX_PLATFORMS", "cpu")
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        records = collect(folder, options)
        if options.oracle_only:
            print_verdicts(records)
        elif not compare(folder, records):
            sys.exit(1)


if __name__ == "__main__":
    main()
