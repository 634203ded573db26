"""Usage: demo.py PROGRAM [TOOL_FOLDER]...

Plays an editor, and prints the server's answers about the examples.
"""
import os
import sys
import tempfile
import textwrap
import time
from pathlib import Path

from lsp_buffer import Buffer
from lsp_client import FULL_CAPABILITIES, Client, Json

EXAMPLES = Path(__file__).resolve().parent


def heading(text: str) -> None:
    print(f"\n== {text}")


def show(buffer: Buffer, span: Json) -> None:
    start, end = span["start"], span["end"]
    print(f"{start['line'] + 1:4} | {buffer.text.splitlines()[start['line']]}")
    print(f"     | {' ' * start['character']}{'^' * max(1, end['character'] - start['character'])}")


def expect(buffer: Buffer, wanted: str) -> None:
    verdict = buffer.idle()
    print(f"{buffer.path.name}: {verdict}")
    if verdict != wanted:
        messages = [diagnostic["message"] for diagnostic in buffer.diagnostics()]
        sys.exit("\n".join([f"The verdict should be {wanted}.", *messages]))


def converse(client: Client) -> None:
    heading("Open the examples: the server runs clang and opt, and matches their output")
    names = ("widen.c", "strong.m", "shift.ll", "failing.c")
    widen, strong, shift, failing = (Buffer(client, EXAMPLES / name) for name in names)
    for buffer in (widen, strong, shift):
        expect(buffer, "pass")
    expect(failing, "fail")

    heading("Diagnostics in failing.c")
    for error in failing.errors():
        print(textwrap.indent(error["message"], "  "))
        show(failing, error["range"])

    heading("Type the right shift: the answer comes from the cached output")
    started = time.perf_counter()
    failing.replace("%count, 3", "%count, 4")
    errors = failing.errors()
    print(f"{len(errors)} errors, {(time.perf_counter() - started) * 1e3:.1f} ms after the edit")
    expect(failing, "pass")

    use = "ret [[LONG]] [[‸RESULT]]"
    heading("Hover on RESULT in widen.c")
    hover = widen.at(use, "hover")
    show(widen, hover["range"])
    print(textwrap.indent(hover["contents"]["value"], "  "))

    heading("Go to its definition: there is one for each prefix")
    for location in widen.at(use, "definition"):
        show(widen, location["range"])

    heading("Rename it to WIDE: the next function's RESULT is another variable")
    before = widen.text.splitlines()
    widen.apply(widen.at(use, "rename", newName="WIDE"))
    for number, (old, new) in enumerate(zip(before, widen.text.splitlines()), 1):
        if old != new:
            print(f"{number:4} - {old}\n{number:4} + {new}")
    expect(widen, "pass")
    print("\nThe edits were made in memory: the files are as they were.")


def main(program: str, *tool_paths: str) -> int:
    with tempfile.TemporaryDirectory() as home:
        client = Client([program], {**os.environ, "XDG_CACHE_HOME": home, "XDG_CONFIG_HOME": home})
        try:
            client.initialize({**FULL_CAPABILITIES, "textDocument": {}}, settings={
                "trustedFolders": [str(EXAMPLES)], "toolPaths": tool_paths})
            converse(client)
            client.request("shutdown")
            client.notify("exit")
        finally:
            status = client.close()
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
