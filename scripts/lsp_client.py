"""A small client of the language server, for the tests and the benchmarks."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

Message = dict[str, Any]
PATIENCE = 120
LANGUAGES = {".py": "python", ".cu": "cuda-cpp", ".cuh": "cuda-cpp"}


def position(line: int, character: int) -> Message:
    return {"line": line, "character": character}


def read_message(stream: IO[bytes]) -> Message | None:
    header = stream.readline()
    if not header:
        return None
    stream.readline()
    message: Message = json.loads(stream.read(int(header.removeprefix(b"Content-Length:"))))
    return message


class Client:
    def __init__(self, program: Path, folder: Path) -> None:
        self.folder = folder
        self.process = subprocess.Popen(
            [program, "server"], cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        # What has been read, and nothing has waited for yet.
        self.unclaimed: list[Message] = []
        self.versions: dict[str, int] = {}
        self.requests = 0
        self.incoming: queue.Queue[Message | None] = queue.Queue()
        self.reader = threading.Thread(target=self.read_all, daemon=True)
        self.reader.start()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *details: object) -> None:
        assert self.process.stdin
        try:
            self.process.stdin.close()
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def read_all(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            while message := read_message(stream):
                self.incoming.put(message)
        self.incoming.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send_body(self, body: bytes) -> None:
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, message: Message) -> None:
        self.send_body(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method: str, **parameters: object) -> None:
        self.send({"method": method, "params": parameters})

    def ask(self, method: str, **parameters: object) -> int:
        self.requests += 1
        self.send({"id": self.requests, "method": method, "params": parameters})
        return self.requests

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        for index, known in enumerate(self.unclaimed):
            if is_wanted(known):
                return self.unclaimed.pop(index)
        while message := self.incoming.get(timeout=PATIENCE):
            if is_wanted(message):
                return message
            self.unclaimed.append(message)
        raise EOFError(f"the server ended with status {self.process.wait()}")

    def response(self, number: int | None) -> Message:
        return self.wait_for(lambda message: "method" not in message and message["id"] == number)

    def request(self, method: str, **parameters: object) -> Any:
        response = self.response(self.ask(method, **parameters))
        if "error" in response:
            raise RuntimeError(f"{method}: {response['error']}")
        return response["result"]

    def initialize(self, **parameters: object) -> Message:
        usual = {
            "capabilities": {},
            "rootUri": self.folder.as_uri(),
            "initializationOptions": {"debounce": 0},
        }
        result: Message = self.request("initialize", **{**usual, **parameters})
        self.notify("initialized")
        return result

    def uri(self, name: str) -> str:
        """Of a file in the folder. A URI stays as it is."""
        return name if ":" in name else (self.folder / name).as_uri()

    def open(self, name: str, text: str | None = None, language: str | None = None) -> None:
        self.versions[name] = version = self.versions.get(name, 0) + 1
        item = {
            "uri": self.uri(name),
            "languageId": language or LANGUAGES.get(Path(name).suffix, "cpp"),
            "version": version,
            "text": (self.folder / name).read_bytes().decode() if text is None else text,
        }
        self.notify("textDocument/didOpen", textDocument=item)

    def change(self, name: str, *changes: Message) -> None:
        self.versions[name] += 1
        item = {"uri": self.uri(name), "version": self.versions[name]}
        self.notify("textDocument/didChange", textDocument=item, contentChanges=changes)

    def close(self, name: str) -> None:
        self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def pushed(self, name: str) -> list[Message]:
        """The next diagnostics that are published for the document as it now is."""

        def is_wanted(message: Message) -> bool:
            return (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == self.uri(name)
                and message["params"].get("version") == self.versions.get(name)
            )

        diagnostics: list[Message] = self.wait_for(is_wanted)["params"]["diagnostics"]
        return diagnostics

    def about(self, name: str, method: str, **parameters: object) -> Any:
        document = {"uri": self.uri(name)}
        return self.request(f"textDocument/{method}", textDocument=document, **parameters)

    def pulled(self, name: str) -> list[Message]:
        """Unless the client has said that it can be told to pull again, they are the last word."""
        diagnostics: list[Message] = self.about(name, "diagnostic")["items"]
        return diagnostics
