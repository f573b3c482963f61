"""The repository's programs for the frameworks that can be run."""

import re
from collections.abc import Iterator, Sequence

import rule_tests
from rule_tests import ROOT, Program

# Each framework, and the package that it comes in.
PACKAGES = {"numba": "numba", "pallas": "jax", "triton": "triton"}
CODE = re.compile(r"(?:^`(\S+)`:\n\n)?^```\w+\n(.*?)^```", re.DOTALL | re.MULTILINE)


def manual_examples(framework: str) -> Iterator[Program]:
    for page in sorted((ROOT / "docs/rules").glob(f"{framework}-*.md")):
        blocks = CODE.findall(page.read_text())
        half = len(blocks) // 2
        for side, example in (("bad", blocks[:half]), ("good", blocks[half:])):
            files = {name or "main.py": code for name, code in example}
            yield Program(framework, str(page.relative_to(ROOT)), side, files=files)


def fixes(framework: str) -> Iterator[Program]:
    """Each program before and after `--fix`."""
    for path in sorted((ROOT / "tests/fixes").glob(f"*/{framework}-*.py")):
        yield Program(framework, str(path.relative_to(ROOT)), files={"main.py": path.read_text()})


def marked_programs(frameworks: Sequence[str]) -> list[Program]:
    """The sections of the rule tests. A test without sections is not written to be run."""
    return [one for one in rule_tests.all_programs() if one.title and one.framework in frameworks]


def all_programs(frameworks: Sequence[str]) -> list[Program]:
    programs = marked_programs(frameworks)
    for framework in frameworks:
        programs += [*manual_examples(framework), *fixes(framework)]
    return programs
