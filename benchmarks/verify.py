"""Run `kernlint verify` on the applications in tests/rules, and time its builds."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from rule_tests import Program, correct_applications, faulty_applications, program_named
from timing import Contender, race, run_once

# These run within another kernel, or have no parallel loop.
NOT_LAUNCHED = re.compile("no parallel loop$|runs in the|only launches|`--backend")
STATUSES = ["passed", "compiled", "skipped", "inconclusive", "failed"]
MINIMAL = """#include <Kokkos_Core.hpp>
int main(int argc, char** argv) {
  Kokkos::ScopeGuard guard(argc, argv);
  Kokkos::View<double*> x("x", 8);
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { x(i) = i; });
}
"""


def count_cases(command: list[str], programs: list[Program], title: str) -> None:
    """A program has the worst status of its kernels."""
    with tempfile.TemporaryDirectory() as scratch:
        for program in programs:
            program.write_under(Path(scratch))
        output = subprocess.run(
            [*command, "--output-format=json"], cwd=scratch, stdout=subprocess.PIPE
        ).stdout
    cases: dict[str, dict[str, str]] = defaultdict(dict)
    for kernel in json.loads(output)["kernels"]:
        framework, rule, test, *_ = Path(kernel["path"]).parts
        if kernel["backend"] and not NOT_LAUNCHED.search(kernel["reason"]):
            case = f"{rule}/{test}"
            known = cases[framework].get(case, "passed")
            cases[framework][case] = max(known, kernel["status"], key=STATUSES.index)
    for framework, statuses in cases.items():
        print(f"{title}, {framework}: {len(statuses)} cases, {dict(Counter(statuses.values()))}")


def time_builds(verify: list[str], folder: Path) -> None:
    (folder / "minimal.cpp").write_text(MINIMAL)
    compiler = ["c++", "-std=c++17", "-O1", "-v", "-I/usr/include/trilinos"]
    peer = Contender("c++", [*compiler, "minimal.cpp", "-ltrilinos_kokkoscore"], "collect2")
    for case in (
        "numba/prange_race/race_time_recurrence: repaired",
        "pykokkos/race/valid_team_nested_reduce: valid",
        "mobula/out_of_bounds/count_of_wrong_array: repaired",
        "kokkos/view_index/mdrange_bounds_swapped: repaired",
    ):
        builds = folder / "builds"
        sources = program_named(case).write_under(folder)
        ours = Contender("kernlint", [*verify, f"--build-dir={builds}", str(sources)], "passed")
        cold = run_once(ours, folder)
        shared = ("headers-", "runtime-", "sanitizer-", "kokkos-")
        (own,) = (path for path in builds.iterdir() if not path.name.startswith(shared))
        race(case, replace(ours, forgets=own), peer, folder)
        print(
            f"  {cold.cpu:.2f} CPU s in an empty folder, {run_once(ours, folder).cpu:.2f} unchanged"
        )
        shutil.rmtree(builds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    verify = [str(parser.parse_args().kernlint.resolve()), "verify"]
    with tempfile.TemporaryDirectory() as scratch:
        time_builds(verify, Path(scratch))
        verify.append(f"--build-dir={scratch}")
        count_cases(verify, correct_applications(), "Kokkos backend")
        count_cases([*verify, "--confirm"], faulty_applications(), "--confirm")
        count_cases([*verify, "--backend=cuda"], correct_applications(), "CUDA backend")


if __name__ == "__main__":
    main()
