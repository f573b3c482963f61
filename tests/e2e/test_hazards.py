"""Which names turn the rules of the group `hazards` on and off."""

import pytest

PROGRAM = """import triton
import triton.language as tl

@triton.jit
def kernel(x_ptr, stride):
    tl.store(x_ptr + tl.program_id(0) * stride, 0)

def clear(x):
    kernel[(len(x),)](x, x.stride(0))
"""


@pytest.mark.parametrize(
    ("configuration", "flags", "severity"),
    [
        ("", "", None),
        ("", "--select triton", None),
        ("rules: {triton: error}", "", None),
        ("", "--extend-select hazards", "note"),
        ("", "--select ALL", "note"),
        ("", "--extend-select triton-narrow-offset", "note"),
        ("", "--select ALL --ignore hazards", None),
        ("", "--select hazards --ignore triton", None),
        ("extend-select: [hazards]", "", "note"),
        ("extend-select: [hazards]\nrules: {triton: error}", "", "note"),
        ("rules: {hazards: warning}", "", "warning"),
        ("overrides: [{files: [main.py], extend-select: [hazards]}]", "", "note"),
    ],
)
def test_a_hazard_is_reported_only_on_request(kernlint, configuration, flags, severity):
    kernlint.write({"main.py": PROGRAM, ".kernlint.yaml": configuration})
    findings = kernlint.report(*flags.split())["findings"]
    expected = [("triton-narrow-offset", severity)] if severity else []
    assert [(finding["rule"], finding["severity"]) for finding in findings] == expected


def test_the_suppression_of_a_hazard_that_is_off_is_not_unused(kernlint):
    comment = "0)  # kernlint: ignore[triton-narrow-offset]\n\ndef"
    kernlint.write({"main.py": PROGRAM.replace("0)\n\ndef", comment)})
    assert kernlint.report()["findings"] == []
    assert kernlint.report("--extend-select", "hazards")["findings"] == []
