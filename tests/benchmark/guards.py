"""Measures the `fragile-` findings on an LLVM tree. It edits the tree, so give it a copy.

usage: guards.py PROGRAM BUILD KIND COUNT SEED < LIST_OF_TESTS

KIND is `untouched`, or the guard to take out: `asserts`, `back-end` or `triple`. Each test is put
back afterwards. A triple matters if the test passes without it here, but not with one of ORACLES,
none of which a review tries.
"""
import json
import random
import re
import subprocess
import sys
from pathlib import Path

ORACLES = ["armv7-unknown-linux-gnueabihf", "aarch64-pc-windows-msvc", "arm64-apple-darwin",
           "powerpc64-unknown-linux-gnu"]
GUARDS = {
    "asserts": (r"(?m)REQUIRES: *asserts *$", "fragile-asserts"),
    "back-end": (r"(?m)REQUIRES: *(\w+-registered-target|x86|arm|aarch64|ppc|mips|riscv) *$",
                 "fragile-back-end"),
    "triple": (r"(?<=%clang_cc1)(.*?) -triple[ =][\w.-]+", "fragile-target")}


def reports(command, paths):
    done = subprocess.run([program, command, "--json", "--build-dir", build, *map(str, paths)],
                          capture_output=True, text=True)
    return {Path(r["file"]): r for r in map(json.loads, done.stdout.splitlines())}


def rewrite(texts, replacement):
    for path, text in texts.items():
        path.write_text(re.sub(GUARDS[kind][0], replacement, text), "latin-1")


def passing(texts, replacement):
    rewrite(texts, replacement)
    found = reports("check", texts) if texts else {}
    return {path: texts[path] for path, report in found.items() if report["verdict"] == "pass"}


def whose_triple_matters(texts):
    indifferent = here = passing(texts, r"\1")
    for triple in ORACLES:
        indifferent = passing(indifferent, rf"\1 -triple {triple}")
    return {path: text for path, text in here.items() if path not in indifferent}


def fragile(report):
    return [d for d in report["diagnostics"] if d["code"].startswith("fragile-")]


def measure_untouched(paths):
    found = reports("review", paths[:count])
    for path, report in found.items():
        for finding in fragile(report):
            print(f"{path}:{finding['line']}: {finding['message'][:300]} [{finding['code']}]")
    passed = sum(report["verdict"] == "pass" for report in found.values())
    warned = sum(bool(fragile(report)) for report in found.values())
    print(f"{warned} of {len(found)}, of which {passed} pass")


def measure_guards(paths):
    guard, code = GUARDS[kind]
    texts = {}
    for path in paths:
        if len(texts) < count and re.search(guard, text := path.read_text("latin-1")):
            texts[path] = text
    try:
        chosen = whose_triple_matters(texts) if kind == "triple" else texts
        rewrite(chosen, r"\1" if kind == "triple" else "")
        found = reports("review" if kind == "triple" else "lint", chosen)
    finally:
        for path, text in texts.items():
            path.write_text(text, "latin-1")
    missed = [p for p, report in found.items() if code not in [d["code"] for d in fragile(report)]]
    print(*missed, f"{len(found) - len(missed)} of {len(found)} found", sep="\n")


if __name__ == "__main__":
    program, build, kind = sys.argv[1:4]
    count, seed = map(int, sys.argv[4:])
    tests = sorted(map(Path, sys.stdin.read().splitlines()))
    random.Random(seed).shuffle(tests)
    (measure_untouched if kind == "untouched" else measure_guards)(tests)
