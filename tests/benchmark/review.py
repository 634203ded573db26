#!/usr/bin/env python3
"""Times the matching part of `review`: on real tests, and on made-up ones of growing size.

Use a release build on a quiet machine. It runs the tests' RUN lines. Times are in milliseconds, as
the program's verbose log gives them.
"""
import argparse
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
SIZES = [250, 1000, 4000, 16000]


def review_times(program, *arguments):
    done = subprocess.run([program, "review", "--json", "-j1", "--log-level", "verbose",
                           *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          text=True, errors="replace")
    found = re.findall(r"(\S+): reviewed in ([\d.]+) ms", done.stderr)
    if not found:
        raise SystemExit(f"no test was reviewed\n{done.stderr}")
    return {name: float(time) for name, time in found}


def write_weak_test(folder, functions, suffix):
    """Each function has a call that could be lost, and an operand that could be another."""
    output, test = [], ["; RUN: cat %S/out | FileCheck %s"]
    for n in range(functions):
        code = [f"define i32 @f{n}(i32 %x) {{", *["  call void @log()", "  fence acquire"] * 2,
                "  %y = add i32 %x, 1", "  ret i32 %y", "}"]
        output += code
        test += [f"; CHECK{suffix}: define i32 @f{n}(", "; CHECK: call void @log",
                 "; CHECK-NEXT: fence", "; CHECK: [[Y:%.*]] = add", "; CHECK: ret i32 [[Y:%.*]]",
                 *code]
    Path(folder, "out").write_text("\n".join(output))
    Path(folder, "t.ll").write_text("\n".join(test))
    return Path(folder, "t.ll")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="*", help="tests, or folders of tests")
    parser.add_argument("--program", default=CHECKOUT / "build/filecheck-lsp")
    parser.add_argument("--tool-path", action="append", default=[])
    options = parser.parse_args()
    if options.tests:
        flags = [word for folder in options.tool_path for word in ("--tool-path", folder)]
        times = review_times(options.program, *flags, *options.tests)
        print(f"{len(times)} tests, median {statistics.median(times.values()):.1f}; the slowest:")
        for name in sorted(times, key=times.get, reverse=True)[:5]:
            print(f"{times[name]:10.1f}  {name}")
    print(f"{'functions':>10}{'labels':>10}{'no labels':>10}")
    with tempfile.TemporaryDirectory() as scratch:
        for size in SIZES:
            tests = (write_weak_test(scratch, size, suffix) for suffix in ("-LABEL", ""))
            row = [max(review_times(options.program, test).values()) for test in tests]
            print(f"{size:10}{row[0]:10.1f}{row[1]:10.1f}")


if __name__ == "__main__":
    main()
