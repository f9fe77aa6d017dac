"""The least of a language server's client, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]
PATIENCE_SECONDS = 60


class Client:
    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.heard: list[Message] = []
        self.versions: dict[Path, int] = {}
        self.inbox: queue.Queue[Message | None] = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            length = int(header.removeprefix(b"Content-Length: "))
            self.inbox.put(json.loads(self.process.stdout.read(length)))
        self.inbox.put(None)

    def write(self, body: bytes) -> None:
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def send(self, **fields: object) -> None:
        text = json.dumps({"jsonrpc": "2.0", **fields}, ensure_ascii=False)
        self.write(text.encode(errors="surrogateescape"))

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        while message := self.inbox.get(timeout=PATIENCE_SECONDS):
            self.heard.append(message)
            if is_wanted(message):
                return message
        raise EOFError("the server has ended")

    def ask(self, method: str, **params: object) -> Message:
        """Gives the whole reply."""
        number = len(self.heard)
        self.send(id=number, method=method, params=params)
        return self.wait_for(lambda reply: reply.get("id") == number and "method" not in reply)

    def start(self, **capabilities: object) -> "Client":
        self.ask("initialize", capabilities=capabilities, processId=None, rootUri=None)
        self.send(method="initialized", params={})
        return self

    def type(self, path: Path, text: str) -> None:
        """Opens the file with this text, or changes it to that."""
        version = self.versions[path] = self.versions.get(path, 0) + 1
        document = {"uri": path.as_uri(), "version": version}
        if version == 1:
            document |= {"languageId": "cuda", "text": text}
            self.send(method="textDocument/didOpen", params={"textDocument": document})
        else:
            change = {"textDocument": document, "contentChanges": [{"text": text}]}
            self.send(method="textDocument/didChange", params=change)

    def diagnostics(self, path: Path) -> list[Message]:
        """The next that come for the file's present version."""
        wanted = {"uri": path.as_uri(), "version": self.versions[path]}
        message = self.wait_for(lambda message: wanted.items() <= message.get("params", {}).items())
        return list(message["params"]["diagnostics"])

    def check(self, path: Path, text: str) -> list[Message]:
        self.type(path, text)
        return self.diagnostics(path)

    def stop(self) -> int:
        self.ask("shutdown")
        self.send(method="exit")
        return self.process.wait(PATIENCE_SECONDS)
