"""Run `kernlint verify` on the applications in tests/rules, and time its builds."""

import argparse
import json
import os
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


MINIMAL_CUDA = """#include <cuda_runtime.h>
__global__ void fill(float* x) { x[threadIdx.x] = threadIdx.x; }
int main() { fill<<<1, 8>>>(nullptr); }
"""
# It has only the standard headers that a harness for the host needs.
MINIMAL_HOST = """#include <cmath>
#include <string>
#include <vector>
int main(int count, char** words) {
  std::vector<float> x(std::stoi(words[count - 1]));
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = std::sqrt(i);
  return x.back() > 1;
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


def time_build(verify: list[str], case: str, peers: list[Contender], folder: Path) -> None:
    builds = folder / "builds"
    sources = program_named(case).write_under(folder)
    ours = Contender("kernlint", [*verify, f"--build-dir={builds}", str(sources)], "passed")
    cold = run_once(ours, folder)
    shared = ("headers-", "runtime-", "kokkos-")
    (own,) = (path for path in builds.iterdir() if not path.name.startswith(shared))
    for peer in peers:
        race(case, replace(ours, prepare=lambda: shutil.rmtree(own)), peer, folder, count=5)
    print(f"  {cold.cpu:.2f} CPU s in an empty folder, {run_once(ours, folder).cpu:.2f} unchanged")
    shutil.rmtree(builds)


def time_builds(verify: list[str], nvcc: str, folder: Path) -> None:
    for name, text in (
        ("kokkos.cpp", MINIMAL),
        ("host.cpp", MINIMAL_HOST),
        ("gpu.cu", MINIMAL_CUDA),
    ):
        (folder / name).write_text(text)
    compiler = ["c++", "-std=c++17", "-O1", "-v"]
    with_kokkos = [*compiler, "-I/usr/include/trilinos", "kokkos.cpp", "-ltrilinos_kokkoscore"]
    for case in (
        "numba/prange_race/race_time_recurrence: repaired",
        "pykokkos/race/valid_team_nested_reduce: valid",
        "mobula/out_of_bounds/count_of_wrong_array: repaired",
        "kokkos/view_index/mdrange_bounds_swapped: repaired",
    ):
        time_build(verify, case, [Contender("c++", with_kokkos, "collect2")], folder)
    peers = [
        Contender("c++", [*compiler, "host.cpp"], "collect2"),
        Contender("nvcc", [nvcc, "-v", "gpu.cu"], "nvlink"),
    ]
    for case in (
        "cuda/shared_race/tile_overwritten_next_iteration: repaired",
        "numba/cuda_divergent_barrier/cuda_barrier_in_branch: repaired",
    ):
        time_build([*verify, "--backend=cuda"], case, peers, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("nvcc", help="it must not be on PATH, so that the host can be tried alone")
    options = parser.parse_args()
    verify = [str(options.kernlint.resolve()), "verify"]
    with tempfile.TemporaryDirectory() as scratch:
        time_builds(verify, options.nvcc, Path(scratch))
        verify.append(f"--build-dir={scratch}")
        for backend in ("--backend=kokkos", "--backend=cuda"):
            count_cases([*verify, backend], correct_applications(), backend)
            count_cases([*verify, backend, "--confirm"], faulty_applications(), "--confirm")
        os.environ["CUDACXX"] = options.nvcc
        count_cases([*verify, "--backend=cuda"], correct_applications(), "with nvcc")


if __name__ == "__main__":
    main()
