"""Our syntax tree against CPython's, on a small part of what `compare_ast.py` can be given."""

import sysconfig
from pathlib import Path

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
