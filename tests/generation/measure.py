#!/usr/bin/env python3
"""Measures the checks that the server writes, with the real FileCheck.

For some functions of each file, it asks the server for their checks. FileCheck must accept the
output, and must reject it once one operand is changed. A file with RUN lines is a lit test: its
directives are left out and its RUN lines are run, as lit would. Any other file is an output.
Where new lines could change the output, as in a dump with positions, the edited test is run again.
"""
import argparse
import collections
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlparse

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from lsp_buffer import Buffer, edited, edits_by_uri  # noqa: E402
from lsp_client import FULL_CAPABILITIES, Client  # noqa: E402
from mutations import language_of, mutations  # noqa: E402
from server_test import LLVM, PROGRAM  # noqa: E402

#: For each kind of output: its comment mark, and how a function with a body starts.
OUTPUTS = {
    "LLVM IR": (";", r"define .*\{$"),
    "MLIR": ("//", r" *(func|llvm|gpu)\.func .*\{$"),
    "assembly": ("#", r"(?!\.?L)[\w.$]+:\s*(#|//|;|@)+ @"),
}
SOURCE_FUNCTION = r"define |\s*func\.func .*\{$|[A-Za-z+-].*\w\s*\(.*\)[\w ]*\{|[+-] ?\(.*\{"
#: Lit tests that are counted apart, by suffix. An assembler's test gets checks for the whole file.
OTHER_TESTS = {".mir": ("MIR tests", r"name: "), ".s": ("MC tests", r".*RUN:.*llvm-mc "),
               ".txt": ("MC tests", r".*RUN:.*llvm-mc ")}
DIRECTIVE = r"\s*(//|[;#@])+\s*(?!RUN|REQUIRES|UNSUPPORTED|XFAIL|(RE)?DEFINE)[A-Z][\w-]*(\{\w+\})?:"
TRAILING_DIRECTIVE = r"\s+//\s*CHECK[\w-]*:.*"


