"""Several files, the configuration, and changes on disk."""

import json

import pytest
from editing import (
    BALLAST,
    REFRESHING,
    await_codes,
    await_method,
    codes,
    found,
    replacing,
    with_hints,
)
from programs import CUDA_ERROR, ERROR, PALLAS_KERNEL, PALLAS_LAUNCH

ARITY = ["pallas-kernel-arity"]
WIDER_KERNEL = PALLAS_KERNEL.replace("o_ref)", "o_ref, extra_ref)")
OPERATOR = """\
MOBULA_KERNEL count_kernel(const int n, int* y) {
  parfor(n, [&](int i) { y[i] = i; });
}
"""
OPERATOR_CALL = """\
import mobula
import numpy as np

mobula.op.load("Ops")
mobula.func.count(8, np.zeros(8, np.int32))
"""


def all_codes(server, *names):
    return [code for name in names for code in codes(server.pulled(name))]


@pytest.mark.parametrize("ballast", ["", BALLAST], ids=["light", "heavy"])
@pytest.mark.parametrize("is_saved", [True, False])
def test_editing_a_kernel_updates_its_launch(kernlint, server, ballast, is_saved):
    files = {"kernel.py": PALLAS_KERNEL + ballast, "main.py": PALLAS_LAUNCH}
    kernlint.write(files if is_saved else {})
    for name, text in files.items():
        server.open(name, text)
    assert all_codes(server, *files) == []
    server.change("kernel.py", {"text": WIDER_KERNEL + ballast})
    assert all_codes(server, *files) == ARITY
    server.change("kernel.py", {"text": PALLAS_KERNEL + ballast})
    assert all_codes(server, *files) == []


def test_a_launch_that_is_not_open_counts(kernlint, server):
    kernlint.write({"pkg/main.py": PALLAS_LAUNCH, "pkg/kernel.py": PALLAS_KERNEL})
    server.open("pkg/kernel.py")
    assert "x_ref«: float32[8]»" in with_hints(server, "pkg/kernel.py", PALLAS_KERNEL)
    server.change("pkg/kernel.py", {"text": WIDER_KERNEL})
    assert all_codes(server, "pkg/kernel.py") == ARITY


def test_a_finding_between_two_files_is_shown_once(kernlint, server):
    kernlint.write({"kernel.py": WIDER_KERNEL, "main.py": PALLAS_LAUNCH})
    (finding,) = kernlint.report()["findings"]
    (other,) = {"kernel.py", "main.py"} - {finding["path"]}
    server.open(other)
    (one,) = server.pushed(other)
    assert one["message"].startswith(f"in {finding['path']}:{finding['line']}: ")
    server.open(finding["path"])
    assert found(server.pushed(finding["path"])) == [(finding["rule"], finding["line"])]
    assert server.pushed(other) == []


def test_closing_a_buffer_goes_back_to_its_file(kernlint, server):
    kernlint.write({"kernel.py": WIDER_KERNEL, "main.py": PALLAS_LAUNCH})
    server.open("kernel.py", PALLAS_KERNEL)
    server.open("main.py")
    assert server.pulled("main.py") == []
    server.close("kernel.py")
    assert all_codes(server, "main.py") == ARITY


def test_a_new_import_reaches_the_open_kernel(kernlint, server):
    kernel = PALLAS_KERNEL.replace("o_ref[...] =", "o_ref[0, 0] =")
    kernlint.write({"kernel.py": kernel, "main.py": ""})
    server.open("kernel.py")
    server.open("main.py")
    assert server.pushed("kernel.py") == server.pushed("main.py") == []
    server.change("main.py", {"text": PALLAS_LAUNCH})
    assert [line for _, line in found(server.pushed("kernel.py"))] == [2]


def test_editing_a_header_updates_its_launch(kernlint, server):
    header = "template <int threads> void start(void (*)(float*));\n#define THREADS 256\n"
    launch = '#include "sizes.cuh"\n' + CUDA_ERROR.replace("2048", "THREADS")
    kernlint.write({"sizes.cuh": header, "main.cu": launch})
    server.open("sizes.cuh")
    server.open("main.cu")
    assert server.pushed("main.cu") == []
    server.change("sizes.cuh", replacing(header, "256", "2048"))
    await_codes(server, "main.cu", ["cuda-launch-config"])
    assert all_codes(server, "main.cu") == ["cuda-launch-config"]


def test_editing_cpp_updates_its_python_launch_and_back(kernlint, server):
    generic = "template <typename T>\n" + OPERATOR.replace("int* y", "T* y").replace(
        "= i", "*= 0.5"
    )
    kernlint.write({"Ops/Ops.cpp": OPERATOR, "main.py": OPERATOR_CALL.replace("int32", "float32")})
    server.open("Ops/Ops.cpp")
    server.open("main.py")
    assert all_codes(server, "main.py", "Ops/Ops.cpp") == ["mobula-argument-type"]
    server.change("Ops/Ops.cpp", {"text": generic})
    assert all_codes(server, "main.py", "Ops/Ops.cpp") == []
    server.change("main.py", {"text": OPERATOR_CALL})
    assert all_codes(server, "main.py", "Ops/Ops.cpp") == ["mobula-narrowing"]


def test_a_client_that_pulls_is_told_to_pull_again(kernlint, start_server):
    kernlint.write({"main.py": ERROR})
    server = start_server(capabilities=REFRESHING)
    server.open("main.py")
    assert server.pulled("main.py")
    kernlint.write({".kernlint.yaml": "select: [cuda]"})
    await_method(server, "workspace/diagnostic/refresh")
    assert server.pulled("main.py") == []


