"""Time the language server from an edit to its diagnostics, and watch its memory.

The edits are seeded. They plant a fault in a kernel and take it out, then type a statement into a
function, a few characters at a time, and remove it again.
"""

import argparse
import ast
import importlib.util
import itertools
import os
import random
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import tree_sitter
import tree_sitter_python
from lsp_client import Client, Message, position

ROOT = Path(__file__).resolve().parents[1]
EDITS = 200
# The whole check is awaited after every so many edits, and otherwise runs until the next edit.
SETTLE_EVERY = 5
PYTHON_FILES = [
    ("pynndescent", "rp_trees.py"),
    ("jax", "experimental/pallas/ops/tpu/splash_attention/splash_attention_kernel.py"),
]


@dataclass(frozen=True)
class Spot:
    """A line before which a statement can stand."""

    line: int
    indentation: str
    # What would be a fault there, if anything.
    fault: str = ""


@dataclass(frozen=True)
class Edit:
    change: Message
    plants_fault: bool = False


def python_spots(text: str) -> list[Spot]:
    launched = set(re.findall(r"pallas_call\(\s*(?:(?:functools\.)?partial\(\s*)?(\w+)", text))
    spots = []
    for function in ast.walk(ast.parse(text)):
        if not isinstance(function, ast.FunctionDef):
            continue
        is_jitted = any("njit" in ast.unparse(one) for one in function.decorator_list)
        fault = "import os" if is_jitted else "return 0" if function.name in launched else ""
        spots += [
            Spot(statement.lineno - 1, " " * statement.col_offset, fault)
            for statement in function.body[1:]
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef)
        ]
    return spots


def edits_at(spots: list[Spot], statement: str) -> Iterator[Edit]:
    chance = random.Random(1)

    def put(spot: Spot, old_lines: int, text: str, plants_fault: bool = False) -> Edit:
        place = {"start": position(spot.line, 0), "end": position(spot.line + old_lines, 0)}
        line = f"{spot.indentation}{text}\n" if text else ""
        return Edit({"range": place, "text": line}, plants_fault)

    while True:
        spot = chance.choice([one for one in spots if one.fault])
        yield put(spot, 0, spot.fault, plants_fault=True)
        yield put(spot, 1, "")
        spot = chance.choice(spots)
        cuts = sorted(chance.sample(range(1, len(statement)), 2))
        for number, cut in enumerate([*cuts, len(statement)]):
            yield put(spot, min(number, 1), statement[:cut])
        yield put(spot, 1, "")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def findings(diagnostics: list[Message]) -> list[Message]:
    return [one for one in diagnostics if one["code"] != "not-checked"]


def time_edits(
    server: Client, name: str, edits: Iterator[Edit], peer: str, run_peer: Callable[[], object]
) -> None:
    server.open(name)
    clean = findings(server.pulled(name))
    ours, wholes, peers, planted, agreed = [], [], [], [], []
    for number, edit in enumerate(itertools.islice(edits, EDITS)):
        start = time.perf_counter()
        server.change(name, edit.change)
        first = findings(server.pushed(name))
        ours.append(time.perf_counter() - start)
        if edit.plants_fault:
            planted.append(len(first) > len(clean))
        if number % SETTLE_EVERY == 0:
            agreed.append(first == findings(server.pulled(name)))
            wholes.append(time.perf_counter() - start)
            peers.append(seconds(run_peer))
    unit = statistics.median(peers)
    print(f"  {peer}: {unit * 1000:.1f} ms")
    for label, times in (("first diagnostics", ours), ("whole check", wholes)):
        middle, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"  {label}: median {middle * 1000:.1f} ms, 95th percentile {high * 1000:.1f} ms,"
            f" ratio {high / unit:.3f}"
        )
    print(f"  the first diagnostics show {sum(planted)} of {len(planted)} planted faults")
    print(f"  and are those of the whole check in {sum(agreed)} of {len(agreed)} edits")


def megabytes(server: Client) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def watch_memory(server: Client, name: str, edits: Iterator[Edit], count: int) -> None:
    server.open(name)
    sizes = []
    for number, edit in enumerate(itertools.islice(edits, count), 1):
        server.change(name, edit.change)
        server.pushed(name)
        if number == 100 or number % 1000 == 0:
            server.pulled(name)
            sizes.append(megabytes(server))
            server.unclaimed.clear()
    print(
        f"  memory: {sizes[0]:.1f} MB after 100 edits, {sizes[-1]:.1f} MB after {count},"
        f" ratio {sizes[-1] / sizes[0]:.3f}; at most {max(sizes):.1f} MB between"
    )


def started(kernlint: Path, folder: Path) -> Client:
    server = Client(kernlint, folder)
    server.initialize()
    return server


def measure_python(kernlint: Path, folder: Path, package: str, file: str, memory: int) -> None:
    spec = importlib.util.find_spec(package)
    assert spec
    assert spec.origin
    shutil.copytree(Path(spec.origin).parent, folder / package)
    name = f"{package}/{file}"
    source = (folder / name).read_bytes()
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
    spots = python_spots(source.decode())
    statement = "spare = max(len([1, 2]), 3)"
    print(f"{name}, {len(source.splitlines())} lines")
    with started(kernlint, folder) as server:
        edits = edits_at(spots, statement)
        time_edits(server, name, edits, "tree-sitter", lambda: parser.parse(source))
    if memory:
        with started(kernlint, folder) as server:
            watch_memory(server, name, edits_at(spots, statement), memory)


def measure_kokkos(kernlint: Path, folder: Path) -> None:
    name = "kokkos_heat.cpp"
    lines = Path(shutil.copy(ROOT / "examples" / name, folder)).read_text().splitlines()
    fault = '{ Kokkos::View<double**> spare("spare", 4); }'
    spots = [
        Spot(n, "  ", fault)
        for n, line in enumerate(lines)
        if re.match(r" +(const|Kokkos::parallel)", line)
    ]
    compiler = [
        "clang++-19",
        "-fsyntax-only",
        "-std=c++17",
        "-w",
        "-isystem/usr/include/trilinos",
        name,
    ]
    print(f"examples/{name}, {len(lines)} lines")
    with started(kernlint, folder) as server:
        time_edits(
            server,
            name,
            edits_at(spots, "if (std::getchar() > 1) { std::putchar(10); }"),
            "clang++ -fsyntax-only",
            lambda: subprocess.run(compiler, cwd=folder, check=True),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("--memory-edits", type=int, default=10_000, help="0 leaves that part out")
    options = parser.parse_args()
    kernlint = options.kernlint.resolve()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["KERNLINT_CACHE_DIR"] = cache
        with tempfile.TemporaryDirectory() as scratch:
            measure_kokkos(kernlint, Path(scratch))
        for number, (package, file) in enumerate(reversed(PYTHON_FILES)):
            with tempfile.TemporaryDirectory() as scratch:
                measure_python(
                    kernlint, Path(scratch), package, file, options.memory_edits * number
                )


if __name__ == "__main__":
    main()
