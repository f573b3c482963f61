"""The repository's programs for the frameworks that can be run."""

import re
from collections.abc import Iterator, Sequence

from clauses import ROOT, Program, clause_programs

# Each framework, and the package that it comes in.
PACKAGES = {"numba": "numba", "pallas": "jax", "triton": "triton"}
CODE = re.compile(r"(?:^`(\S+)`:\n\n)?^```\w+\n(.*?)^```", re.DOTALL | re.MULTILINE)


def cases(framework: str) -> Iterator[Program]:
    for path in sorted((ROOT / "tests/cases" / framework).glob("*/*")):
        if path.stem not in ("bad", "good"):
            continue
        if path.is_dir():
            files = {str(file.relative_to(path)): file.read_text() for file in path.rglob("*.py")}
        else:
            files = {"main.py": path.read_text()}
        yield Program(framework, str(path.relative_to(ROOT)), files)


def manual_examples(framework: str) -> Iterator[Program]:
    for page in sorted((ROOT / "docs/rules").glob(f"{framework}-*.md")):
        blocks = CODE.findall(page.read_text())
        half = len(blocks) // 2
        for side, example in (("bad", blocks[:half]), ("good", blocks[half:])):
            files = {name or "main.py": code for name, code in example}
            yield Program(framework, f"{page.relative_to(ROOT)}: {side}", files)


def fixes(framework: str) -> Iterator[Program]:
    """Each program before and after `--fix`."""
    for path in sorted((ROOT / "tests/fixes").glob(f"*/{framework}-*.py")):
        yield Program(framework, str(path.relative_to(ROOT)), {"main.py": path.read_text()})


def marked_programs(frameworks: Sequence[str]) -> list[Program]:
    return [program for program in clause_programs() if program.framework in frameworks]


def all_programs(frameworks: Sequence[str]) -> list[Program]:
    programs = marked_programs(frameworks)
    for framework in frameworks:
        programs += [*cases(framework), *manual_examples(framework), *fixes(framework)]
    return programs