def database(folder, threads):
    command = ["nvcc", f"-DTHREADS={threads}", "main.cu"]
    return json.dumps([{"directory": str(folder), "file": "main.cu", "arguments": command}])


@pytest.mark.parametrize("is_told", [True, False], ids=["told", "untold"])
@pytest.mark.parametrize("changed", [".kernlint.yaml", "build/compile_commands.json", "kernel.py"])
def test_a_change_on_disk_is_picked_up(kernlint, server, changed, is_told):
    files = {
        "kernel.py": WIDER_KERNEL,
        "main.py": PALLAS_LAUNCH,
        "main.cu": CUDA_ERROR.replace("2048", "THREADS"),
        "build/compile_commands.json": database(kernlint.folder, 2048),
    }
    mended = {
        ".kernlint.yaml": 'rules: {pallas-kernel-arity: "off"}',
        "build/compile_commands.json": database(kernlint.folder, 256),
        "kernel.py": PALLAS_KERNEL,
    }
    kernlint.write(files)
    name = "main.cu" if changed.endswith(".json") else "main.py"
    server.open(name)
    assert len(found(server.pushed(name))) == 1
    kernlint.write({changed: mended[changed]})
    if is_told:
        changes = [{"uri": server.uri(changed), "type": 2}]
        server.notify("workspace/didChangeWatchedFiles", changes=changes)
        assert server.pulled(name) == []
    await_codes(server, name, [])


def test_it_asks_the_client_to_watch_files(start_server):
    watching = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    asked = await_method(start_server(capabilities=watching), "client/registerCapability")
    assert "**/.kernlint.yaml" in json.dumps(asked["params"])


def test_a_broken_configuration_is_shown(kernlint, server):
    kernlint.write({".kernlint.yaml": "\nselct: [numba]"})
    server.open("main.py", ERROR)
    (one,) = server.pushed("main.py")
    assert one["message"].startswith("not checked: .kernlint.yaml:2: ")
    assert "`select`" in one["message"]
    assert one["relatedInformation"][0]["location"]["uri"] == server.uri(".kernlint.yaml")


def test_an_excluded_file_is_left_alone(kernlint, server):
    kernlint.write({".kernlint.yaml": "exclude: [vendor]"})
    server.open("vendor/main.py", ERROR)
    assert server.pushed("vendor/main.py") == []


def test_the_setting_names_a_configuration(kernlint, start_server):
    kernlint.write({"ci.yaml": "select: [cuda]"})
    server = start_server(capabilities={"workspace": {"configuration": True}})
    server.open("main.py", ERROR)
    assert server.pushed("main.py")
    asked = await_method(server, "workspace/configuration")
    assert asked["params"] == {"items": [{"section": "kernlint"}]}
    server.send({"id": asked["id"], "result": [{"configuration": "ci.yaml"}]})
    assert server.pushed("main.py") == []


def test_each_folder_is_a_project_with_its_own_configuration(kernlint, start_server):
    for folder in ("a", "b"):
        launch = PALLAS_LAUNCH.replace("from kernel", "from ops.kernel")
        kernlint.write({f"{folder}/ops/kernel.py": WIDER_KERNEL, f"{folder}/tests/main.py": launch})
    kernlint.write({"a/.kernlint.yaml": "rules: {pallas-kernel-arity: note}"})
    a, b = ({"uri": (kernlint.folder / name).as_uri(), "name": name} for name in "ab")
    server = start_server(workspaceFolders=[a])
    server.open("a/ops/kernel.py")
    server.open("b/ops/kernel.py")
    assert [one["severity"] for one in server.pulled("a/ops/kernel.py")] == [3]
    assert server.pulled("b/ops/kernel.py") == []
    server.notify("workspace/didChangeWorkspaceFolders", event={"added": [b], "removed": [a]})
    assert server.pulled("a/ops/kernel.py") == []
    assert [one["severity"] for one in server.pulled("b/ops/kernel.py")] == [1]


def test_closing_an_unsaved_buffer_brings_back_the_launch_on_disk(kernlint, server):
    kernel = PALLAS_KERNEL.replace("o_ref[...] =", "o_ref[0, 0] =")
    kernlint.write({"kernel.py": kernel, "main.py": PALLAS_LAUNCH})
    server.open("main.py", "")
    server.open("kernel.py")
    assert server.pulled("kernel.py") == []
    server.close("main.py")
    assert [line for _, line in found(server.pulled("kernel.py"))] == [2]


def test_a_setting_that_is_taken_out_goes_back_to_its_default(kernlint, server):
    kernlint.write({"ci.yaml": "select: [cuda]"})
    server.open("main.py", ERROR)
    for section, count in (({"configuration": "ci.yaml"}, 0), ({"inlayHints": True}, 1)):
        server.notify("workspace/didChangeConfiguration", settings={"kernlint": section})
        assert len(server.pulled("main.py")) == count


def test_a_new_file_that_launches_the_kernel_is_picked_up(kernlint, server):
    server.open("kernel.py", WIDER_KERNEL)
    assert server.pulled("kernel.py") == []
    kernlint.write({"main.py": PALLAS_LAUNCH})
    created = [{"uri": server.uri("main.py"), "type": 1}]
    server.notify("workspace/didChangeWatchedFiles", changes=created)
    assert all_codes(server, "kernel.py") == ARITY
