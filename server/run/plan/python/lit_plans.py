"""Has lit read and expand a test. Only the step that would run its commands is replaced."""
import copy
import importlib
import os
import re
from typing import Any, List

from lit_configs import Configs, Json
from lit_shell import parse

LITS_KEYWORDS = ("RUN:", "DEFINE:", "REDEFINE:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:",
                 "ALLOW_RETRIES:", "END.")
SCRIPT_FILE = os.path.join(os.path.dirname(__file__), "script")


class Plans:
    def __init__(self, setup: Json, configs: Configs) -> None:
        self.setup = setup
        self.configs = configs
        self.options = importlib.import_module("lit.cl_arguments").parse_args()
        self.source_path = ""
        self.expanded: Json = {}
        self.runner: Any = importlib.import_module("lit.TestRunner")
        self.lits_reader = self.runner.parseIntegratedTestScriptCommands
        self.lits_substitutions = self.runner.getDefaultSubstitutions
        self.runner.parseIntegratedTestScriptCommands = self.read_script
        self.runner.getDefaultSubstitutions = self.substitutions
        self.runner._runShTest = self.record

    def read_script(self, path: str, keywords: Any) -> List[Any]:
        """The script comes from the editor's buffer, never from a file that may be half saved. But
        nothing holds back a half-typed line with a format's own keyword, so those must be saved."""
        def read(file: str, wanted: Any) -> List[Any]:
            return list(self.lits_reader(file, wanted))

        if path != self.source_path:
            return read(path, keywords)
        script = read(SCRIPT_FILE, keywords)
        if set(keywords) <= set(LITS_KEYWORDS) or not os.path.isfile(path):
            return script
        saved = read(path, keywords)
        if read(path, LITS_KEYWORDS) == read(SCRIPT_FILE, LITS_KEYWORDS):
            return saved
        own = [line for line in saved if line[1] not in LITS_KEYWORDS]
        return sorted(script + own, key=lambda line: int(line[0]))

    def substitutions(self, test: Any, _folder: str, _base: str, *rest: Any, **named: Any) -> Any:
        """Those of the settings, then lit's, with placeholders for the paths."""
        names = self.setup["placeholders"]
        stand_in = copy.copy(test)
        stand_in.getSourcePath = lambda: names["test"]
        base = os.path.splitext(names["temporary"])[0]
        own = [(re.escape(key) + (r"\b" if re.match(r"\w", key[-1]) else ""), value)
               for key, value in self.setup["substitutions"]]
        # lit 22 doubles the backslashes of a replacement itself.
        if not hasattr(self.runner, "_expandLateSubstitutions"):
            own = [(key, value.replace("\\", "\\\\")) for key, value in own]
        return own + self.lits_substitutions(stand_in, os.path.dirname(base), base, *rest, **named)

    def record(self, test: Any, _lit_config: Any, external: bool, script: Any, _base: str) -> Any:
        self.expanded = self.expanded or self.describe(test, bool(external), script)
        results = importlib.import_module("lit.Test")
        return results.Result(results.PASS)

    def describe(self, test: Any, external: bool, script: List[str]) -> Json:
        lit_config = self.configs.lit_config
        parts = [re.fullmatch(r"(?:%dbg\([^)]*?(\d*)\))?\s*(.*)", line, re.S) for line in script]
        commands = [{"line": int(part[1] or 0), "text": part[2]} for part in parts if part]
        # lit's own shell runs nothing of a test if it cannot parse all of it.
        for command in [] if external else commands:
            try:
                if not parse(test, lit_config, str(command["text"])):
                    commands = [command]
                    break
            except self.runner.ScriptFatal:
                return {"status": "unresolved", "line": command["line"],
                        "reason": "its shell cannot parse this command"}
        trivial = parse(test, lit_config, ":")
        assert trivial
        return {"status": "ready", "bash": external, "commands": commands,
                "environment": {name: str(value) for name, value in trivial.environment.items()},
                "pipefail": bool(test.config.pipefail), "retries": test.allowed_retries,
                "xfail": bool(test.isExpectedToFail())}

    def expand(self, test: Any) -> Json:
        self.source_path, self.expanded = test.getSourcePath(), {}
        try:
            importlib.import_module("lit.main").mark_xfail([test], self.options)
            early = test.config.test_format.execute(test, self.configs.lit_config)
        except (Exception, SystemExit) as error:  # lit, too, makes a format's fault one test's.
            return {"status": "unresolved", "reason": str(error)}
        if self.expanded:
            return self.expanded
        code, output = early if isinstance(early, tuple) else (early.code, early.output)
        return {"status": "unresolved" if code.isFailure else "unsupported", "reason": output}

    def plan(self, path: str, script: bytes) -> Json:
        with open(SCRIPT_FILE, "wb") as file:
            file.write(script)
        reply = self.expand(self.configs.test(path))
        os.remove(SCRIPT_FILE)  # ext4 would write a file that is truncated to the disk at once.
        return {**reply, "files": sorted(self.configs.inputs.take_files())}
