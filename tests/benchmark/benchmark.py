#!/usr/bin/env python3
"""Times the server on the largest passing tests in a folder of lit tests. It runs their RUN lines.

Use a release build on a quiet machine. Times are in milliseconds, as the client sees them.
"""
import argparse
import gc
import os
import re
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlparse

CHECKOUT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(CHECKOUT / "tests/support"))
from lsp_buffer import Buffer  # noqa: E402
from lsp_client import Client  # noqa: E402

PLACES = 20
ROUNDS = 3
FAILING_LINES = 300
COLUMNS = ["MB", "key p50", "key p95", "new line", "reopen", "hover", "definition", "rename",
           "peak MB", "of limit"]


@contextmanager
def server(options, scratch):
    environment = {**os.environ, "XDG_CACHE_HOME": f"{scratch}/cache",
                   "XDG_CONFIG_HOME": f"{scratch}/config"}
    client = Client([options.program], env=environment)
    client.initialize(settings={"trustedFolders": [str(options.folder.resolve()), scratch],
                                "toolPaths": options.tool_path, "timeoutSeconds": 600})
    try:
        yield client
    finally:
        client.close()


def timed(action, *arguments, **keywords):
    start = time.perf_counter()
    action(*arguments, **keywords)
    return (time.perf_counter() - start) * 1e3


def edit(buffer, line, start, end, text, end_line=None):
    buffer.change({"text": text, "range": {"start": {"line": line, "character": start},
                                           "end": {"line": end_line or line, "character": end}}})
    buffer.diagnostics()
    buffer.client.history.clear()  # An editor does not keep them, and new memory is slow.


def spread(items, count):
    return items[::max(1, len(items) // count)][:count]


def pattern_starts(text, prefixes):
    head = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, prefixes))})(-NEXT|-DAG)?: *(?=\S)")
    return [(number, found.end()) for number, line in enumerate(text.split("\n"))
            if (found := head.search(line)) and "RUN:" not in line]


def calls_of(buffer):
    """Each call that has run, as its prefixes and its output."""
    def output_of(call):
        uri = buffer.request("filecheck/output", call=call["call"])["uri"]
        return Path(unquote(urlparse(uri).path)).read_bytes()

    calls = buffer.request("filecheck/calls")["calls"]
    return [(call["prefixes"], output_of(call)) for call in calls if "outputUri" in call]


def peak_megabytes(process):
    """Only Linux tells this of a running process."""
    status = Path(f"/proc/{process.pid}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1e3 if status.exists() else 0


def time_requests(buffer, places):
    """On variables; in a test without any, on prefixes, whose renaming edits every line."""
    lines = buffer.text.split("\n")
    uses = [{"line": number, "character": found.start(1)} for number, line in enumerate(lines)
            if (found := re.search(r"\[\[(\w+)\]\]", line))]
    prefixes = [{"line": number, "character": re.search(r"[\w-]+:", lines[number]).start()}
                for number, _ in places[:3]]
    return [statistics.median(timed(buffer.request, method, position=place, **extra)
                              for place in spread(uses, PLACES) or prefixes)
            for method, extra in [("hover", {}), ("definition", {}),
                                  ("rename", {"newName": "A_FRESH_NAME"})]]


def measure(options, scratch, path, verdict="pass"):
    """Returns a row of the table and the test's calls, or None if it has another verdict."""
    with server(options, scratch) as client:
        buffer = Buffer(client, path)
        if buffer.idle() != verdict:
            return None
        calls = calls_of(buffer)
    places = spread(pattern_starts(buffer.text, {p for call in calls for p in call[0]}), PLACES)
    if not calls or not places:
        return None

    with server(options, scratch) as client:
        start = time.perf_counter()
        buffer = Buffer(client, path, buffer.text)
        buffer.status(verdict=verdict)
        reopen = (time.perf_counter() - start) * 1e3
        buffer.idle()
        keys = [timed(edit, buffer, line, column, end, text) for line, column in places * ROUNDS
                for end, text in ((column, "@@@"), (column + 3, ""))]
        requests = time_requests(buffer, places)
        peak = peak_megabytes(client.process)
        shifts = [timed(edit, buffer, line, 0, 0, *change) for line, _ in places[:5]
                  for change in (("\n",), ("", line + 1))]

    size = (path.stat().st_size + sum(len(output) for output in {call[1] for call in calls})) / 1e6
    return [size, statistics.median(keys), statistics.quantiles(keys, n=20)[-1],
            statistics.median(shifts), reopen, *requests, peak, peak / (20 * size + 30)], calls


def variants(path, calls):
    """Harder forms of a test, as (title, checks, output, verdict). They use its largest call."""
    prefixes, output = max(calls, key=lambda call: len(call[1]))
    run = ("RUN: cat %s.out | FileCheck %s --allow-unused-prefixes --check-prefixes="
           + ",".join(prefixes))
    checks = re.sub(r"\b(RUN|DEFINE|REQUIRES|UNSUPPORTED|XFAIL):", "", path.read_text())
    lines = checks.split("\n")
    for line, column in spread(pattern_starts(checks, prefixes), FAILING_LINES):
        lines[line] = f"{lines[line][:column]}wrong {lines[line][column:]}"
    checks = f"{run}\n{checks}"
    return [("its largest call alone", checks, output, "pass"),
            ("without labels", checks.replace("-LABEL:", ":"), output, "pass"),
            (f"with {FAILING_LINES} failing lines", "\n".join([run, *lines]), output, "fail"),
            ("ten times over", checks + checks.removeprefix(run) * 9, output * 10, "pass")]


def show(title, row):
    print(f"| {title} | " + " | ".join(f"{value:.0%}" if column == "of limit" else f"{value:.1f}"
                                       for column, value in zip(COLUMNS, row)) + " |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", type=int, default=5, help="how many tests to time")
    parser.add_argument("--tool-path", action="append", default=[], help="a folder of tools")
    parser.add_argument("--program", default=str(CHECKOUT / "build/filecheck-lsp"))
    options = parser.parse_args()
    gc.disable()  # Going through the client's history would pass for the server's time.

    files = [path.resolve() for path in options.folder.rglob("*") if path.is_file()]
    tests = (path for path in sorted(files, key=lambda path: -path.stat().st_size)
             if b"RUN:" in path.read_bytes())
    print(f"| Test | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    with tempfile.TemporaryDirectory() as scratch:
        measured = []
        while len(measured) < options.files and (path := next(tests, None)):
            if result := measure(options, scratch, path):
                show(path.name, result[0])
                measured.append((path, result[1]))
        if not measured:
            return f"no test in {options.folder} passes; are its tools on --tool-path?"
        for number, (title, checks, output, verdict) in enumerate(variants(*measured[0])):
            path = Path(scratch, f"{number}.test")
            path.write_text(checks)
            Path(f"{path}.out").write_bytes(output)
            if result := measure(options, scratch, path, verdict):
                show(f"the first, {title}", result[0])
            else:
                print(f"| the first, {title} | does not {verdict} |")


if __name__ == "__main__":
    sys.exit(main())
