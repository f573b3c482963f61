"""The manual says what the program does."""

import re

import pytest
from conftest import ROOT, Kernlint
from generate_docs import FOLDER, pages

RULE_PAGES = sorted(FOLDER.glob("*-*.md"))
GUIDES = sorted((ROOT / "docs/guides").glob("*.md"))
CODE = re.compile(r"(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
MAIN = {"python": "main.py", "cpp": "main.cpp", "cuda": "main.cu"}


def test_rule_pages_are_current():
    written = {path.name: path.read_text() for path in FOLDER.glob("*.md")}
    assert written == pages(), "run scripts/generate_docs.py"


@pytest.mark.parametrize("page", RULE_PAGES, ids=lambda page: page.stem)
def test_the_examples_of_a_rule(kernlint, page):
    blocks = CODE.findall(page.read_text())
    for number, (name, language, code) in enumerate(blocks):
        side = "bad" if number < len(blocks) / 2 else "good"
        kernlint.write({f"{side}/{name or MAIN[language]}": code})
    report = kernlint.report("bad", "--extend-select", page.stem)
    assert {finding["rule"] for finding in report["findings"]} == {page.stem}
    report = kernlint.report("good", "--extend-select", page.stem)
    assert report["findings"] == report["skipped"] == []


def test_each_example_has_a_fault():
    flagged = {path for path, _ in Kernlint(ROOT).places("examples")}
    assert flagged == {f"examples/{path.name}" for path in (ROOT / "examples").glob("*.*")}


def test_the_readme_shows_real_output():
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert Kernlint(ROOT)("check", "examples/pallas_scale.py").stdout == shown


@pytest.mark.parametrize("page", GUIDES, ids=lambda page: page.stem)
def test_a_guide_shows_real_output(kernlint, page):
    blocks = [(language, code) for _, language, code in CODE.findall(page.read_text())]
    output = [language for language, _ in blocks].index("text")
    program, shown = blocks[output - 1][1], blocks[output][1]
    name = re.match(r"(?:#|//) (\S+)\n", program)[1]
    kernlint.write({name: program})
    assert kernlint("check", name).stdout == shown
