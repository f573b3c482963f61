"""Delete each block barrier of some CUDA files in turn, and count the races that are reported.

Not every barrier is needed, so read the ones that are listed as missed.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path

BARRIER = re.compile(r"^\s*(__syncthreads\(\)|cg::sync\((cta|block)\)|(cta|block)\.sync\(\));")


def races(kernlint: Path, path: Path, text: str) -> set[int]:
    """The lines of the races in `text`, which stands in for the file."""
    command = [str(kernlint), "check", "--output-format", "json", "--stdin-filename", str(path)]
    result = subprocess.run([*command, "-"], input=text, capture_output=True, text=True)
    if result.returncode not in (0, 1):
        raise SystemExit(result.stderr)
    findings = json.loads(result.stdout)["findings"]
    return {finding["line"] for finding in findings if finding["rule"].endswith("-race")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kernlint", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    options = parser.parse_args()
    tries = reported = 0
    for path in options.files:
        lines = path.read_text(errors="replace").splitlines(keepends=True)
        before = races(options.kernlint, path, "".join(lines))
        for number, line in enumerate(lines):
            if not BARRIER.match(line):
                continue
            mutant = "".join([*lines[:number], BARRIER.sub(";", line), *lines[number + 1 :]])
            tries += 1
            if races(options.kernlint, path, mutant) - before:
                reported += 1
            else:
                print(f"missed: {path}:{number + 1}")
    print(f"Reported {reported} of {tries} deleted barriers.")


if __name__ == "__main__":
    main()
