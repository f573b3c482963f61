"""The verdicts on the programs in tests/verify, and on the applications in tests/rules."""

import re

import pytest
from conftest import ROOT, Kernlint
from rule_tests import correct_applications, faulty_applications, program_named
from verifying import TOGETHER

pytestmark = TOGETHER
PROGRAMS = ROOT / "tests/verify"
EXPECTATION = re.compile(r"(?:#|//) verify: (\w+)(?:: (.*))?$")
NOT_BUILT_HERE = {
    # These are written for a later Kokkos than Debian's.
    "kokkos/host_call/unmarked_helper_two_calls_deep",
    "kokkos/missing_fence/shared_space_read_before_fence",
    "kokkos/reduction_join/max_joined_by_sum",
    "kokkos/reduction_type/reducer_float_lambda_double",
    "kokkos/valid/mdrange_deduced_with_space_and_tiles",
    "kokkos/view_extents/valid_view_shapes",
    # This needs `-Isrc`.
    "kokkos/valid/project_header_named_like_a_system_one",
}
NOT_PASSED_ON_THE_HOST = {
    # It assumes that a counter in its input starts low enough.
    "cuda/shared_race/broadcast_without_barrier",
    # The host's runtime lacks what these use.
    "cuda/valid/cluster_barrier",
    "cuda/valid/fp8_conversion",
    "cuda/valid/libcudacxx_span",
    "cuda/valid/nv_atomic",
    "cuda/valid/shared_alignas_and_ptx",
}
NOT_LAUNCHED = re.compile("no parallel loop|it runs in|only launches|`--backend|device function")
CONFIRMED = [
    "kokkos/divergent_barrier/barrier_in_team_thread_range",
    "kokkos/view_index/mdrange_bounds_swapped",
    "kokkos/view_race/histogram_plain_increment",
    "kokkos/view_race/shift_in_place",
    "mobula/out_of_bounds/count_of_wrong_array",
    "mobula/race/sum_into_one_element",
    "numba/possible_race/race_histogram",
    "numba/prange_race/race_list_append",
    "numba/prange_race/race_time_recurrence",
    "pykokkos/out_of_bounds/difference_past_the_end",
    "pykokkos/race/histogram_without_atomic",
    "pykokkos/race/shift_in_place",
]


def run(folder, *arguments):
    return Kernlint(folder).report(*arguments, command="verify")["kernels"]


def test_check_finds_no_error_in_the_programs():
    assert {one["severity"] for one in Kernlint(PROGRAMS).report()["findings"]} <= {"note"}


@pytest.mark.parametrize("backend", ["kokkos", "cuda"])
def test_each_kernel_ends_as_its_comment_says(backend):
    folder = PROGRAMS / backend
    kernels = {(one["path"], one["line"]): one for one in run(folder, f"--backend={backend}")}
    for path in folder.rglob("*.*"):
        lines = path.read_text().splitlines()
        for number, line in enumerate(lines, 1):
            if not (expected := EXPECTATION.search(line)):
                continue
            kernel = kernels.pop((str(path.relative_to(folder)), number))
            assert kernel["status"] == expected[1], kernel
            assert (expected[2] or "") in kernel["reason"], kernel
            if kernel["status"] == "failed" and "backwards" not in kernel["reason"]:
                fault = next(k for k in range(number, len(lines)) if "<- fault" in lines[k]) + 1
                assert kernel["run"]["line"] == fault, kernel
    assert kernels == {}


# `benchmarks/verify.py` takes them all. C++ is slower to build, so here it is sampled.
@pytest.mark.parametrize(
    ("framework", "step"), [("numba", 1), ("pykokkos", 1), ("mobula", 4), ("kokkos", 4)]
)
def test_correct_applications_pass(tmp_path, framework, step):
    programs = [one for one in correct_applications() if one.framework == framework]
    programs = [one for one in programs if one.test not in NOT_BUILT_HERE]
    if framework == "kokkos":
        programs = [one for one in programs if one.mentions("int main")]
    for program in programs[::step]:
        program.write_under(tmp_path)
    kernels = [one for one in run(tmp_path) if not NOT_LAUNCHED.search(one["reason"])]
    assert len(kernels) >= 4
    assert [one for one in kernels if one["status"] != "passed"] == []


def cuda_programs(programs):
    return [one for one in programs if one.framework == "cuda" or one.mentions("cuda.jit")]


def test_correct_cuda_applications_pass_on_the_host(tmp_path):
    for program in cuda_programs(correct_applications()):
        if program.test not in NOT_PASSED_ON_THE_HOST:
            program.write_under(tmp_path)
    kernels = run(tmp_path, "--backend=cuda")
    kernels = [one for one in kernels if not NOT_LAUNCHED.search(one["reason"])]
    assert len(kernels) >= 70
    assert [one for one in kernels if one["status"] != "passed"] == []


def test_confirm_reproduces_cuda_findings_on_the_host(tmp_path):
    for program in cuda_programs(faulty_applications()):
        program.write_under(tmp_path)
    kernels = run(tmp_path, "--backend=cuda", "--confirm")
    assert len(kernels) >= 28
    assert [one for one in kernels if one["status"] != "failed"] == []


def test_confirm_reproduces_each_finding_on_its_line(tmp_path):
    marked = []
    for test in CONFIRMED:
        program = program_named(f"{test}: faulty")
        (finding,) = program.findings
        marked.append((program.write_under(tmp_path) / finding.path, finding.line))
    kernels = run(tmp_path, "--confirm")
    assert [one["status"] for one in kernels] == ["failed"] * len(CONFIRMED)
    assert [(tmp_path / one["run"]["path"], one["run"]["line"]) for one in kernels] == marked


def test_a_kernel_with_an_error_is_left_to_confirm(tmp_path):
    program = program_named("numba/prange_race/race_time_recurrence: faulty")
    (kernel,) = run(program.write(tmp_path))
    assert kernel["status"] == "skipped"
    line = program.findings[0].line
    assert f"`numba-prange-race` on line {line}; `--confirm`" in kernel["reason"]


@pytest.mark.parametrize("name", ["pallas_scale", "triton_softmax"])
def test_pallas_and_triton_kernels_are_skipped_by_name(name):
    (kernel,) = run(ROOT, f"examples/{name}.py")
    assert (kernel["status"], kernel["backend"]) == ("skipped", None)
    assert kernel["reason"] == f"{name.split('_')[0].title()} kernels have no backend"


def test_each_caller_of_a_loop_wrapper_is_a_kernel(tmp_path):
    program_named("kokkos/valid/loop_wrapper_with_many_callers: valid").write_under(tmp_path)
    assert [one["status"] for one in run(tmp_path)] == ["passed"] * 3
