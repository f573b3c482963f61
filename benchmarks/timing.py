"""Timing two commands in turns."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 9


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
    # What is done before each run, and not timed.
    prepare: Callable[[], object] = lambda: None


def forget_results(cache: str | Path) -> None:
    """The precompiled headers stay."""
    for folder in Path(cache).glob("*/results"):
        shutil.rmtree(folder)


def run_once(contender: Contender, folder: Path) -> Cost:
    contender.prepare()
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


def race(title: str, ours: Contender, peer: Contender, folder: Path, count: int = ROUNDS) -> None:
    rounds = [(run_once(ours, folder), run_once(peer, folder)) for _ in range(count)]
    print(f"{title}: kernlint against {peer.name}")
    for field, label in (("cpu", "CPU s"), ("wall", "wall s"), ("megabytes", "peak MB")):
        mine, theirs = (
            statistics.median(getattr(r[side], field) for r in rounds) for side in (0, 1)
        )
        print(f"  {label:8} {mine:9.4f} {theirs:9.4f}  ratio {mine / theirs:.4f}")
