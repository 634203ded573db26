"""Random edits and requests over many open files. At the end, memory must be flat, no process may
be left, and the diagnostics must be those of a fresh server.

Run it with tests/support on PYTHONPATH. FILECHECK_LSP names the program.
"""
import argparse
import random
import re
import subprocess
import sys
import unittest

from lsp_buffer import AFTER_DELAY, Buffer, position_of
from lsp_client import RpcError
from server_test import CANCELLED, REQUEST_FAILED, ServerTest, example

SOURCES = ("widen.c", "strong.m", "shift.ll", "failing.c")
FRAGMENTS = ("", " ", "x", "[[", "]]", "{{", "}}", ".*", "[[RESULT]]", "[[NEW:%.+]]", "[[#N+1]]",
             "-NOT", "-DAG", ":", "😀", "\t", "\n// CHECK: ret\n")
REQUESTS = ("hover", "definition", "references", "documentHighlight", "prepareRename", "rename",
            "implementation", "codeLens", "codeAction", "filecheck/calls", "filecheck/output",
            "filecheck/marks", "completion", "inlayHint", "documentSymbol", "semanticTokens/full",
            "semanticTokens/range")


class Soak(ServerTest):
    steps, files, seed = 1500, 6, 1
    #: Growth over the second half, as a share. A short soak is over before the heap settles.
    allowed_growth = None

    def check_offset(self, buffer):
        """A place in a check line. RUN lines are left alone, so that any save is harmless."""
        found = list(re.finditer(r"(?m)^(?://|;) (?:CHECK|LINUX|WINDOWS).*", buffer.text))
        line = self.random.choice(found) if found else re.search(r"\Z", buffer.text)
        return self.random.randint(line.start(), line.end()), line.end()

    def edit(self, buffer):
        start, line_end = self.check_offset(buffer)
        end = min(line_end, start + self.random.choice((0, 0, 1, 5)))
        buffer.splice(start, end, self.random.choice(FRAGMENTS))

    def request(self, buffer):
        method = self.random.choice(REQUESTS)
        position = position_of(buffer.text, self.check_offset(buffer)[0])
        self.pending.append(self.client.start(
            method if "filecheck/" in method else "textDocument/" + method, position=position,
            textDocument={"uri": buffer.uri}, range={"start": position, "end": position},
            context={"diagnostics": []}, newName="RENAMED", call=self.random.randrange(3)))
        if self.random.random() < 0.1:
            self.client.notify("$/cancelRequest", id=self.pending[-1])

    def collect_answers(self):
        while self.pending:
            try:
                self.client.result(self.pending.pop())
            except RpcError as error:
                self.assertIn(error.code, (CANCELLED, REQUEST_FAILED), error)
        self.client.history.clear()

    def step(self, buffers):
        index = self.random.randrange(len(buffers))
        buffer, choice = buffers[index], self.random.random()
        if choice < 0.45:
            self.edit(buffer)
        elif choice < 0.95:
            self.request(buffer)
        elif choice < 0.99:
            buffer.text = example(SOURCES[index % len(SOURCES)])
            buffer.change({"text": buffer.text})
        elif choice < 0.997:
            buffer.save(AFTER_DELAY)
        else:
            buffer.close()
            buffers[index] = Buffer(self.client, buffer.path)
        if len(self.pending) >= 20:
            self.collect_answers()

    def settle(self, buffers):
        """Returns the resident megabytes once all is quiet."""
        self.collect_answers()
        for buffer in buffers:
            buffer.idle()
        return int(self.ps("-o", "rss=", "-p", str(self.client.process.pid))) / 1024

    def ps(self, *words):
        return subprocess.run(["ps", *words], capture_output=True, text=True).stdout

    def outcomes(self, buffers):
        # A manual save brings output that quotes check lines, such as a tool's error, up to date.
        for buffer in buffers:
            buffer.save()
        self.settle(buffers)
        # While a tool fails, an older server also has the last good output to match against.
        return [(buffer.idle(), "tool failed" if "command-failed" in str(buffer.diagnostics()) else
                 [(d["range"], d["code"], d["message"]) for d in buffer.diagnostics()])
                for buffer in buffers]

    def test_soak(self):
        self.random, self.pending = random.Random(self.seed), []
        names = [f"{n}/{SOURCES[n % len(SOURCES)]}" for n in range(self.files)]
        buffers = [self.open(name, example(name.split("/")[1])) for name in names]
        megabytes = []
        for _ in range(10):
            for _ in range(self.steps // 10):
                self.step(buffers)
            megabytes.append(self.settle(buffers))
        seasoned = self.outcomes(buffers)

        processes = self.ps("-A", "-ww", "-o", "ppid=,args=").splitlines()
        self.assertEqual([line for line in processes if str(self.scratch) in line
                          or int(line.split()[0]) == self.client.process.pid], [])
        self.env["XDG_CACHE_HOME"] += "-fresh"
        self.restart()
        self.assertEqual(self.outcomes([self.open(name) for name in names]), seasoned)
        if self.allowed_growth is not None:
            print("Resident MB after each tenth:", *(f"{each:.1f}" for each in megabytes))
            self.assertLess(megabytes[-1], megabytes[4] * (1 + self.allowed_growth))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    parser.add_argument("--files", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--allowed-growth", type=float, default=0.1)
    for name, value in vars(parser.parse_args()).items():
        setattr(Soak, name, value)
    unittest.main(argv=sys.argv[:1])
