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
from dataclasses import dataclass, replace
from pathlib import Path

import tree_sitter_python
from tree_sitter import Language, Parser

EXAMPLE = Path(__file__).resolve().parents[1] / "examples/pallas_scale.py"
ROUNDS = 9
# With few kernels, with many, with one test that names Numba, and two with no framework.
PACKAGES = "jax", "pynndescent", "sympy", "networkx", "django"


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Contender:
    name: str
    command: list[str]
    # What its output must hold, to show that it did the work.
    proof: str
    # What it must not hold.
    disproof: str = ""
    # A folder that is removed before each run.
    forgets: Path | None = None


def run_once(contender: Contender, folder: Path) -> Cost:
    if contender.forgets:
        shutil.rmtree(contender.forgets, ignore_errors=True)
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(contender.command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read().decode(errors="replace")
    if contender.proof not in text:
        raise SystemExit(f"{contender.name} did not print {contender.proof!r}:\n{text[-2000:]}")
    if contender.disproof and contender.disproof in text:
        raise SystemExit(f"{contender.name} printed {contender.disproof!r}:\n{text[-2000:]}")
    # The peak includes this script's own pages, which the child holds until it starts its program.
    return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)


def race(title: str, ours: Contender, peer: Contender, folder: Path) -> None:
    rounds = [(run_once(ours, folder), run_once(peer, folder)) for _ in range(ROUNDS)]
    print(f"{title}: kernlint against {peer.name}")
    for field, label in (("cpu", "CPU s"), ("wall", "wall s"), ("megabytes", "peak MB")):
        mine, theirs = (
            statistics.median(getattr(r[side], field) for r in rounds) for side in (0, 1)
        )
        print(f"  {label:8} {mine:9.4f} {theirs:9.4f}  ratio {mine / theirs:.4f}")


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
