"""Runs one call through the real FileCheck and through `match --json`, and compares the two."""
import json
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("FILECHECK_LSP", str(CHECKOUT / "build/filecheck-lsp"))
FILECHECK = Path(os.environ.get("LLVM_TOOLS", "/usr/lib/llvm-22/bin")) / "FileCheck"
OLDER_LLVMS = [int(version) for version in os.environ.get("OLDER_LLVMS", "14 19").split()]
MESSAGE = re.compile(r"(checks|input|command line):(\d+):(\d+): (\w+): (.*)")


@dataclass
class Case:
    checks: str
    output: str
    flags: list = field(default_factory=list)
    version: int = 22  # Of the FileCheck that is asked, and the dialect that we follow.

    def filecheck(self):
        return FILECHECK if self.version == 22 else f"/usr/lib/llvm-{self.version}/bin/FileCheck"


@dataclass
class Answer:
    status: int
    error_lines: list
    matches: dict  # (check line, input line) -> {"" or a capture's name: its first line of text}


def _run(command, folder):
    environment = {key: value for key, value in os.environ.items() if key != "FILECHECK_OPTS"}
    return subprocess.run([*command, "--input-file", "input", "checks"], cwd=folder,
                          env=environment, capture_output=True, timeout=60)


def _underlined(source, marker):
    """The texts that a `^~~` marker can stand for: a lone `^` is one character, or none."""
    found = re.fullmatch(r"( *)(\^~*)", marker)
    if not found:
        return None
    text = source[found.end(1):found.end(2)]
    return {text} if len(found[2]) > 1 else {text, ""}


def _ask_filecheck(case, folder):
    done = _run([case.filecheck(), "-v", "--dump-input=never", *case.flags], folder)
    lines = done.stderr.decode(errors="replace").split("\n") + ["", ""]
    columns_hold = case.output.isascii() and not re.search(r"[\t\r]", case.output)
    answer, directive, match = Answer(done.returncode, [], {}), None, {}
    for at, line in enumerate(lines):
        if not (found := MESSAGE.match(line)):
            continue
        place, number, _, level, message = found.groups()
        text = _underlined(lines[at + 1], lines[at + 2]) if columns_hold else None
        if level == "error" and place != "input":
            answer.error_lines.append(int(number) if place == "checks" else 0)
        elif level == "remark":
            directive = int(number)
        elif message == "found here":
            match = {"": text}
            answer.matches.setdefault((directive, int(number)), match)
        elif message.startswith('captured var "'):
            match[message.split('"')[1]] = text
    return answer


def _ask_ours(case, folder):
    done = _run([PROGRAM, "match", "--json", f"--dialect={case.version}", *case.flags], folder)
    report = json.loads(done.stdout)
    answer = Answer(done.returncode, [error["line"] for error in report["errors"]], {})
    for match in report["matches"]:
        answer.matches.setdefault((match["line"], match["inputLine"]),
                                  {"": match["text"], **match["captures"]})
    return answer


def _difference(theirs, ours):
    if theirs.status != ours.status:
        return f"status {ours.status}, not {theirs.status}"
    if theirs.status == 2:  # FileCheck stops at the first malformed line.
        agree = set(theirs.error_lines[-1:]) <= set(ours.error_lines)
    else:
        agree = theirs.status == 0 or set(theirs.error_lines or [0]) == set(ours.error_lines)
    if not agree:
        return f"errors on {ours.error_lines}, not {theirs.error_lines}"
    if theirs.status != 0:
        return None
    if theirs.matches.keys() != ours.matches.keys():
        return f"matches at {sorted(ours.matches)}, not {sorted(theirs.matches)}"
    for place, expected in theirs.matches.items():
        for name, texts in expected.items():
            text = ours.matches[place].get(name)
            if text is None or (texts and text.split("\n")[0] not in texts):
                return f"{name or 'the match'} at {place} is {text!r}, not one of {texts}"
    return None


def compare(case):
    """Returns FileCheck's status, and what we do differently or None."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "checks").write_bytes(case.checks.encode(errors="surrogateescape"))
        Path(folder, "input").write_bytes(case.output.encode(errors="surrogateescape"))
        theirs = _ask_filecheck(case, folder)
        if theirs.status < 0:  # It crashed, so there is nothing to agree with.
            return theirs.status, None
        return theirs.status, _difference(theirs, _ask_ours(case, folder))
