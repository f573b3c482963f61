"""Time kernlint beside its peers, in turns within one run, and print the ratios of the medians."""

import argparse
import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import tree_sitter_python
from timing import ROUNDS, Contender, race, run_once
from tree_sitter import Language, Parser

EXAMPLE = Path(__file__).resolve().parents[1] / "examples/pallas_scale.py"
# With few kernels, with many, with one test that names Numba, and two with no framework.
PACKAGES = "jax", "pynndescent", "sympy", "networkx", "django"


def against_bare_parse(ours: Contender, lister: Path, folder: Path) -> None:
    """The peer is tree-sitter alone, on the bytes of just those files that kernlint parses."""
    listed = subprocess.run([lister, folder], capture_output=True, text=True, check=True).stdout
    texts = [Path(path).read_bytes() for path in listed.splitlines()]
    parser = Parser(Language(tree_sitter_python.language()))

    def parse() -> float:
        start = time.process_time()
        for text in texts:
            parser.parse(text)
        return time.process_time() - start

    rounds = [(run_once(ours, folder).cpu, parse()) for _ in range(ROUNDS)]
    mine, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"{folder.name}: kernlint against a bare parse of {len(texts)} files")
    print(f"  {'CPU s':8} {mine:9.4f} {theirs:9.4f}  ratio {mine / theirs:.4f}")


def copy_package(name: str, scratch: str) -> Path:
    """A copy, so that no configuration or ignore file around the original applies."""
    spec = importlib.util.find_spec(name)
    assert spec is not None
    source, folder = Path(str(spec.origin)).parent, Path(scratch, name)
    shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    program = parser.parse_args().kernlint.resolve()
    check = [str(program), "check", "--output-format", "concise"]
    cold = Contender("kernlint", [*check, "--no-cache"], "no findings")
    ruff = [str(Path(sys.executable).with_name("ruff")), *cold.command[1:]]
    with tempfile.TemporaryDirectory() as scratch:
        folders = {name: copy_package(name, scratch) for name in PACKAGES}
        for name, folder in folders.items():
            race(name, cold, Contender("Ruff", ruff, "Found"), folder)
        for name in ("jax", "pynndescent"):
            against_bare_parse(cold, program.with_name("parsed-files"), folders[name])
            one, two = (replace(cold, command=[*cold.command, f"--jobs={n}"]) for n in (1, 2))
            race(f"{name}, two threads", two, replace(one, name="one thread"), folders[name])
        os.environ["KERNLINT_CACHE_DIR"] = str(Path(scratch, "cache"))
        warm = replace(cold, command=check)
        run_once(warm, folders["jax"])
        race("jax, warm", warm, replace(cold, name="a cold run"), folders["jax"])
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy(EXAMPLE, scratch)
        jax = Contender("JAX", [sys.executable, EXAMPLE.name], "same number of dimensions")
        race("One small file", replace(cold, proof="pallas-block-rank"), jax, Path(scratch))


if __name__ == "__main__":
    main()
