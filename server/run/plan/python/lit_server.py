"""Keeps a suite's own lit loaded, to describe folders, expand tests and run their commands.

Usage: lit_server.py LIT_SCRIPT, with a socket as descriptor 3.

A new socket arrives over that one for each request. The request is a line of JSON and `size` more
bytes, and its answer is a line of JSON. The first request is the setup, and later ones are:

    folder  what the configs say about a folder
    plan    a test's commands, with lit's substitutions made
    begin   a fork of this process, which keeps that socket to run commands in lit's shell

The fork takes any number of runs, each a `begin`, a `command` for each command, and a `leave`.

It works with lit 14 to 22. The files of this folder are compiled into filecheck-lsp.
"""
import array
import gc
import importlib
import json
import os
import runpy
import socket
import sys
from typing import Any, Iterator, List, NoReturn, Tuple

from lit_configs import Configs, Json
from lit_plans import Plans
from lit_shell import Shell

CONTROL_DESCRIPTOR = 3


def connections() -> Iterator[socket.socket]:
    control = socket.socket(fileno=CONTROL_DESCRIPTOR)
    control.set_inheritable(False)
    while True:
        descriptors = array.array("i")
        _, passed, _, _ = control.recvmsg(1, socket.CMSG_LEN(descriptors.itemsize))
        if not passed:
            control.detach()  # It closes with this process, which is what the asker waits for.
            return
        descriptors.frombytes(passed[0][2])
        os.set_inheritable(descriptors[0], False)
        with socket.socket(fileno=descriptors[0]) as connection:
            yield connection


def requests(connection: socket.socket) -> Iterator[Tuple[Json, bytes]]:
    """Ends early if the asker has given up."""
    with connection.makefile("rb") as stream:
        for line in stream:
            if not line.endswith(b"\n"):
                return
            request = json.loads(line)
            body = stream.read(request["size"])
            if len(body) == request["size"]:
                yield request, body


def answer(connection: socket.socket, reply: Json) -> None:
    try:
        connection.sendall(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
    except ConnectionError:  # The asker has given up.
        pass


def serve_shell(connection: socket.socket, configs: Configs, first: Json) -> NoReturn:
    try:
        os.close(CONTROL_DESCRIPTOR)
        configs.inputs.wanted = False
        shell = Shell(configs.test(first["path"]), configs.lit_config)
        answer(connection, shell.begin(first))
        for request, body in requests(connection):
            if request["kind"] == "begin":
                answer(connection, shell.begin(request))
            elif request["kind"] == "command":
                answer(connection, shell.run(os.fsdecode(body), request))
            else:
                answer(connection, shell.leave())
    finally:
        os._exit(0)


def serve(lit_config: Any, *_: Any) -> NoReturn:
    incoming = connections()
    setup, _body = next(requests(next(incoming)))
    configs = Configs(setup, lit_config)
    plans = Plans(setup, configs)
    shells: List[int] = []
    for connection in incoming:
        shells = [shell for shell in shells if os.waitpid(shell, os.WNOHANG)[0] == 0]
        for request, body in requests(connection):
            if request["kind"] == "folder":
                answer(connection, configs.describe(request["path"]))
                gc.freeze()  # A fork need not copy the pages that the collector leaves alone.
            elif request["kind"] == "plan":
                answer(connection, plans.plan(request["path"], body))
            else:
                try:
                    shells.append(os.fork() or serve_shell(connection, configs, request))
                except OSError as error:
                    answer(connection, {"refusal": error.strerror})
            break
    for shell in shells:
        os.waitpid(shell, 0)
    os._exit(0)


def main(lit_script: str) -> None:
    os.chdir(os.path.dirname(__file__))
    sys.path[0] = os.path.dirname(lit_script)
    # A build's llvm-lit sets up the import path, and maps source configs to site configs.
    parameters = runpy.run_path(lit_script).get("builtin_parameters", {})
    # lit reads its options, and comes to `serve` where it would look for tests.
    discovery: Any = importlib.import_module("lit.discovery")
    discovery.find_tests_for_inputs = serve
    sys.argv = [lit_script, "."]
    importlib.import_module("lit.main").main(parameters)


if __name__ == "__main__":
    main(sys.argv[1])
