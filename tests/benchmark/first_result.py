#!/usr/bin/env python3
"""Times the first result after an edit to the code of slow tests, beside lit. It runs them.

The edit adds a blank to a `ret` or `return`, so a provisional failure is a false alarm. Use a
release build on a quiet machine. Times are medians, in milliseconds.
"""
import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmark import CHECKOUT, server, spread, timed
from lsp_buffer import Buffer


def time_edit(buffer, offset):
    """Returns the time to the first result, its status, and the time to the last."""
    def has_result():
        status = buffer.status()
        return (status.get("provisional") or not status["stale"]) and status

    start = time.perf_counter()
    buffer.splice(offset, offset, " ")
    status = buffer.client.wait(has_result)
    first = time.perf_counter() - start
    buffer.idle()
    return first * 1e3, status, (time.perf_counter() - start) * 1e3


def measure(options, scratch, path):
    options.folder = Path(options.trust or path.parent)
    with server(options, scratch) as client:
        buffer = Buffer(client, path)
        returns = [found.end() for found in re.finditer(r"(?m)^ +ret(urn)? ", buffer.text)]
        if buffer.idle() != "pass" or not returns:
            return f"| {path.name} | does not pass, or has no function that returns |"
        places = spread(returns[len(returns) // 4:], options.edits)
        firsts, statuses, lasts = zip(*(time_edit(buffer, place) for place in reversed(places)))
    lit = timed(subprocess.run, [options.lit, "-q", path], check=True, capture_output=True)
    previews = [status["verdict"] for status in statuses if status.get("provisional")]
    first = statistics.median(firsts)
    return (f"| {path.name} | {lit:.0f} | {first:.0f} | {first / lit:.0%} | "
            f"{statistics.median(lasts):.0f} | {len(previews)} of {len(places)} | "
            f"{previews.count('fail')} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", type=Path, nargs="+")
    parser.add_argument("--trust", help="a folder with the tests, their suite and its build")
    parser.add_argument("--edits", type=int, default=3, help="how many functions to edit in each")
    parser.add_argument("--lit", default="lit", help="a lit that can run the tests")
    parser.add_argument("--tool-path", action="append", default=[], help="a folder of tools")
    parser.add_argument("--program", default=str(CHECKOUT / "build/filecheck-lsp"))
    options = parser.parse_args()

    print("| Test | lit | first result | of lit | full run | provisional | false alarms |")
    print("|---|" + "--:|" * 6)
    with tempfile.TemporaryDirectory() as scratch:
        for path in options.tests:
            print(measure(options, scratch, path.resolve()), flush=True)


if __name__ == "__main__":
    main()
