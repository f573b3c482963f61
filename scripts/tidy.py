"""Run clang-tidy on the given sources.

It spends its time in the headers, so it reads many sources of a folder as one file. That is several
times faster than one run for each.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

BUILD = Path("build")
# Unlike the release that we build with, it does not search the system's headers.
TIDY = "clang-tidy-22"
PRIVATE_PART = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.MULTILINE | re.DOTALL)
DECLARED = re.compile(r"^(?=\w)[^(={;\n]*?(\w+)(?: final)?(?:\(|\{| [={:]|;)", re.MULTILINE)


@dataclass
class Batch:
    sources: list[Path] = field(default_factory=list)
    private_names: set[str] = field(default_factory=set)


def is_rule(source: Path) -> bool:
    return source.parent.parent.name == "rules" and source.parent.name != "common"


def batches_of(sources: list[Path]) -> list[list[Path]]:
    """Two sources that give a name a meaning of their own stay apart."""
    folders: dict[Path, list[Batch]] = {}
    for source in sources:
        if is_rule(source):
            continue
        names = set(DECLARED.findall("".join(PRIVATE_PART.findall(source.read_text()))))
        names.update(re.findall(r"^int (main)\(", source.read_text(), re.MULTILINE))
        batches = folders.setdefault(source.parent, [])
        batch = next((batch for batch in batches if not batch.private_names & names), None)
        if batch is None:
            batches.append(batch := Batch())
        batch.sources.append(source)
        batch.private_names |= names
    lists = [batch.sources for batches in folders.values() for batch in batches]
    return sorted(filter(None, [*lists, list(filter(is_rule, sources))]), key=len, reverse=True)


def joined(sources: list[Path]) -> str:
    includes = [f'#include "{source}" // NOLINT\n' for source in sources]
    if not is_rule(sources[0]):
        return "".join(includes)
    # Rules define nothing that a header declares, so a macro can give each its own namespace.
    texts = "".join(source.read_text() for source in sources)
    headers = sorted(set(re.findall(r'^#include ".*\n', texts, re.MULTILINE)))
    return "".join(headers) + "".join(
        f"#define rules rules::rule_{number}\n{include}#undef rules\n"
        for number, include in enumerate(includes)
    )


def flags_by_source() -> dict[Path, list[str]]:
    """The build's macros and include paths. Its precompiled headers are for another release."""
    wanted = re.compile(r"-D|-I|-isystem|-std=|-fno-rtti")
    flags = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = [
            word
            for before, word in zip(words, words[1:], strict=False)
            if wanted.match(word) or before == "-isystem"
        ]
    return flags


def complaints(sources: list[Path], flags: dict[Path, list[str]]) -> str:
    unit = BUILD / "tidy" / "-".join(sources[0].parts)
    unit.parent.mkdir(exist_ok=True)
    unit.write_text(joined(sources))
    command = [TIDY, "--quiet", str(unit), "--", *flags[sources[0].resolve()]]
    result = subprocess.run(command, capture_output=True, text=True)
    if "[clang-diagnostic-error]" in result.stdout and len(sources) > 1:
        print(f"The sources in {unit} clash, so they are read in halves.", file=sys.stderr)
        return complaints(sources[::2], flags) + complaints(sources[1::2], flags)
    return (result.stdout or f"{unit}: {TIDY} failed: {result.stderr}") if result.returncode else ""


def main() -> int:
    flags = flags_by_source()
    batches = batches_of([Path(name) for name in sys.argv[1:] if name.endswith(".cpp")])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report = "".join(pool.map(lambda sources: complaints(sources, flags), batches))
    print(report, end="")
    return 1 if report else 0


if __name__ == "__main__":
    sys.exit(main())
