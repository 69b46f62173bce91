"""A language client that is just enough to measure with."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = Any


class Editor:
    def __init__(self, server: str, root: Path) -> None:
        self.process = subprocess.Popen([server, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.count = 0
        capabilities = {"general": {"positionEncodings": ["utf-32"]}}
        self.abilities = self.request("initialize", rootUri=root.as_uri(), capabilities=capabilities)["capabilities"]
        self.notify("initialized")

    def write(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0"} | message)
        self.process.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.process.stdin.flush()

    def read_until(self, is_wanted: Callable[[Json], bool]) -> Json:
        while True:
            size = int(self.process.stdout.readline().split(b":")[1])
            message = json.loads(self.process.stdout.read(size + 2))
            if is_wanted(message):
                return message

    def notify(self, method: str, **parameters: Json) -> None:
        self.write({"method": method, "params": parameters})

    def request(self, method: str, **parameters: Json) -> Json:
        self.count += 1
        self.write({"id": self.count, "method": method, "params": parameters})
        return self.read_until(lambda message: "method" not in message and message["id"] == self.count).get("result")

    def ask(self, method: str, path: Path, line: int = 0, character: int = 0, **more: Json) -> Json:
        position = {"line": line, "character": character}
        return self.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, position=position, **more)

    def open(self, path: Path, text: str) -> None:
        document = {"uri": path.as_uri(), "languageId": "", "version": 0, "text": text}
        self.notify("textDocument/didOpen", textDocument=document)

    def close(self, path: Path) -> None:
        self.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})

    def replace_line(self, path: Path, line: int, text: str) -> None:
        self.count += 1
        whole = {"start": {"line": line, "character": 0}, "end": {"line": line + 1, "character": 0}}
        document = {"uri": path.as_uri(), "version": self.count}
        changes = [{"range": whole, "text": text + "\n"}]
        self.notify("textDocument/didChange", textDocument=document, contentChanges=changes)

    def await_diagnostics(self, path: Path, naming: str = "") -> None:
        self.await_all([path], naming)

    def await_all(self, paths: list[Path], naming: str) -> None:
        waiting = {path.as_uri() for path in paths}

        def is_last(message: Json) -> bool:
            parameters = message.get("params") or {}
            if naming in json.dumps(parameters.get("diagnostics")):
                waiting.discard(parameters.get("uri"))
            return not waiting

        self.read_until(is_last)

    def megabytes(self, field: str = "VmRSS") -> int:
        """Resident memory. Linux only."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split(f"{field}:")[1].split()[0]) // 1024

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
