"""Run `kernlint verify` on all cases, and time its builds beside a minimal Kokkos program."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

from speed import Contender, race, run_once

CASES = Path(__file__).resolve().parents[1] / "tests/cases"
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


def count_cases(command: list[str], side: str, title: str) -> None:
    """A case has the worst status of its kernels."""
    paths = sorted(CASES.glob(f"*/*/{side}*"))
    output = subprocess.run(
        [*command, "--output-format=json", *paths], cwd=CASES, stdout=subprocess.PIPE
    ).stdout
    cases: dict[str, dict[str, str]] = defaultdict(dict)
    for kernel in json.loads(output)["kernels"]:
        framework, case, *_ = Path(kernel["path"]).parts
        if kernel["backend"] and not NOT_LAUNCHED.search(kernel["reason"]):
            known = cases[framework].get(case, "passed")
            cases[framework][case] = max(known, kernel["status"], key=STATUSES.index)
    for framework, statuses in cases.items():
        print(f"{title}, {framework}: {len(statuses)} cases, {dict(Counter(statuses.values()))}")


def time_builds(verify: list[str], folder: Path) -> None:
    (folder / "minimal.cpp").write_text(MINIMAL)
    compiler = ["c++", "-std=c++17", "-O1", "-v", "-I/usr/include/trilinos"]
    peer = Contender("c++", [*compiler, "minimal.cpp", "-ltrilinos_kokkoscore"], "collect2")
    for case in (
        "numba/race-time-recurrence/good.py",
        "pykokkos/valid-team-nested-reduce/good.py",
        "mobula/count-of-wrong-array/good",
        "kokkos/mdrange-bounds-swapped/good.cpp",
    ):
        builds = folder / "builds"
        ours = Contender(
            "kernlint", [*verify, f"--build-dir={builds}", str(CASES / case)], "passed"
        )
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
        count_cases(verify, "good", "Kokkos backend")
        count_cases([*verify, "--confirm"], "bad", "--confirm")
        count_cases([*verify, "--backend=cuda"], "good", "CUDA backend")


if __name__ == "__main__":
    main()
