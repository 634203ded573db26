#!/usr/bin/env python3
"""Shows that cost grows in step with size, and that one file never holds up another.

It makes its own tests, and exits with 1 if a figure is over its limit. It needs Linux.
"""
import argparse
import copy
import ctypes
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(CHECKOUT / "tests/support"))
from lsp_buffer import Buffer  # noqa: E402
from lsp_client import FULL_CAPABILITIES, Client  # noqa: E402

PR_SET_CHILD_SUBREAPER = 36
AUTOMATIC = 2
READS_OUTPUT = "RUN: cat %s.out | FileCheck %s\n"
CAPABILITIES = copy.deepcopy(FULL_CAPABILITIES)
CAPABILITIES["textDocument"]["codeAction"].update(dataSupport=True,
                                                  resolveSupport={"properties": ["edit"]})


def cpu_seconds(action):
    """Counts every process that the action starts, those that outlive their parents included."""
    def so_far():
        with suppress(ChildProcessError):
            while True:
                os.wait()
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    action()
    return so_far() - before


class Project:
    """An empty folder, with a cache of its own."""

    def __init__(self, options):
        self.options = options
        root = Path(tempfile.mkdtemp(dir=options.scratch)).resolve()
        self.folder = root / "tests"
        self.folder.mkdir()
        self.env = {**os.environ, "XDG_CACHE_HOME": f"{root}/cache",
                    "XDG_CONFIG_HOME": f"{root}/config",
                    "PATH": f"{options.tools}:{os.environ['PATH']}"}

    def write(self, name, text, output=None):
        if output is not None:
            self.write(f"{name}.out", output)
        (self.folder / name).write_text(text)
        return self.folder / name

    def command(self, *words, status=(0, 1)):
        result = subprocess.run([self.options.program, *words], env=self.env, capture_output=True)
        assert result.returncode in status, result

    @contextmanager
    def server(self):
        client = Client([self.options.program], env=self.env)
        client.initialize(CAPABILITIES, {"trustedFolders": [str(self.folder)]})
        try:
            yield client
        finally:
            client.close()

    def chain(self, lines, name="chain.test"):
        """One chain of NEXT lines, a tenth of which have changed."""
        checks = [f"CHECK{'-NEXT' * (n > 0)}: %v{n} = add i32 %v{n - 1}, {n + (n % 10 == 5)}\n"
                  for n in range(lines)]
        return self.write(name, READS_OUTPUT + "".join(checks),
                          "".join(f"%v{n} = add i32 %v{n - 1}, {n}\n" for n in range(lines)))

    def check_files(self, count):
        return [self.write(f"{n}.inc", f"CHECK: line {n}\n") for n in range(count)]

    def suite(self, count):
        self.write("lit.cfg.py", "import lit.formats\nconfig.name = 'load'\n"
                   "config.test_format = lit.formats.ShTest()\nconfig.suffixes = ['.ll']\n")
        return [self.write(f"{n}.ll", "; RUN: opt -passes=instcombine -S < %s | FileCheck %s\n"
                           f"define i32 @f{n}(i32 %x) {{\n; CHECK: shl i32 %x, 1\n"
                           "  %y = add i32 %x, %x\n  ret i32 %y\n}\n") for n in range(count)]


def code_actions(buffer, line, **context):
    place = {"line": line, "character": 0}
    return buffer.client.start("textDocument/codeAction", textDocument={"uri": buffer.uri},
                               range={"start": place, "end": place},
                               context={"diagnostics": [], **context})


def open_all(client, paths, verdict):
    buffers = [Buffer(client, path) for path in paths]
    for buffer in buffers:
        assert buffer.status(state="idle")["verdict"] == verdict, buffer.diagnostics()[:3]
    return buffers


def check_chain(project, size):
    project.command("check", project.chain(size), status=[1])


def fix_chain(project, size):
    project.command("check", "--fix", project.chain(size), status=[0])


def fix_undefined(project, size):
    checks = "".join(f"CHECK: call @f{n}([[V{n}]])\n" for n in range(size))
    output = "".join(f"call @f{n}(%v{n})\n" for n in range(size))
    project.command("check", "--fix", project.write("t.test", READS_OUTPUT + checks, output))


