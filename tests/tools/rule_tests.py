"""Loads the programs in tests/rules. The README there describes their format."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "tests/rules"
TITLE = re.compile(r"(?:#|//) --- (.*)")
TAG = re.compile(
    r" \[(not run|no kernel|partly checked|[\w-]+==[\d.]+|Kokkos \d+|GPU backend|sm_\d+[af]?)\]"
)
MARKER_START = r" *(?:#|//) (?:error|warning|note|assumed): "
MARKER = re.compile(rf" *(?:#|//) (error|warning|note|assumed): (.*?)(?=$|{MARKER_START})")


class Finding(NamedTuple):
    path: str
    line: int
    severity: str
    rule: str
    message_part: str = ""


class Assumption(NamedTuple):
    path: str
    line: int
    name: str


@dataclass
class Program:
    framework: str
    # The path of its file or folder within tests/rules, with no suffix.
    test: str
    # The title of its section. It is empty if the test has no sections.
    title: str = ""
    tags: list[str] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.test}: {self.title}" if self.title else self.test

    @property
    def pin(self) -> str | None:
        return next((tag for tag in self.tags if "==" in tag), None)

    def mentions(self, word: str) -> bool:
        """Whether the word occurs outside the lines that are Python comments."""
        lines = (line for text in self.files.values() for line in text.splitlines())
        return any(word in line for line in lines if not line.startswith("#"))

    def write(self, folder: Path) -> Path:
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        return folder

    def write_under(self, parent: Path) -> Path:
        """Writes it to a folder of its own, `parent/TEST/TITLE`, and returns that."""
        return self.write(parent / self.test / re.sub(r"\W+", "_", self.title))

    def add_file(self, name: str, lines: list[str]) -> None:
        """Moves the markers out of the text, so that kernlint never sees them."""
        for number, line in enumerate(lines, 1):
            for kind, text in MARKER.findall(line):
                subject, _, message_part = text.partition(": ")
                if kind == "assumed":
                    self.assumptions.append(Assumption(name, number, subject))
                else:
                    self.findings.append(Finding(name, number, kind, subject, message_part))
        self.files[name] = "".join(f"{MARKER.sub('', line)}\n" for line in lines)


def split_sections(text: str) -> dict[str, list[str]]:
    """Maps each heading to the file's header followed by that section.

    Blank lines stand for the sections in between, so a finding has the line number that it has in
    the test. A file with no sections has one entry, whose heading is empty.
    """
    header: list[str] = []
    sections = {}
    current = header
    for number, line in enumerate(text.splitlines(), 1):
        if not (heading := TITLE.fullmatch(line)):
            current.append(line)
        elif heading[1] in sections:
            raise ValueError(f"two sections have the title `{heading[1]}`")
        else:
            current = sections[heading[1]] = header + [""] * (number - len(header))
    return sections or {"": header}


def programs_of(test: Path) -> Iterator[Program]:
    if test.is_file():
        paths = {f"main{test.suffix}": test}
    else:
        found = (path for path in sorted(test.rglob("*")) if is_test_data(path) and path.is_file())
        paths = {str(path.relative_to(test)): path for path in found}
    files = {name: split_sections(path.read_text()) for name, path in paths.items()}
    headings = dict.fromkeys(heading for file in files.values() for heading in file if heading)
    place = test.relative_to(FOLDER).with_suffix("")
    for heading in headings or [""]:
        program = Program(place.parts[0], str(place), TAG.sub("", heading), TAG.findall(heading))
        for name, sections in files.items():
            if (lines := sections.get(heading, sections.get(""))) is not None:
                program.add_file(name, lines)
        if program.pin:
            program.files["requirements.txt"] = f"{program.pin}\n"
        yield program


def is_test_data(path: Path) -> bool:
    return "__pycache__" not in path.parts and path.name != "README.md"


def tests_in(folder: Path) -> Iterator[Path]:
    for path in filter(is_test_data, sorted(folder.iterdir())):
        if path.is_file() or any(path.glob("main.*")) or (path / "src").is_dir():
            yield path
        else:
            yield from tests_in(path)


@functools.cache
def all_programs() -> list[Program]:
    return [program for test in tests_in(FOLDER) for program in programs_of(test)]


def program_named(name: str) -> Program:
    (program,) = (program for program in all_programs() if program.name == name)
    return program


def faulty_applications() -> list[Program]:
    """The programs that are written as an application would be, and have one fault."""
    return [program for program in all_programs() if program.title == "faulty"]


def correct_applications() -> list[Program]:
    return [program for program in all_programs() if program.title in ("repaired", "valid")]
