"""lit's internal shell, one command at a time, in a process that serves one run after another.

lit parses and runs each command. This file steps in only where lit starts a program: to put the
stand-in in FileCheck's place, and to bound the output, all of which lit would hold in memory.
"""
import errno
import importlib
import os
import resource
import select
import signal
import subprocess
from typing import Any, Dict, List, NamedTuple, Optional

from lit_configs import Json

KEPT_BYTES = 16 << 10
POLL_MILLISECONDS = 50
SIGNAL_BASE = 128


class Parsed(NamedTuple):
    tree: Any
    environment: Dict[str, str]


class Intercepted(Exception):
    """Carries a parsed command out of lit."""


class Flooded(Exception):
    pass


class Refused(Exception):
    """The machine has no process, descriptor or memory to spare."""


def parse(test: Any, lit_config: Any, command: str) -> Optional[Parsed]:
    """What lit would run. For a malformed command lit 14 gives None, and later ones raise."""
    def intercept(tree: Any, state: Any, *_: Any, **_named: Any) -> None:
        raise Intercepted(Parsed(tree, state.env))

    runner: Any = importlib.import_module("lit.TestRunner")
    execute, runner.executeShCmd = runner.executeShCmd, intercept
    try:
        runner.executeScriptInternal(test, lit_config, "", [f"%dbg(RUN) {command}".strip()], "")
        return None
    except Intercepted as intercepted:
        return Parsed(*intercepted.args[0])
    finally:
        runner.executeShCmd = execute


def stages_of(tree: Any) -> List[Any]:
    return stages_of(tree.lhs) + stages_of(tree.rhs) if hasattr(tree, "op") else list(tree.commands)


class Meter:
    """Counts what a command writes to lit's pipes and temporary files."""

    def __init__(self, limit: int) -> None:
        self.left = limit
        self.files: List[Any] = []

    def drain(self, pipes: List[Any]) -> List[str]:
        """Reads the pipes to their ends, and returns the start of each. A pipe may be None."""
        kept = {pipe.fileno(): b"" for pipe in pipes if pipe}
        poller, unfinished = select.poll(), len(kept)
        for descriptor in kept:
            poller.register(descriptor, select.POLLIN)
        while unfinished:
            for descriptor, _ in poller.poll(POLL_MILLISECONDS):
                data = os.read(descriptor, 1 << 16)
                self.left -= len(data)
                kept[descriptor] += data[:KEPT_BYTES - len(kept[descriptor])]
                if not data:
                    poller.unregister(descriptor)
                    unfinished -= 1
            if sum(os.fstat(file.fileno()).st_size for file in self.files
                   if not file.closed) > self.left:
                raise Flooded()
        return [kept[pipe.fileno()].decode(errors="replace") if pipe else "" for pipe in pipes]


