"""Reads tests/programs, where a file holds a header and then the small programs of one rule."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
TITLE = re.compile(r"^# --- (.*)\n", re.MULTILINE)
TAG = re.compile(r" \[(not run|[\w-]+==[\d.]+)\]")
MARKER = re.compile(r"  # (error|warning|note): ([a-z-]+)$", re.MULTILINE)


class Finding(NamedTuple):
    line: int
    severity: str
    rule: str


@dataclass(frozen=True)
class Program:
    framework: str
    name: str
    files: dict[str, str]
    markers: tuple[Finding, ...] = ()
    pin: str | None = None
    can_run: bool = True


def markers_of(source: str) -> Iterator[Finding]:
    for number, line in enumerate(source.splitlines(), 1):
        if match := MARKER.search(line):
            yield Finding(number, match[1], match[2])


def programs_in(path: Path) -> Iterator[Program]:
    header, *sections = TITLE.split(path.read_text())
    for title, section in zip(sections[::2], sections[1::2], strict=True):
        tags = TAG.findall(title)
        pin = next((tag for tag in tags if "==" in tag), None)
        source = header + section
        files = {"main.py": source} | ({"requirements.txt": f"{pin}\n"} if pin else {})
        yield Program(
            framework=path.parent.name,
            name=f"{path.parent.name}/{path.stem}: {TAG.sub('', title)}",
            files=files,
            markers=tuple(markers_of(source)),
            pin=pin,
            can_run="not run" not in tags,
        )


def clause_programs() -> list[Program]:
    paths = sorted((ROOT / "tests/programs").glob("*/*.py"))
    return [program for path in paths for program in programs_in(path)]