class Measurement:
    def __init__(self, options, scratch):
        self.options, self.scratch = options, scratch
        self.counts = collections.defaultdict(collections.Counter)
        self.env = {**os.environ, "XDG_CACHE_HOME": str(scratch / "cache"),
                    "XDG_CONFIG_HOME": str(scratch / "config"), "FILECHECK_OPTS": ""}
        self.client = Client([PROGRAM, "--stdio"], self.env, None)
        folders = [scratch] + [path if path.is_dir() else path.parent
                               for path in options.paths + options.trust]
        self.client.initialize(FULL_CAPABILITIES, {
            "toolPaths": [str(options.tools)], "trustedFolders": [str(each) for each in folders]})

    def measure(self, path):
        self.path, self.random = path, random.Random(path.name)
        text = path.read_bytes().decode(errors="replace")
        if "RUN:" in text:
            kind, header = OTHER_TESTS.get(path.suffix, ("lit tests", SOURCE_FUNCTION))
            text = "\n".join(re.sub(TRAILING_DIRECTIVE, "", line) for line in text.split("\n")
                             if not re.match(DIRECTIVE, line))
        elif (kind := language_of(text)) in OUTPUTS:
            mark, header = OUTPUTS[kind]
            if self.counts[kind]["files"] >= self.options.files:
                return
            name = f"{len(os.listdir(self.scratch))}.out"
            (self.scratch / name).write_text(text)
            text = f"{mark} RUN: cat %S/{name} | FileCheck %s --check-prefix=NEW\n{text}"
            path = (self.scratch / name).with_suffix(".test")
            path.write_text(text)
        else:
            return
        lines = [at for at, line in enumerate(text.split("\n")) if re.match(header, line)]
        if not lines or self.counts[kind]["files"] >= self.options.files:
            return
        if kind == "MC tests":
            del lines[1:]
        self.kind, buffer = kind, Buffer(self.client, path, text)
        buffer.idle()
        if calls := self.calls_of(buffer):
            self.counts[kind]["files"] += 1
            for line in self.random.sample(lines, min(len(lines), self.options.functions)):
                self.measure_function(buffer, line, calls, self.counts[kind])
        buffer.close()

    def calls_of(self, buffer):
        """The flags and the output of each call. Nothing if one of them cannot be repeated."""
        calls = []
        for call in buffer.request("filecheck/calls")["calls"]:
            start = call["location"]["range"]["start"]
            rest = "\n".join(buffer.text.split("\n")[start["line"]:])[start["character"]:]
            command = re.sub(r"\\\n.*?RUN:", " ", rest).split("\n")[0]
            command = re.sub(r"-?-input-file[= ]\S+|< *\S+|%s\b", "", command)
            if "outputUri" not in call or re.search(r"[%|&>]", command):
                return []
            output = Path(unquote(urlparse(call["outputUri"]).path)).read_text()
            calls.append((shlex.split(command)[1:], output))
        return calls

    def calls_after(self, buffer, edits):
        before = buffer.text
        buffer.replace(before, edited(before, edits))
        buffer.idle()
        calls = [] if buffer.status()["stale"] else self.calls_of(buffer)
        buffer.replace(buffer.text, before)
        buffer.idle()
        return calls

    def measure_function(self, buffer, line, calls, counts):
        place = {"line": line, "character": 0}
        actions = buffer.request("codeAction", range={"start": place, "end": place},
                                 context={"diagnostics": [], "only": ["refactor.rewrite"]})
        counts["functions"] += 1
        if self.kind == "MC tests":
            actions = [each for each in actions or [] if "whole file" in each["title"]]
        if not actions:
            return self.report("not offered", buffer.text.split("\n")[line])
        counts["written"] += 1
        edits = edits_by_uri(actions[0]["edit"])[buffer.uri]
        if self.options.show:
            print(actions[0]["title"], *(edit["newText"] for edit in edits), sep="\n")
        (self.scratch / "checks").write_text(edited(buffer.text, edits))
        if self.kind == "MIR tests" or any(language_of(out) not in OUTPUTS for _, out in calls):
            calls = self.calls_after(buffer, edits)
        results = [(call, self.filecheck(*call, "-v")) for call in calls]
        # A call for which nothing was written has no directives at all.
        results = [each for each in results if "no check strings found" not in each[1].stderr]
        if not results or any(result.returncode != 0 for _, result in results):
            return self.report("FAILS", actions[0]["title"])
        counts["pass"] += 1
        if "agree on" not in actions[0]["title"]:
            self.mutate(*self.random.choice(results), counts)

    def mutate(self, call, result, counts):
        flags, output = call
        found = re.findall(r"(-LABEL\S*)?: expected string found(?s:.*?)<stdin>:(\d+):",
                           result.stderr)
        # Earlier labels only step past namesakes.
        header = max((int(line) for label, line in found if label), default=0)
        lines = sorted({int(line) - 1 for _, line in found if int(line) > header})
        changes = mutations(output, lines, self.random)
        for description, changed in changes[:self.options.changes]:
            counts["changes"] += 1
            if self.filecheck(flags, changed()).returncode == 1:
                counts["caught"] += 1
            else:
                self.report("not caught", description)

    def filecheck(self, flags, output, *more):
        command = [self.options.tools / "FileCheck", self.scratch / "checks", *flags, *more,
                   "--dump-input=never", "--allow-unused-prefixes"]
        return subprocess.run(command, input=output, capture_output=True, text=True,
                              errors="replace", env=self.env)

    def report(self, what, detail):
        print(f"{self.path}: {what}: {detail[:300]}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=lambda path: Path(path).resolve())
    parser.add_argument("--tools", type=Path, default=LLVM, help="the folder of LLVM's programs")
    parser.add_argument("--trust", action="append", default=[], type=lambda at: Path(at).resolve(),
                        help="a folder above the paths that has their lit config")
    parser.add_argument("--files", type=int, default=200, help="at most, of each kind")
    parser.add_argument("--functions", type=int, default=3, help="at most, of each file")
    parser.add_argument("--changes", type=int, default=4, help="at most, for each function")
    parser.add_argument("--show", action="store_true", help="print the checks")
    parser.add_argument("--strict", action="store_true", help="fail on any miss at all")
    options = parser.parse_args()
    files = sorted(file for path in options.paths
                   for file in (path.rglob("*") if path.is_dir() else [path]) if file.is_file())
    random.Random(1).shuffle(files)
    with tempfile.TemporaryDirectory(prefix="generation-") as scratch:
        measurement = Measurement(options, Path(scratch).resolve())
        for file in files:
            measurement.measure(file)
        measurement.client.close()

    columns = ("files", "functions", "written", "pass", "changes", "caught")
    print(f"{'':10}", *(f"{column:>10}" for column in columns))
    for kind, counts in sorted(measurement.counts.items()):
        print(f"{kind:10}", *(f"{counts[column]:10}" for column in columns))
    total = sum(measurement.counts.values(), collections.Counter())
    missed = total["written"] < total["functions"] or total["caught"] < total["changes"]
    return not total["changes"] or total["pass"] < total["written"] or (options.strict and missed)


if __name__ == "__main__":
    sys.exit(main())
