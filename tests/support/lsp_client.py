"""A synchronous LSP client. It waits for messages, never for time."""
from __future__ import annotations

import json
import os
import queue
import subprocess
import threading
from collections.abc import Callable, Mapping
from typing import IO, Any, TypeVar

Json = Any
T = TypeVar("T")

PATIENCE_SECONDS = int(os.environ.get("PATIENCE_SECONDS", "120"))

FULL_CAPABILITIES = {
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True,
                               "tagSupport": {"valueSet": [1, 2]}},
        "hover": {"contentFormat": ["markdown", "plaintext"]},
        "rename": {"prepareSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}},
                       "isPreferredSupport": True},
    },
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "workspace": {"workspaceEdit": {"documentChanges": True}, "codeLens": {"refreshSupport": True}},
}


class RpcError(Exception):
    def __init__(self, error: Json) -> None:
        super().__init__(error["message"])
        self.code: int = error["code"]


def frame(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def encode(**message: Json) -> bytes:
    return frame(json.dumps({"jsonrpc": "2.0", **message}).encode())


class Client:
    def __init__(self, command: list[str], env: Mapping[str, str] | None = None,
                 log: IO[bytes] | None = None) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=log, env=env)
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, self.process.stdout
        self._inbox: queue.Queue[Json] = queue.Queue()
        self._last_id = 0
        self._responses: dict[Json, Json] = {}
        self.capabilities: Json = None
        #: Every message from the server, in order.
        self.history: list[Json] = []
        #: The latest of each kind of notification about a document, by method and URI.
        self.latest: dict[tuple[str, str], Json] = {}
        #: Answers to the server's requests, by method. The others get null.
        self.answers: dict[str, Callable[[Json], Json]] = {}
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def initialize(self, capabilities: Json = FULL_CAPABILITIES, settings: Json = None,
                   **params: Json) -> None:
        params = {"processId": os.getpid(), "rootUri": None, **params}
        self.capabilities = self.request("initialize", capabilities=capabilities,
                                         initializationOptions=settings, **params)["capabilities"]
        self.notify("initialized")

    def close(self) -> int:
        """Ends the server's input, reads what is left, and returns its exit status."""
        try:
            self._input.close()
        except BrokenPipeError:
            pass
        try:
            return self.process.wait(PATIENCE_SECONDS)
        finally:
            self.process.kill()
            self._reader.join()
            self._output.close()
            while not self._inbox.empty():
                if message := self._inbox.get():
                    self.history.append(message)

    def write(self, data: bytes) -> None:
        self._input.write(data)
        self._input.flush()

    def notify(self, method: str, /, **params: Json) -> None:
        self.write(encode(method=method, params=params))

    def start(self, method: str, /, **params: Json) -> int:
        """Sends a request, and returns its id."""
        self._last_id += 1
        self.write(encode(id=self._last_id, method=method, params=params))
        return self._last_id

    def result(self, request_id: Json) -> Json:
        self.wait(lambda: request_id in self._responses)
        response = self._responses.pop(request_id)
        if "error" in response:
            raise RpcError(response["error"])
        return response["result"]

    def request(self, method: str, /, **params: Json) -> Json:
        return self.result(self.start(method, **params))

    def sync(self) -> None:
        """Returns once the server has handled everything that was sent before."""
        self.request("filecheck/calls", textDocument={"uri": "untitled:never-opened"})

    def received(self, method: str) -> list[Json]:
        return [message.get("params") for message in self.history
                if message.get("method") == method]

    def wait(self, condition: Callable[[], T | None]) -> T:
        """Handles messages until the condition has a true value, and returns it."""
        while not (value := condition()):
            try:
                message = self._inbox.get(timeout=PATIENCE_SECONDS)
            except queue.Empty:
                raise TimeoutError(f"the server is silent after {self.history[-3:]}") from None
            if message is None:
                raise EOFError(f"the server exited with status {self.process.wait()}")
            self._handle(message)
        return value

    def _handle(self, message: Json) -> None:
        self.history.append(message)
        method, params = message.get("method"), message.get("params")
        if method is None:
            self._responses[message["id"]] = message
        elif "id" in message:
            answer = self.answers.get(method, lambda _: None)
            try:
                self.write(encode(id=message["id"], result=answer(params)))
            except RpcError as error:
                self.write(encode(id=message["id"],
                                  error={"code": error.code, "message": str(error)}))
        elif "uri" in params:
            self.latest[method, params["uri"]] = params

    def _read(self) -> None:
        while header := self._output.readline():
            self._output.readline()
            self._inbox.put(json.loads(self._output.read(int(header.split(b":")[1])).decode()))
        self._inbox.put(None)
