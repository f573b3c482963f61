"""Our syntax tree against CPython's, on a small part of what `compare_ast.py` can be given."""

import ast
import subprocess
import sysconfig
from pathlib import Path

import pytest
from compare_ast import compare

ROOT = Path(__file__).resolve().parents[2]
DUMPER = ROOT / "build/bin/dump-ast"


def test_corners_of_the_grammar(tmp_path):
    sample = ROOT / "tests/syntax/corners.py"
    paths = [sample, tmp_path / "cr.py", tmp_path / "crlf.py"]
    paths[1].write_bytes(sample.read_bytes().replace(b"\n", b"\r"))
    paths[2].write_bytes(sample.read_bytes().replace(b"\n", b"\r\n"))
    assert compare(DUMPER, paths) == ({}, 3)


def test_part_of_the_standard_library():
    paths = sorted(Path(sysconfig.get_path("stdlib")).glob("[a-f]*.py"))
    assert len(paths) > 20
    assert compare(DUMPER, paths) == ({}, len(paths))


@pytest.mark.parametrize(
    "text",
    [
        "f() = 1",
        "a, b += 1",
        "print 'a'",
        "x = (*a)",
        "x = {a: 1, b}",
        "x = a if b",
        "x = 0x",
        "x = 1abc",
        "x = f'{a b}'",
        "x = f'}'",
        "class = 1",
        "for x in y z: pass",
        "else: pass",
        "try: pass",
        "@decorator",
        "def f[T(): pass",
        "match x:\n    y = 1",
    ],
)
def test_a_syntax_error_is_refused_at_its_line(tmp_path, text):
    with pytest.raises(SyntaxError):
        ast.parse(text)
    path = tmp_path / "broken.py"
    path.write_text(f"import a\n{text}\n")
    said = subprocess.run([DUMPER], input=str(path), capture_output=True, text=True, check=True)
    assert said.stdout == f"refused: no parse at line {2 + text.count(chr(10))}\n"
