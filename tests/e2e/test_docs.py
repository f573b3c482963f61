"""The manual says what the program does."""

import re

import pytest
from conftest import ROOT, Kernlint
from generate_docs import FOLDER, pages

RULE_PAGES = sorted(FOLDER.glob("*-*.md"))


def test_rule_pages_are_current():
    written = {path.name: path.read_text() for path in FOLDER.glob("*.md")}
    assert written == pages(), "run scripts/generate_docs.py"


@pytest.mark.parametrize("page", RULE_PAGES, ids=lambda page: page.stem)
def test_the_examples_of_a_rule(kernlint, page):
    bad, good = re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)
    kernlint.write({"bad.py": bad, "good.py": good})
    report = kernlint.report()
    assert {(f["path"], f["rule"]) for f in report["findings"]} == {("bad.py", page.stem)}
    assert report["skipped"] == []


def test_each_example_has_a_fault():
    flagged = {path for path, _ in Kernlint(ROOT).places("examples")}
    assert flagged == {f"examples/{path.name}" for path in (ROOT / "examples").glob("*.py")}


def test_the_readme_shows_real_output():
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert Kernlint(ROOT)("check", "examples/pallas_scale.py").stdout == shown
