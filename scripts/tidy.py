"""Run clang-tidy on the given sources.

It spends its time in the headers, so it reads each folder as one file, as the build does.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Unlike the release that we build with, it does not search the system's headers.
TIDY = "clang-tidy-22"


def sources_in(unit: Path) -> set[Path]:
    """The sources that the build has joined into this file, or else the file itself."""
    joined = re.findall(r'^#include "(.*\.cpp)"', unit.read_text(), re.MULTILINE)
    return {Path(name).resolve() for name in joined or [unit]}


def flags_of(command: str) -> list[str]:
    """The build's macros and include paths. Its precompiled headers are for another release."""
    wanted = re.compile(r"-D|-I|-isystem|-std=|-fno-rtti")
    words = shlex.split(command)
    return [
        word
        for before, word in zip(words, words[1:], strict=False)
        if wanted.match(word) or before == "-isystem"
    ]


def complaints(unit: Path, flags: list[str]) -> str:
    command = [TIDY, "--quiet", "--checks=-bugprone-suspicious-include", str(unit), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True)
    return (result.stdout or f"{unit}: {TIDY} failed: {result.stderr}") if result.returncode else ""


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.argv[1:] if name.endswith(".cpp")}
    entries = json.loads(Path("build/compile_commands.json").read_text())
    units = {
        Path(entry["file"]): flags_of(entry["command"])
        for entry in entries
        if sources_in(Path(entry["file"])) & wanted
    }
    unbuilt = wanted.difference(*map(sources_in, units))
    report = "".join(f"{source}: no target builds it\n" for source in sorted(unbuilt))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report += "".join(pool.map(complaints, units, units.values()))
    print(report, end="")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