def fix_lost_definitions(project, size):
    checks = "".join(f"CHECK: [[V{n}:%.*]] = gone {n}\nCHECK: call @f{n}([[V{n}]])\n"
                     for n in range(size // 2))
    output = "".join(f"call @f{n}(%v{n})\n" for n in range(size // 2))
    project.command("check", "--fix", project.write("t.test", READS_OUTPUT + checks, output))


def lint_check_files(project, size):
    project.check_files(size)
    project.command("lint", project.folder)


def open_a_check_file(project, size):
    with project.server() as client:
        open_all(client, project.check_files(size)[:1], "not-run")


def light_bulbs(project, size):
    with project.server() as client:
        buffer, = open_all(client, [project.chain(size)], "fail")
        for line in range(6, 86, 10):
            assert client.result(code_actions(buffer, line, triggerKind=AUTOMATIC))


def open_tests(project, size):
    with project.server() as client:
        open_all(client, project.suite(size), "pass")


GROWTH = [("`check`, lines of a NEXT chain with a tenth changed", check_chain, 2000),
          ("`check --fix`, the same", fix_chain, 2000),
          ("`check --fix`, undefined variables", fix_undefined, 1000),
          ("`check --fix`, lines whose definitions are gone", fix_lost_definitions, 2000),
          ("`lint`, check files without RUN lines", lint_check_files, 200),
          ("opening one of those files", open_a_check_file, 200),
          ("eight automatic code actions, lines of that chain", light_bulbs, 2000),
          ("opening tests", open_tests, 20)]


def growth(options):
    for title, action, size in GROWTH:
        small, large = (cpu_seconds(lambda: action(Project(options), n)) for n in (size, 10 * size))
        yield (f"CPU of {title}: {size:,} in {small:.2f} s, {10 * size:,} in {large:.2f} s",
               large / small, 15)


def latency(options):
    project = Project(options)
    slow = "CHECK: [[A:(a*)*]][[B:(a*)*]][[A]][[B]]b{}\n"
    costly = READS_OUTPUT + "".join(f"CHECK-LABEL: f{n}:\n{slow.format(n)}" for n in range(200))
    output = "".join(f"f{n}:\n{'a' * 100} b{n}\n" for n in range(200))
    with project.server() as client:
        small, = open_all(client, [project.write("s.test", READS_OUTPUT + "CHECK: a\n", "a")],
                          "pass")
        chains = open_all(client, [project.chain(20000, f"{n}.test") for n in range(2)], "fail")
        matches = [Buffer(client, project.write(f"slow{n}.test", costly, output)) for n in range(2)]
        client.wait(lambda: sum(each["value"]["kind"] == "end"
                                for each in client.received("$/progress")) == 5)
        repairs = [code_actions(chain, 6, only=["quickfix"]) for chain in chains * 4]
        keys, hovers = [], []
        for number in range(40):
            start = time.perf_counter()
            small.replace(*("CHECK: a", "CHECK: b")[::1 - 2 * (number % 2)])
            small.diagnostics()
            middle = time.perf_counter()
            small.at("CHECK:", "hover")
            keys.append(middle - start)
            hovers.append(time.perf_counter() - middle)
        assert repairs and all(buffer.status()["state"] == "running" for buffer in matches)
    for title, times in (("keystroke", keys), ("hover", hovers)):
        yield (f"ms for a {title} (p95), behind two slow matches and eight code actions",
               statistics.quantiles(times, n=20)[-1] * 1e3, 20)


def opening(options):
    project = Project(options)
    path = project.chain(60000)
    with project.server() as client:
        def cpu_of(thread):
            stat = Path(f"/proc/{client.process.pid}/task/{thread}/schedstat").read_text()
            return int(stat.split()[0]) / 1e6

        client.notify("filecheck/visibleDocuments", uris=[])
        client.sync()
        before = cpu_of(client.process.pid)
        open_all(client, [path], "not-run")
        total = sum(map(cpu_of, os.listdir(f"/proc/{client.process.pid}/task"))) - before
        yield (f"% of the {total:.0f} ms of CPU to open {path.stat().st_size / 1e6:.1f} MB that "
               "are the main thread's", (cpu_of(client.process.pid) - before) / total * 100, 50)


def many_tests(options, count=200):
    checked, opened = Project(options), Project(options)
    checked.suite(count)
    of_check = cpu_seconds(lambda: checked.command("check", checked.folder, status=[0]))
    peaks = {}

    def open_and_watch():
        with opened.server() as client:
            def count_of(kind):
                return len(os.listdir(f"/proc/{client.process.pid}/{kind}"))

            def note_peaks():
                for kind in idle:
                    peaks[kind] = max(peaks.get(kind, 0), count_of(kind) - idle[kind])
                return all(client.latest.get(("filecheck/status", buffer.uri), {}).get("state")
                           == "idle" for buffer in buffers)

            client.sync()
            idle = {kind: count_of(kind) for kind in ("fd", "task")}
            buffers = [Buffer(client, path) for path in opened.suite(count)]
            client.wait(note_peaks)
            assert all(buffer.status()["verdict"] == "pass" for buffer in buffers)

    of_server = cpu_seconds(open_and_watch)
    yield (f"CPU of opening {count} tests, {of_server:.1f} s, over `check`'s, {of_check:.1f} s",
           of_server / of_check, 2)
    yield "descriptors meanwhile, above an idle server's", peaks["fd"], 64
    yield "threads meanwhile, above an idle server's", peaks["task"], 64


def memory(options):
    project = Project(options)
    with project.server() as client:
        def resident():
            status = Path(f"/proc/{client.process.pid}/status").read_text()
            return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1e3

        client.sync()
        idle = resident()
        buffers = open_all(client, [project.chain(3000, f"{n}.test") for n in range(40)], "fail")
        peak = resident()
        for buffer in buffers:
            buffer.close()
        time.sleep(2)
        yield (f"MB above an idle server's, 2 s after closing tests that took {peak - idle:.0f}",
               resident() - idle, 20)


def main():
    parts = {part.__name__: part for part in (growth, latency, opening, many_tests, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="a part to measure")
    parser.add_argument("--tools", default="/usr/lib/llvm-22/bin", help="a folder with opt and lit")
    parser.add_argument("--program", default=str(CHECKOUT / "build/filecheck-lsp"))
    options = parser.parse_args()
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    missed = False
    print("| Measure | Figure | Limit |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as options.scratch:
        for part in options.only or parts:
            for title, figure, limit in parts[part](options):
                print(f"| {title} | {figure:.1f} | {limit} |", flush=True)
                missed |= figure > limit
    return missed


if __name__ == "__main__":
    sys.exit(main())
