"""Delete each barrier of some CUDA or Kokkos files in turn, and count the deletions that are found.

Not every barrier is needed, so read the ones that are listed as missed.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

BARRIER = re.compile(
    r"^\s*(__syncthreads\(\)|\w+::sync\((cta|block)\)|(cta|block)\.sync\(\)|\w+\.team_barrier\(\));"
)
# Gives the faults in a file whose text is replaced.
Judge = Callable[[Path, str], set[str]]


def report_of(command: list[str], text: str = "") -> Any:
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    if result.returncode not in (0, 1):
        raise SystemExit(result.stderr)
    return json.loads(result.stdout)


def races(kernlint: Path, path: Path, text: str) -> set[str]:
    command = [str(kernlint), "check", "--output-format=json", f"--stdin-filename={path}", "-"]
    findings = report_of(command, text)["findings"]
    return {str(finding["line"]) for finding in findings if finding["rule"].endswith("-race")}


def failures(kernlint: Path, scratch: Path, path: Path, text: str) -> set[str]:
    """`verify` leaves a kernel in which `check` finds an error to `--confirm`."""
    copy = shutil.copytree(path.parent, scratch / "sources")
    (copy / path.name).write_text(text)
    backend = "cuda" if path.suffix in (".cu", ".cuh") else "kokkos"
    command = [str(kernlint), "verify", str(copy), "--output-format=json"]
    command += [f"--backend={backend}", f"--build-dir={scratch / 'builds'}"]
    kernels = report_of(command)["kernels"] + report_of([*command, "--confirm"])["kernels"]
    shutil.rmtree(copy)
    return {kernel["reason"] for kernel in kernels if kernel["status"] == "failed"}


def count_deletions(files: list[Path], judge: Judge) -> None:
    tries = found = 0
    for path in files:
        lines = path.read_text(errors="replace").splitlines(keepends=True)
        before = judge(path, "".join(lines))
        for number, line in enumerate(lines):
            if not BARRIER.match(line):
                continue
            mutant = "".join([*lines[:number], BARRIER.sub(";", line), *lines[number + 1 :]])
            tries += 1
            if judge(path, mutant) - before:
                found += 1
            else:
                print(f"missed: {path}:{number + 1}", flush=True)
    print(f"Found {found} of {tries} deleted barriers.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--verify", action="store_true", help="run the kernels, in place of `check`"
    )
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        run = partial(failures, options.kernlint, Path(scratch))
        count_deletions(options.files, run if options.verify else partial(races, options.kernlint))


if __name__ == "__main__":
    main()
