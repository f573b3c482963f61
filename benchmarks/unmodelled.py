"""Rank the library calls that kernlint has no model for, by how many kernels make them."""

import argparse
import re
import subprocess
from collections import Counter
from pathlib import Path

KERNLINT = Path(__file__).resolve().parents[1] / "build/bin/kernlint"
CALL = re.compile(r"\bunmodelled ((?:numpy|jax|math|array)\.[\w.]+)\(")


def calls_by_kernel(kernlint: Path, folder: Path) -> list[set[str]]:
    """The calls of each kernel that has a use. Its IR is indented under its heading."""
    command = [str(kernlint), "kernels", "-v", "--color", "never", str(folder)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    # A package with one unreadable file gives status 2, and still a report on the others.
    if result.returncode not in (0, 1, 2) or not result.stdout:
        raise SystemExit(result.stderr)
    sections = re.split(r"\n(?=\S)", result.stdout)
    uses = re.compile(r"^  (launched at|for any caller)", re.MULTILINE)
    return [set(CALL.findall(section)) for section in sections if uses.search(section)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--kernlint", type=Path, default=KERNLINT)
    parser.add_argument("--top", type=int, default=50, help="the number of calls to list")
    options = parser.parse_args()
    kernels = [
        calls for folder in options.folders for calls in calls_by_kernel(options.kernlint, folder)
    ]
    counts = Counter(name for calls in kernels for name in sorted(calls))
    for name, count in counts.most_common(options.top):
        print(f"{count:6}  {name}")
    print(f"{sum(map(bool, kernels))} of {len(kernels)} kernels make a call that has no model.")


if __name__ == "__main__":
    main()
