"""Asks lit how it would run some tests, and runs none of them.

Usage: lit_probe.py LIT_SCRIPT REQUEST_FILE REPLY_FILE

lit parses its options, loads the configs and expands each test. Only the step that would run the
commands is replaced. It works with lit 14 to 22, and is compiled into filecheck-lsp.
"""
import copy
import importlib
import json
import os
import re
import runpy
import sys
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

Json = Dict[str, Any]

SITE_CONFIGS = ("lit.site.cfg.py", "lit.site.cfg")
MAX_SITE_DEPTH = 6
MAX_SITES_TRIED = 8


def is_within(path: str, folder: str) -> bool:
    return os.path.commonpath([path, folder]) == folder


def site_configs(build: str) -> Iterator[str]:
    for folder, children, files in os.walk(build):
        deep = os.path.relpath(folder, build).count(os.sep) >= MAX_SITE_DEPTH
        children[:] = [c for c in children if not deep and c not in ("CMakeFiles", "Output")]
        yield from [os.path.join(folder, name) for name in SITE_CONFIGS if name in files][:1]


def likeness(site: str, source_folder: str) -> Tuple[bool, int]:
    """How likely a site config is to be for a source folder, judged without running it."""
    with open(site, errors="replace") as file:
        text = file.read()
    relative = os.path.relpath(source_folder, os.path.dirname(site))
    tails = [path.split(os.sep)[::-1] for path in (os.path.dirname(site), source_folder)]
    shared = sum(1 for ours, theirs in zip(*tails) if ours == theirs)
    return source_folder in text or relative in text, shared


def spellable(substitutions: Any) -> Iterator[Tuple[str, str]]:
    """lit's keys are regexes. Gives the `%name` that each spells, if it needs no arguments."""
    for entry in substitutions:
        try:
            key, value = re.compile(entry[0]), str(entry[1])
        except (re.error, TypeError, IndexError):  # lit reports it when it expands a test.
            continue
        found = re.search(r"%(?:[\w{}:/-]|\\[{}+.-])+", key.pattern.replace(r"\b", ""))
        name = found[0].replace("\\", "") if found else ""
        if name and key.search(name):
            yield name, value.strip()


class Inputs:
    """What the configs depend on: files that they read, tools that they start, and variables."""

    def __init__(self) -> None:
        self.configs: List[str] = []
        self.read: Set[str] = set()
        self.written: Set[str] = set()
        self.variables: Set[str] = set()
        config_type: Any = importlib.import_module("lit.TestingConfig").TestingConfig
        environment_type: Any = type(os.environ)
        load, look_up = config_type.load_from_path, environment_type.__getitem__

        def noting_load(config: Any, path: str, lit_config: Any) -> Any:
            self.configs.append(os.path.abspath(path))
            return load(config, path, lit_config)

        def noting_look_up(environment: Any, name: Any) -> Any:
            # Starting a tool copies the whole environment, which is no use of each variable.
            caller = sys._getframe(1).f_code.co_name
            if isinstance(name, str) and caller not in ("__iter__", "__init__", "copy"):
                self.variables.add(name)
            return look_up(environment, name)

        config_type.load_from_path = noting_load
        environment_type.__getitem__ = noting_look_up
        sys.addaudithook(self.note)

    def note(self, event: str, details: Tuple[Any, ...]) -> None:
        if event in ("open", "subprocess.Popen") and isinstance(details[0], str):
            writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
            (self.written if writes else self.read).add(details[0])

    def files(self) -> List[str]:
        ignored = ("/dev/", "/proc/", "/sys/", os.path.dirname(os.__file__) + os.sep,
                   os.path.dirname(os.path.abspath(__file__)) + os.sep)
        return sorted(path for path in self.read - self.written
                      if os.path.isabs(path) and not path.startswith(ignored)
                      and not path.endswith(".pyc"))


