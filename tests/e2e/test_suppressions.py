import pytest
from programs import CLEAN, CUDA_ERROR, FIXABLE

MARK = "kernlint: ignore[numba-invalid-dtype]"
LINE = "    return np.zeros(n, dtype=int)\n"


def rules(kernlint, *arguments):
    return [finding["rule"] for finding in kernlint.report(*arguments)["findings"]]


@pytest.mark.parametrize(
    "source",
    [
        FIXABLE.replace("int)", f"int)  # {MARK} on purpose"),
        FIXABLE.replace("int)", f"int)  # noqa: E501  # {MARK}"),
        FIXABLE.replace(LINE, f"    # {MARK}\n\n    # More.\n{LINE}"),
        FIXABLE.replace(LINE, f"    # {MARK}\n    return (\n np.zeros(n, dtype=int))\n"),
        FIXABLE.replace("@njit", f"# {MARK}\n@njit"),
        FIXABLE + "# kernlint: ignore-file[numba]\n",
    ],
)
def test_a_comment_covers_its_finding(kernlint, source):
    kernlint.write({"a.py": source})
    assert rules(kernlint) == []


def test_a_comment_covers_one_statement_and_a_string_is_none(kernlint):
    kernlint.write({"a.py": FIXABLE.replace(LINE, f"    # {MARK}\n    n += 1\n{LINE}")})
    assert rules(kernlint) == ["kernlint-unused-suppression", "numba-invalid-dtype"]
    kernlint.write({"a.py": FIXABLE.replace("int)", f"int), '# {MARK}'")})
    assert rules(kernlint) == ["numba-invalid-dtype"]


@pytest.mark.parametrize("comment", ["// kernlint: ignore[{}]", "/* kernlint: ignore[{}] */"])
def test_in_cpp(kernlint, comment):
    comment = comment.format("cuda-launch-config")
    above = CUDA_ERROR.replace("void run", f"{comment}\nvoid run")
    kernlint.write({"a.cu": f"{CUDA_ERROR.rstrip()} {comment}\n", "b.cu": above})
    assert rules(kernlint) == []


def test_an_unknown_name_suppresses_nothing(kernlint):
    kernlint.write({"a.py": FIXABLE.replace("int)", f"int)  # {MARK.replace('dtype', 'dtpye')}")})
    assert rules(kernlint) == ["numba-invalid-dtype", "kernlint-unknown-suppression"]
    assert "did you mean `numba-invalid-dtype`?" in kernlint("check").stdout


def test_a_rule_that_is_off_leaves_its_comments_in_use(kernlint):
    kernlint.write({"a.py": FIXABLE.replace("int)", f"int)  # {MARK}"), "b.py": CLEAN})
    assert rules(kernlint, "--ignore", "numba") == []
