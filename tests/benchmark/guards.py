"""Measures the `fragile-` findings on an LLVM tree. It edits the tree, so give it a copy.

usage: guards.py PROGRAM BUILD KIND COUNT SEED < LIST_OF_TESTS

KIND is `untouched`, or the guard to take out: `asserts`, `back-end` or `triple`. Each test is put
back afterwards. BUILD has to be a release build that links to a shared libLLVM. Its lit tells
whether a guard matters, and tests are drawn until COUNT of them do.
"""
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

# A review tries none of these.
OTHER_TRIPLES = ["armv7-unknown-linux-gnueabihf", "aarch64-pc-windows-msvc", "arm64-apple-darwin",
                 "powerpc64-unknown-linux-gnu"]
BACK_ENDS = {name.lower(): name for name in """AArch64 AMDGPU ARM AVR BPF Hexagon Lanai LoongArch
    Mips MSP430 NVPTX PowerPC RISCV Sparc SPIRV SystemZ VE WebAssembly X86 XCore""".split()}
BACK_ENDS["ppc"] = "PowerPC"
GUARDS = {"asserts": r"(?m)REQUIRES: *asserts *$",
          "back-end": rf"(?m)REQUIRES: *({'|'.join(BACK_ENDS)})(?:-registered-target)? *$",
          "triple": r"(?<=%clang_cc1)(.*?) -triple[ =]x86_64[\w.-]*"}
# Without its assertion, a test may loop for ever.
LIMITS = ["prlimit", "--cpu=20", "--as=4000000000", "--core=0"]
# Clang's build generates these only for the back ends that it has. Either of Arm's brings them all.
GENERATED_HEADERS = {"RISCV": "*/include/*_vector.h", "ARM": "*/include/arm_[nfbsmcv]*.h"}
GENERATED_HEADERS["AArch64"] = GENERATED_HEADERS["ARM"]
HIDE_HEADERS = """
#include <errno.h>
#include <fnmatch.h>
int openat(int, const char *, int, ...);
int open(const char *path, int flags, int mode) {
  if (fnmatch("%s", path, 0) || !fnmatch("*/arm_cmse.h", path, 0))
    return openat(-100, path, flags, mode);
  errno = ENOENT;
  return -1;
}
"""


def reports(command, paths):
    done = subprocess.run([program, command, "--json", "-j1", "--build-dir", build, *paths],
                          capture_output=True, text=True)
    return {r["file"]: r for r in map(json.loads, done.stdout.splitlines())}


def fragile(report):
    return [d for d in report["diagnostics"] if d["code"].startswith("fragile-")]


@contextmanager
def rewritten(paths, replacement, pattern=None):
    texts = {Path(path): Path(path).read_bytes() for path in paths}
    try:
        for path, text in texts.items():
            path.write_bytes(re.sub((pattern or GUARDS[kind]).encode(), replacement.encode(), text))
        yield
    finally:
        for path, text in texts.items():
            path.write_bytes(text)


def lit(paths, replacement="", **environment):
    """Those that pass, and those that fail though they have their tools."""
    if not paths:
        return [], []
    with rewritten(paths, replacement), tempfile.NamedTemporaryFile() as log:
        subprocess.run([*LIMITS, f"{build}/bin/llvm-lit", "-j1", "--skip-test-time-recording", "-o",
                        log.name, *paths], env=os.environ | environment, capture_output=True)
        results = {"{}/test/{}".format(test["name"].split(" :: ")[0].lower(),
                                       test["name"].split(" :: ")[1]): test
                   for test in json.load(log)["tests"]}
    return ([path for path in paths if results[path]["code"] == "PASS"],
            [path for path in paths if results[path]["code"] == "FAIL" and
             not results[path]["output"].startswith("Exit Code: 127")])


def failing_without(back_end, paths):
    """A preloaded library keeps the back end from registering, and hides its headers."""
    parts = ["TargetInfo", "Target", "TargetMC", "AsmPrinter", "AsmParser", "Disassembler"]
    source = "".join(f"void LLVMInitialize{back_end}{part}(void) {{}}\n" for part in parts)
    if back_end in GENERATED_HEADERS:
        source += HIDE_HEADERS % GENERATED_HEADERS[back_end]
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/without.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-xc", "-", "-o", library], input=source,
                       text=True, check=True)
        # So that a folder which asks for the back end is skipped.
        with rewritten([f"{build}/test/lit.site.cfg.py"], r"\1",
                       rf"(targets_to_build = .*)\b{back_end}\b"):
            return lit(paths, LD_PRELOAD=library)[1]


def guard_of(path):
    return re.search(GUARDS[kind], Path(path).read_text("latin-1"))


def whose_guard_matters(paths):
    if kind == "asserts":
        return lit(paths)[1]
    if kind == "back-end":
        groups = {}
        for path in paths:
            groups.setdefault(BACK_ENDS[guard_of(path)[1]], []).append(path)
        failing = [path for group in groups.items() for path in failing_without(*group)]
        return lit([path for path in paths if path in failing])[0]
    indifferent = here = lit(paths, r"\1")[0]
    for triple in OTHER_TRIPLES:
        indifferent = lit(indifferent, rf"\1 -triple {triple}")[0]
    return [path for path in here if path not in indifferent]


def count_found(paths, title):
    code = "fragile-target" if kind == "triple" else f"fragile-{kind}"
    with rewritten(paths, r"\1" if kind == "triple" else ""):
        found = reports("review" if kind == "triple" else "lint", paths)
    missed = [path for path in paths if code not in [d["code"] for d in fragile(found[path])]]
    print(*missed, f"{len(paths) - len(missed)} of {len(paths)} found: {title}\n", sep="\n")


def measure_guards(paths):
    guarded = filter(guard_of, paths)
    drawn, needy = [], []
    while len(needy) < count and (batch := list(itertools.islice(guarded, count - len(needy) + 5))):
        drawn += batch
        needy += whose_guard_matters(batch)
    count_found(needy[:count], f"the guard matters, as in {len(needy)} of {len(drawn)} drawn")
    if kind != "triple":
        count_found(drawn[:count], "all that have the guard")
        count_found([path for path in drawn if path not in needy], "no need was shown")


def measure_untouched(paths):
    found = reports("review", paths[:count])
    for path, report in found.items():
        for finding in fragile(report):
            print(f"{path}:{finding['line']}: {finding['message'][:300]} [{finding['code']}]")
    passed = sum(report["verdict"] == "pass" for report in found.values())
    warned = sum(bool(fragile(report)) for report in found.values())
    print(f"{warned} of {len(found)}, of which {passed} pass")


if __name__ == "__main__":
    program, build, kind = sys.argv[1:4]
    count, seed = map(int, sys.argv[4:])
    tests = sorted(sys.stdin.read().splitlines())
    random.Random(seed).shuffle(tests)
    (measure_untouched if kind == "untouched" else measure_guards)(tests)