class Shell:
    """Any test of the suite will do for `test`: a run's own settings come with `begin`."""

    def __init__(self, test: Any, lit_config: Any) -> None:
        self.test, self.lit_config = test, lit_config
        self.runner: Any = importlib.import_module("lit.TestRunner")
        self.idle_group = os.getpgrp()
        self.state: Any = None
        self.stand_ins = ""
        self.output_limit = 0
        self.meter = Meter(0)
        self.variables: Dict[int, Dict[str, str]] = {}  # For the stand-in, by the id of a stage.
        self.stage: Any = None  # The one that lit is about to start.

        signal.signal(signal.SIGINT, signal.SIG_IGN)  # As in lit's workers.
        self.lits_redirect, self.runner.processRedirects = (self.runner.processRedirects,
                                                            self.redirect)
        self.popen: Any = subprocess.Popen
        setattr(subprocess, "Popen", self.start)

    def begin(self, request: Json) -> Json:
        """For the length of a run, it leads the process group of the run's commands."""
        os.setpgid(0, 0)
        os.chdir(request["folder"])
        self.test.config.pipefail = request["pipefail"]
        self.state = self.runner.ShellEnvironment(request["folder"], request["environment"])
        self.stand_ins, self.output_limit = request["standIns"], request["outputLimit"]
        limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: request["fileLimit"]}
        for kind, wanted in limits.items():
            soft, hard = resource.getrlimit(kind)
            if soft == resource.RLIM_INFINITY or soft > wanted:
                resource.setrlimit(kind, (wanted, hard))
        return {"group": os.getpid()}

    def leave(self) -> Json:
        """Steps out of the run's group, so that it lives on when that is killed."""
        os.setpgid(0, self.idle_group)
        return {}

    def redirect(self, stage: Any, source: Any, state: Any, opened: List[Any]) -> Any:
        self.stage = stage
        streams = self.lits_redirect(stage, source, state, opened)
        # Without their paths, lit does not read the whole files for its report.
        opened[:] = [(*entry[:-1], None) for entry in opened]
        return streams

    def start(self, words: List[str], **named: Any) -> Any:
        if self.variables.get(id(self.stage)):
            environment = named["env"] = {**named["env"], **self.variables[id(self.stage)]}
            if "PATH" in environment:
                environment["PATH"] = self.stand_ins + os.pathsep + environment["PATH"]
        try:
            process = self.popen(words, **named)
        except OSError as error:
            if error.errno in (errno.EAGAIN, errno.EMFILE, errno.ENFILE, errno.ENOMEM):
                raise Refused(error.strerror) from error
            raise
        meter = self.meter
        if isinstance(getattr(named["stderr"], "name", ""), int):  # A file without a name.
            meter.files.append(named["stderr"])
        process.communicate = lambda: tuple(meter.drain([process.stdout, process.stderr]))
        for pipe in process.stdout, process.stderr:
            if pipe:
                pipe.read = lambda pipe=pipe: meter.drain([pipe])[0]
        return process

    def prepare(self, tree: Any, details: Json) -> List[Any]:
        """Returns the command's own stages, which follow those that lit adds for its log."""
        stages = stages_of(tree)
        del stages[:2 if stages[0].args[0] == "@echo" else 1]
        wanted = details["stages"]
        if len(wanted) != len(stages):
            wanted = [details["anyStage"]] * len(stages)
        self.variables = {id(stage): own["variables"] for stage, own in zip(stages, wanted)}
        for stage, own in zip(stages, wanted):
            stage.args = [own["words"].get(word, word) if isinstance(word, str) else word
                          for word in stage.args]
        return stages

    def run(self, command: str, details: Json) -> Json:
        self.meter = Meter(self.output_limit)
        parsed = parse(self.test, self.lit_config, command)
        if not parsed:
            return {"status": 1, "errors": "lit's shell cannot parse this command"}
        stages = self.prepare(parsed.tree, details)
        results: List[Any] = []
        try:
            status = self.runner.executeShCmd(parsed.tree, self.state, results)[0]
        except self.runner.InternalShellError as error:  # Later versions catch it themselves.
            status = 127
            results.append(self.runner.ShellCommandResult(error.command, "", error.message, status,
                                                          False))
        except Flooded:
            return {"flooded": True}
        except Refused as refusal:
            return {"refusal": str(refusal)}
        except (Exception, KeyboardInterrupt) as error:
            return {"exception": str(error) or type(error).__name__}

        def as_in_bash(code: int) -> int:
            return SIGNAL_BASE - code if code < 0 else int(code)

        # lit copies a built-in command, but not its list of words.
        codes = {id(result.command.args): result.exitCode for result in results}
        own = [result for result in results if result.command.args[0] != "@echo"]
        return {"status": as_in_bash(status),
                "pipeline": [as_in_bash(codes.get(id(stage.args), 0)) for stage in stages],
                "output": "".join(result.stdout for result in own)[:KEPT_BYTES],
                "errors": "".join(result.stderr for result in results)[:KEPT_BYTES]}
