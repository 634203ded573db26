"""The base of tests that drive the built server, with real LLVM tools in a private project."""
import os
import shlex
import socket
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

from lsp_buffer import Buffer
from lsp_client import FULL_CAPABILITIES, PATIENCE_SECONDS, Client, RpcError

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("FILECHECK_LSP", str(CHECKOUT / "build/filecheck-lsp"))
LLVM = Path(os.environ.get("LLVM_TOOLS", "/usr/lib/llvm-22/bin"))

PARSE_ERROR, INVALID_REQUEST, METHOD_NOT_FOUND, INVALID_PARAMS = -32700, -32600, -32601, -32602
NOT_INITIALIZED, CANCELLED, CONTENT_MODIFIED, REQUEST_FAILED = -32002, -32800, -32801, -32803

#: A passing test that needs only `opt`.
DOUBLE = """\
; RUN: opt -passes=instcombine -S < %s | FileCheck %s
define i32 @double(i32 %x) {
; CHECK-LABEL: @double(
; CHECK-NEXT: [[SUM:%.+]] = shl i32 %x, 1
; CHECK-NEXT: ret i32 [[SUM]]
  %sum = add i32 %x, %x
  ret i32 %sum
}
"""


def example(name):
    return (CHECKOUT / "examples" / name).read_text()


class Gate:
    """One start of the tool `gate`, which waits until it is let through."""

    def __init__(self, connection):
        self.connection = connection
        connection.settimeout(PATIENCE_SECONDS)
        self.name = connection.recv(1024).decode()

    def open(self):
        self.connection.send(b"!")

    def wait_for_its_end(self):
        assert self.connection.recv(1) == b""


class ServerTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="lsp-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.project, self.tools, self.tmp = (self.scratch / n for n in ("project", "bin", "tmp"))
        for folder in (self.project, self.tools, self.tmp):
            folder.mkdir()
        self.env = {**os.environ, "TMPDIR": str(self.tmp),
                    "XDG_CACHE_HOME": str(self.scratch / "cache"),
                    "XDG_CONFIG_HOME": str(self.scratch / "config")}
        self.env.pop("FILECHECK_OPTS", None)
        self.settings = {"toolPaths": [str(self.tools), str(LLVM)],
                         "trustedFolders": [str(self.project)]}
        self.client = None
        self._gates = None
        self._starts = self.scratch / "starts"
        self._starts.touch()
        for name in ("clang", "opt"):
            self.assertTrue((LLVM / name).exists(), f"{LLVM / name} is not installed")
            self.add_tool(name, f'exec {shlex.quote(str(LLVM / name))} "$@"')
        self.add_tool("mark", "")

    def add_tool(self, name, body):
        """Installs, or rebuilds, a shell script whose starts are counted."""
        draft = self.scratch / "draft"
        starts = shlex.quote(str(self._starts))
        draft.write_text(f'#!/bin/sh\necho "{name} $*" >> {starts}\n{body}\n')
        draft.chmod(0o755)
        draft.rename(self.tools / name)

    def starts(self):
        """The command line of each start of a tool so far."""
        return self._starts.read_text().splitlines()

    def marks(self):
        """The arguments that `mark` has run with. It stands in for a dangerous command."""
        return [line[5:] for line in self.starts() if line.startswith("mark ")]

    def add_gate(self):
        self._gates = socket.socket(socket.AF_UNIX)
        self.addCleanup(self._gates.close)
        self._gates.bind(str(self.scratch / "gates"))
        self._gates.listen(64)
        self._gates.settimeout(PATIENCE_SECONDS)
        program = ("import socket, sys; s = socket.socket(socket.AF_UNIX); s.connect(sys.argv[1]); "
                   "s.send(sys.argv[2].encode()); s.recv(1)")
        words = [sys.executable, "-Sc", program, str(self.scratch / "gates")]
        self.add_tool("gate", f'exec {shlex.join(words)} "${{1:-gate}}"')

    def next_gate(self):
        connection, _ = self._gates.accept()
        self.addCleanup(connection.close)
        return Gate(connection)

    def launch(self, command=None):
        """Starts a server without initializing it."""
        log = tempfile.TemporaryFile()
        self.client = Client(command or [PROGRAM, "--stdio"], self.env, log)
        self.addCleanup(self._check_clean_end, self.client, log)
        return self.client

    def _check_clean_end(self, client, log):
        killed = client.process.poll() == -9
        status = client.close()
        with log:
            log.seek(0)
            text = log.read().decode(errors="replace")
        self.assertTrue(killed or status in (0, 1), f"exit status {status}\n{text}")
        self.assertNotRegex(text, "Sanitizer|runtime error|internal error|failed on this file")

    def start(self, capabilities=FULL_CAPABILITIES, **settings):
        self.launch().initialize(capabilities, {**self.settings, **settings},
                                 rootUri=self.project.as_uri())
        return self.client

    def restart(self, **settings):
        self.client.close()
        return self.start(**settings)

    def push_settings(self, section):
        self.client.notify("workspace/didChangeConfiguration", settings={"filecheck": section})

    def write(self, name, content):
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
        return path

    def open(self, name, content=None):
        """Opens a file of the project, first writing it if there is content."""
        if content is not None:
            self.write(name, content)
        return Buffer(self.client or self.start(), self.project / name)

    def open_passing(self, name="double.ll", content=DOUBLE):
        buffer = self.open(name, content)
        self.assertVerdict(buffer, "pass")
        return buffer

    def assertVerdict(self, buffer, verdict):
        self.assertEqual(buffer.idle(), verdict, buffer.diagnostics())

    def assertErrorLines(self, buffer, *markers):
        self.assertEqual([error["range"]["start"]["line"] for error in buffer.errors()],
                         [buffer.line(marker) for marker in markers], buffer.errors())

    def assertRpcError(self, code, function, *arguments, **params):
        with self.assertRaises(RpcError) as caught:
            function(*arguments, **params)
        self.assertEqual(caught.exception.code, code, caught.exception)
        return str(caught.exception)


def codes(buffer):
    return [diagnostic["code"] for diagnostic in buffer.diagnostics()]


def lines(locations):
    return [location["range"]["start"]["line"] for location in locations]
