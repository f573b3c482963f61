"""Compile the valid C++ programs with the real headers, and read them with kernlint's models.

`scripts/check-models` installs the headers and runs this.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rule_tests import ROOT, Program, all_programs

TIMEOUT_SECONDS = 600
DEFAULT_ARCHITECTURE = "sm_90"
ACCEPTED = "accepted"
REJECTED = "rejected"


@dataclass(frozen=True)
class Result:
    reader: str
    # ACCEPTED, REJECTED, or the reason why the program was left out.
    verdict: str
    details: str = ""


@dataclass(frozen=True)
class Kokkos:
    headers: Path
    version: int

    @staticmethod
    def installed_in(prefix: str) -> "Kokkos":
        for config in Path(prefix).resolve().glob("include/**/KokkosCore_config.h"):
            if version := re.search(r"#define KOKKOS_VERSION (\d+)", config.read_text()):
                return Kokkos(config.parent, int(version[1]))
        raise argparse.ArgumentTypeError(f"no Kokkos is installed in {prefix}")

    @property
    def major(self) -> int:
        return self.version // 10000

    @property
    def name(self) -> str:
        return f"Kokkos {self.major}.{self.version // 100 % 100}.{self.version % 100}"


def includes(program: Program, *folders: str) -> bool:
    pattern = re.compile(rf'#\s*include\s*[<"](?:{"|".join(folders)})/')
    return any(pattern.search(text) for text in program.files.values())


def compile_with(reader: str, command: list[str], program: Program, folder: Path) -> Result:
    """Runs the command on each source file, with the program's own folders on the include path."""
    own = sorted({f"-I{Path(name).parent}" for name in program.files})
    for source in (name for name in program.files if name.endswith((".cpp", ".cu"))):
        run = subprocess.run(
            [*command, *own, source],
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        if run.returncode != 0:
            errors = [line for line in run.stderr.splitlines() if "error" in line]
            return Result(reader, REJECTED, "\n".join(errors[:5]) or run.stderr)
    return Result(reader, ACCEPTED)


def compile_kokkos(program: Program, folder: Path, kokkos: Kokkos) -> Result:
    releases = [tag for tag in program.tags if tag.startswith("Kokkos ")]
    if "GPU backend" in program.tags:
        return Result(kokkos.name, "left out, needs a GPU backend")
    if releases and f"Kokkos {kokkos.major}" not in releases:
        return Result(kokkos.name, "left out, needs another release")
    command = ["g++", "-std=c++20", "-fsyntax-only", "-fopenmp", "-w", f"-I{kokkos.headers}"]
    return compile_with(kokkos.name, command, program, folder)


def torch_flags(prefix: Path) -> list[str]:
    headers = prefix / "include"
    folders = [headers, headers / "torch/csrc/api/include", *headers.glob("python3*")]
    # A CPU build lacks the one header that CMake generates for `c10/cuda`.
    return ["-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE", *(f"-I{folder}" for folder in folders)]


def compile_cuda(program: Program, folder: Path, options: argparse.Namespace) -> Result:
    if includes(program, "hip") or any(name.endswith(".hip") for name in program.files):
        return Result("nvcc", "left out, HIP")
    tagged = (tag for tag in program.tags if tag.startswith("sm_"))
    command = [
        str(options.nvcc),
        *"-std=c++20 -w --extended-lambda --expt-relaxed-constexpr -rdc=true".split(),
        # nvcc has no option to check the syntax alone.
        *"-c -o program.o".split(),
        f"-arch={next(tagged, DEFAULT_ARCHITECTURE)}",
        f"-I{options.cuda_libraries}",
    ]
    if includes(program, "torch", "ATen", "c10"):
        command += torch_flags(options.torch)
    return compile_with("nvcc", command, program, folder)


def read_with_models(folder: Path) -> Result:
    run = subprocess.run(
        [ROOT / "build/bin/kernlint", "check", "--jobs", "1", "--output-format", "json"],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
    )
    if run.returncode not in (0, 1):
        return Result("kernlint", REJECTED, run.stderr)
    skipped = [json.dumps(part) for part in json.loads(run.stdout)["skipped"]]
    return Result("kernlint", REJECTED if skipped else ACCEPTED, "\n".join(skipped))


def check(program: Program, options: argparse.Namespace) -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as name:
        folder = program.write(Path(name))
        if "partly checked" in program.tags:
            yield Result("kernlint", "left out, tagged as partly checked")
        else:
            yield read_with_models(folder)
        if program.framework == "cuda":
            yield compile_cuda(program, folder, options)
        else:
            yield from (compile_kokkos(program, folder, kokkos) for kokkos in options.kokkos)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", nargs="?", default="", help="only the names that start so")
    parser.add_argument("--kokkos", type=Kokkos.installed_in, action="append", default=[])
    parser.add_argument("--nvcc", type=Path)
    parser.add_argument("--cuda-libraries", type=Path, help="the headers of cuBLAS and its kin")
    parser.add_argument("--torch", type=Path, help="a conda environment with PyTorch")
    return parser.parse_args()


def main() -> int:
    options = parse_arguments()
    programs = [
        program
        for program in all_programs()
        if program.test.startswith(("kokkos/valid/", "cuda/valid/"))
        and program.name.startswith(options.start)
    ]
    if not programs:
        print(f"No valid program has a name that starts with `{options.start}`.", file=sys.stderr)
        return 2
    counts: Counter[tuple[str, str]] = Counter()
    for program in programs:
        for result in check(program, options):
            counts[result.reader, result.verdict] += 1
            if result.verdict != ACCEPTED:
                print(f"{program.name}: {result.reader}: {result.verdict}", flush=True)
            for line in result.details.splitlines():
                print(f"    {line}", flush=True)
    print(f"\n{len(programs)} programs")
    for (reader, verdict), count in sorted(counts.items()):
        print(f"{reader:16}{count:5} {verdict}")
    return int(any(verdict == REJECTED for _, verdict in counts))


if __name__ == "__main__":
    sys.exit(main())