class Probe:
    def __init__(self, request: Json, lit_config: Any) -> None:
        self.request = request
        self.lit_config = lit_config
        self.discovery: Any = importlib.import_module("lit.discovery")
        self.runner: Any = importlib.import_module("lit.TestRunner")
        self.tests: Any = importlib.import_module("lit.Test")
        self.formats: Any = importlib.import_module("lit.formats")
        self.configurations: List[Json] = []
        self.by_folder: Dict[Tuple[str, ...], Tuple[Any, int]] = {}
        self.local_configs: Dict[Any, Any] = {}
        self.script_file = ""
        self.expanded: Json = {}
        self.replace_execution()

    def replace_execution(self) -> None:
        runner, names = self.runner, self.request["placeholders"]
        read_script = runner.parseIntegratedTestScriptCommands
        substitutions = runner.getDefaultSubstitutions

        def with_placeholders(test: Any, _folder: str, _base: str, *rest: Any, **named: Any) -> Any:
            stand_in = copy.copy(test)
            stand_in.getSourcePath = lambda: names["test"]
            base = os.path.splitext(names["temporary"])[0]
            own = [(re.escape(key) + (r"\b" if re.match(r"\w", key[-1]) else ""), value)
                   for key, value in self.request["substitutions"]]
            # lit 22 doubles the backslashes of a replacement itself.
            if not hasattr(runner, "_expandLateSubstitutions"):
                own = [(key, value.replace("\\", "\\\\")) for key, value in own]
            return own + substitutions(stand_in, os.path.dirname(base), base, *rest, **named)

        def record(test: Any, _lit_config: Any, external: bool, script: Any, _base: str) -> Any:
            parts = [re.fullmatch(r"(?:%dbg\([^)]*?(\d*)\))?\s*(.*)", c, re.S) for c in script]
            self.expanded = self.expanded or {
                "status": "ready", "bash": bool(external), "retries": test.allowed_retries,
                "xfail": bool(test.isExpectedToFail()),
                "commands": [{"line": int(p[1] or 0), "text": p[2]} for p in parts if p]}
            return self.tests.Result(self.tests.PASS)

        # The script comes from the editor's buffer, never from a file that may be half saved.
        runner.parseIntegratedTestScriptCommands = (
            lambda _path, keywords: read_script(self.script_file, keywords))
        runner.getDefaultSubstitutions = with_placeholders
        runner._runShTest = record

    def suite_folders(self, path: str) -> Iterator[str]:
        """Folders whose config may define the suite of the test at `path`, likeliest first."""
        config = self.request["config"]
        own = [os.path.dirname(config)] if config else []
        mapped = {os.path.realpath(source): site
                  for source, site in self.lit_config.params.get("config_map", {}).items()}
        if config and os.path.realpath(config) in mapped:
            yield os.path.dirname(mapped[os.path.realpath(config)])
        if os.path.basename(config) in SITE_CONFIGS:
            yield from own
        for build in self.request["buildFolders"]:
            sites = sorted(site_configs(build), reverse=True,
                           key=lambda site: likeness(site, os.path.dirname(config or path)))
            yield from (os.path.dirname(site) for site in sites[:MAX_SITES_TRIED])
        yield from own

    def load_suite(self, path: str) -> Optional[Any]:
        for folder in self.suite_folders(path):
            try:
                suite, _ = self.discovery.getTestSuite(folder, self.lit_config, {})
            except SystemExit:  # lit has printed why.
                continue
            if suite and is_within(path, os.path.realpath(suite.source_root)):
                return suite
        return None

    def configuration(self, suite: Any, folder: Tuple[str, ...]) -> Tuple[Any, int]:
        if folder not in self.by_folder:
            config = self.discovery.getLocalConfig(
                suite, folder, self.lit_config, self.local_configs)
            config.available_features = {*config.available_features, *self.request["features"]}
            local = [suite.getSourcePath(folder[:size] + (name,))
                     for size in range(len(folder) + 1)
                     for name in self.lit_config.local_config_names]
            self.by_folder[folder] = config, len(self.configurations)
            self.configurations.append({
                "environment": {k: str(v) for k, v in config.environment.items()},
                "features": sorted(map(str, config.available_features)),
                "substitutions": list(spellable(config.substitutions)),
                "pipefail": bool(config.pipefail), "localConfigs": local,
                "worksInTestFolder": suite.exec_root == suite.source_root})
        return self.by_folder[folder]

    def describe(self, suite: Any, path: str, script_file: str) -> Json:
        parts = tuple(os.path.relpath(path, os.path.realpath(suite.source_root)).split(os.sep))
        try:
            config, index = self.configuration(suite, parts[:-1])
        except SystemExit:
            return {"status": "bad-config"}
        answer: Json = {"configuration": index, "isTest": not set(parts) & set(config.excludes)}
        if not isinstance(config.test_format, self.formats.ShTest):
            return {**answer, "status": "other-format"}
        if config.suffixes and not path.endswith(tuple(config.suffixes)):
            return {**answer, "isTest": False, "status": "unsupported",
                    "reason": "the suite's `config.suffixes` does not list this kind of file"}
        self.script_file, self.expanded = script_file, {}
        try:
            test = self.tests.Test(suite, parts, config)
            early = config.test_format.execute(test, self.lit_config)
        except Exception as error:  # lit, too, makes any fault of a format one test's.
            return {**answer, "status": "unresolved", "reason": str(error)}
        if self.expanded:
            return {**answer, **self.expanded}
        status = "unresolved" if early.code.isFailure else "unsupported"
        return {**answer, "status": status, "reason": early.output}

    def answer(self) -> Json:
        tests = [(os.path.join(os.path.realpath(os.path.dirname(test["path"])),
                               os.path.basename(test["path"])), test["script"])
                 for test in self.request["tests"]]
        inputs = Inputs()
        suite = self.load_suite(tests[0][0])
        reply: Json = {"configFiles": list(inputs.configs)}
        if suite:
            reply["suite"] = str(suite.name)
            reply["tests"] = [self.describe(suite, *test) for test in tests]
        # A local config that loads is a dependency of its own folders only.
        local = {path for entry in self.configurations for path in entry["localConfigs"]}
        return {**reply, "configurations": self.configurations,
                "files": [path for path in inputs.files() if path not in local],
                "variables": sorted(inputs.variables),
                "version": importlib.import_module("lit").__version__}


def main(lit_script: str, request_file: str, reply_file: str) -> None:
    with open(request_file, encoding="utf-8") as file:
        request = json.load(file)
    sys.path[0] = os.path.dirname(lit_script)
    # A build's llvm-lit sets up the import path, and maps source configs to site configs.
    parameters = runpy.run_path(lit_script).get("builtin_parameters", {})

    def answer_instead(lit_config: Any, *_: Any) -> None:
        reply = Probe(request, lit_config).answer()
        with open(reply_file, "w", encoding="utf-8", errors="replace") as file:
            json.dump(reply, file, ensure_ascii=False)
        sys.exit(0)

    discovery: Any = importlib.import_module("lit.discovery")
    discovery.find_tests_for_inputs = answer_instead
    sys.argv = [lit_script, request["tests"][0]["path"]]
    importlib.import_module("lit.main").main(parameters)


if __name__ == "__main__":
    main(*sys.argv[1:])
