"""The server's life, and messages that are wrong."""

import subprocess

import pytest
from editing import await_method, codes
from lsp_client import position
from programs import CUDA_ERROR, ERROR


def code_of(response):
    return response["error"]["code"]


def test_it_offers_what_it_does(start_server):
    result = start_server(initializes=False).initialize()
    offered = result["capabilities"]
    assert result["serverInfo"]["name"] == "kernlint"
    assert offered["positionEncoding"] == "utf-16"
    assert offered["textDocumentSync"]["change"] == 2
    assert offered["diagnosticProvider"]["interFileDependencies"]


def test_requests_have_their_time(start_server):
    server = start_server(initializes=False)
    assert code_of(server.response(server.ask("textDocument/hover"))) == -32002
    server.initialize()
    assert code_of(server.response(server.ask("initialize"))) == -32600
    assert server.request("shutdown") is None
    assert code_of(server.response(server.ask("textDocument/hover"))) == -32600
    server.notify("exit")
    assert server.process.wait(60) == 0


def test_an_exit_with_no_shutdown_is_a_failure(server):
    server.notify("exit")
    assert server.process.wait(60) == 1


def test_it_ends_with_its_input_and_stops_its_worker(kernlint, stand_in, start_server):
    subprocess.run(["mkfifo", kernlint.folder / "alive"], check=True)
    stand_in("exec sleep 1000 3> alive")
    server = start_server()
    server.open("main.cu", CUDA_ERROR)
    with open(kernlint.folder / "alive") as alive:
        server.process.stdin.close()
        assert server.process.wait(60) == 1
        assert alive.read() == ""


def test_it_ends_with_the_clients_process(start_server):
    with subprocess.Popen(["sleep", "1000"]) as editor:
        server = start_server(processId=editor.pid)
        editor.kill()
    assert server.process.wait(60) == 1


def test_a_client_that_it_cannot_see_is_not_taken_for_dead(start_server):
    server = start_server(processId=2**31 - 2)
    server.open("main.py", ERROR)
    assert codes(server.pushed("main.py")) == ["numba-untyped-container"]


@pytest.mark.parametrize(
    ("body", "number", "code"),
    [
        (b"{", None, -32700),
        (b"", None, -32700),
        (b'"\xff"', None, -32700),
        (b"[" * 1_000_000, None, -32700),
        (b"[]", None, -32600),
        (b'{"id": 70}', 70, -32600),
        (b'{"id": 70, "method": 3}', 70, -32600),
        (b'{"id": {}, "method": "shutdown"}', None, -32600),
        (b'{"id": "a", "method": "$/nothing"}', "a", -32601),
        (b'{"id": 70, "method": "textDocument/hover"}', 70, -32602),
        (b'{"id": 70, "method": "textDocument/inlayHint", "params": [1]}', 70, -32602),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_message_gets_its_error(server, body, number, code):
    server.send_body(body)
    assert code_of(server.response(number)) == code
    assert server.request("shutdown") is None


@pytest.mark.parametrize(
    "data",
    [
        b"Content-Type: text\r\n\r\n{}",
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: -1\r\n\r\n",
        b"Content-Length: 99999999999999\r\n\r\n{}",
        b'Content-Length: 3\r\n\r\n{"method": "exit"}',
    ],
)
def test_it_finds_the_next_message_after_a_wrong_header(server, data):
    server.write(data)
    assert code_of(server.response(None)) == -32700
    assert server.request("shutdown") is None


def test_a_message_may_come_in_pieces(server):
    body = b'{"id": 70, "method": "shutdown"}'
    for byte in b"content-length:%d\r\nContent-Type: any\r\n\r\n%s" % (len(body), body):
        server.write(bytes([byte]))
    assert server.response(70)["result"] is None


def test_a_wrong_change_is_logged_and_changes_nothing(server):
    server.open("main.py", ERROR)
    wrong = {"range": {"start": position(-1, 0), "end": position(0, 0)}, "text": ""}
    server.change("main.py", {"text": ""}, wrong)
    logged = await_method(server, "window/logMessage")["params"]["message"]
    assert "contentChanges[1].range.start.line" in logged
    assert codes(server.pulled("main.py")) == ["numba-untyped-container"]


def test_a_document_that_is_not_open_has_nothing(server):
    server.versions["absent.py"] = 1
    server.change("absent.py", {"text": ERROR})
    server.close("absent.py")
    server.open("notes.txt", ERROR, language="plaintext")
    assert server.pulled("absent.py") == server.pulled("notes.txt") == []
    assert server.about("absent.py", "hover", position=position(0, 0)) is None


def test_a_waiting_request_can_be_cancelled_or_overtaken(start_server):
    server = start_server(initializationOptions={"debounce": 10_000})
    server.open("main.py", ERROR)
    server.change("main.py", {"text": ""})
    about = {"textDocument": {"uri": server.uri("main.py")}}
    pull = server.ask("textDocument/diagnostic", **about)
    whole = {"start": position(0, 0), "end": position(9, 0)}
    hints = server.ask("textDocument/inlayHint", range=whole, **about)
    server.change("main.py", {"text": ERROR})
    server.notify("$/cancelRequest", id=pull)
    assert code_of(server.response(hints)) == -32801
    assert code_of(server.response(pull)) == -32800


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"inlayHint": False}, "did you mean `inlayHints`"),
        ({"kernlint": {"debounce": "fast"}}, "`kernlint.debounce` must be an integer"),
        ({"debounce": -1}, "from 0 to 10000"),
    ],
)
def test_a_wrong_setting_is_told(start_server, settings, words):
    server = start_server(initializationOptions=settings)
    assert words in await_method(server, "window/showMessage")["params"]["message"]


@pytest.mark.parametrize("options", ["--stdio --clientProcessId=7", "--clientProcessId 7"])
def test_the_options_that_clients_add(kernlint, options):
    result = kernlint("server", *options.split())
    assert (result.returncode, result.stderr) == (1, "")
