"""Time kernlint on the field's largest packages, beside Ruff on the whole of each."""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

from timing import Contender, race, run_once

CPP_SUFFIXES = ".cc", ".cpp", ".cu", ".cuh", ".h", ".hip", ".hpp", ".inl"


@dataclass(frozen=True)
class Package:
    version: str
    # A file of kernels, and a text that stands in a function of it.
    file: str = ""
    statement: str = ""
    has_cpp: bool = True


PACKAGES = {
    "fla_core": Package("0.6.2", has_cpp=False),
    "vllm": Package(
        "0.36.0", "vllm/v1/attention/ops/triton_decode_attention.py", "tl.program_id(0)"
    ),
    "sglang": Package(
        "1.0.1", "sglang/kernels/ops/attention/decode_attention.py", "tl.program_id(0)"
    ),
    "tilelang": Package("0.1.16"),
    "flashinfer_python": Package("0.7.8.post1"),
}


def unpack(name: str, wheels: Path, folder: Path) -> None:
    version = PACKAGES[name].version
    if not any(wheels.glob(f"{name}-{version}-*.whl")):
        download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", f"--dest={wheels}"]
        subprocess.run([sys.executable, "-m", "pip", *download, f"{name}=={version}"], check=True)
    with zipfile.ZipFile(next(wheels.glob(f"{name}-{version}-*.whl"))) as wheel:
        wheel.extractall(folder, [path for path in wheel.namelist() if ".so" not in path])


def one_file(name: str, cold: Contender, ruff: Contender, folder: Path) -> None:
    package = PACKAGES[name]
    alone = replace(cold, command=[*cold.command, package.file])
    race(f"{name}, one file", alone, ruff, folder, 3)
    path = folder / package.file
    text = path.read_text()
    numbers = itertools.count()

    def edit() -> None:
        changed = f"({package.statement} + 0 * {next(numbers)})"
        path.write_text(text.replace(package.statement, changed, 1))

    warm = replace(
        alone, command=[word for word in alone.command if word != "--no-cache"], prepare=edit
    )
    run_once(warm, folder)
    race(f"{name}, one file with a warm cache and one function edited", warm, ruff, folder, 3)
    path.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("wheels", type=Path, help="the folder that they are downloaded to")
    parser.add_argument("names", nargs="*", default=list(PACKAGES)[:3], help=", ".join(PACKAGES))
    parser.add_argument("--cpp", action="store_true", help="also their C++, which takes minutes")
    options = parser.parse_args()
    check = ["check", "--output-format=concise", "--no-cache"]
    cold = Contender("kernlint", [str(options.kernlint.resolve()), *check], "Checked")
    ruff = Contender("Ruff", [str(Path(sys.executable).with_name("ruff")), *check], "Found")
    python_only = [f"--exclude=*{suffix}" for suffix in CPP_SUFFIXES]
    for name in options.names:
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as cache:
            os.environ["KERNLINT_CACHE_DIR"] = cache
            folder = Path(scratch)
            unpack(name, options.wheels, folder)
            python = replace(cold, command=cold.command + python_only)
            race(f"{name}, its Python", python, ruff, folder, 3)
            if PACKAGES[name].file:
                one_file(name, cold, ruff, folder)
            if options.cpp and PACKAGES[name].has_cpp:
                race(f"{name}, whole", replace(cold, disproof="did not finish"), ruff, folder, 1)


if __name__ == "__main__":
    main()
