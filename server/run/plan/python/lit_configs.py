"""Finds the suite of a folder, and has lit load its configs, each once."""
import contextlib
import copy
import functools
import importlib
import io
import os
import re
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Set, Tuple

from lit_inputs import Inputs

Json = Dict[str, Any]

SITE_CONFIGS = ("lit.site.cfg.py", "lit.site.cfg")
MAX_SITE_DEPTH = 6
MAX_SITES_TRIED = 8


class Failure(NamedTuple):
    """Why a config did not load."""
    cause: str
    lacks_site: bool = False  # It is a source config, and no site config came before it.


def is_within(path: str, folder: str) -> bool:
    return os.path.commonpath([path, folder]) == folder


@functools.lru_cache(maxsize=None)
def site_configs(build: str) -> List[str]:
    found = []
    for folder, children, files in os.walk(build):
        deep = os.path.relpath(folder, build).count(os.sep) >= MAX_SITE_DEPTH
        children[:] = [c for c in children if not deep and c not in ("CMakeFiles", "Output")]
        found += [os.path.join(folder, name) for name in SITE_CONFIGS if name in files][:1]
    return found


def site_rank(site: str, source_folder: str) -> Tuple[bool, int]:
    """How likely a site config is to be for a source folder, judged without running it."""
    with open(site, errors="replace") as file:
        text = file.read()
    relative = os.path.relpath(source_folder, os.path.dirname(site))
    tails = [path.split(os.sep)[::-1] for path in (os.path.dirname(site), source_folder)]
    shared = sum(1 for ours, theirs in zip(*tails) if ours == theirs)
    return source_folder in text or relative in text, shared


@functools.lru_cache(maxsize=None)
def spelling(key: Any) -> str:
    """lit's keys are regexes. Gives the `%name` that one spells, if it needs no arguments."""
    pattern = re.compile(key)
    found = re.search(r"%(?:[\w{}:/-]|\\[{}+.-])+", pattern.pattern.replace(r"\b", ""))
    name = found[0].replace("\\", "") if found else ""
    return name if pattern.search(name) else ""


def spellable(substitutions: Any) -> Iterator[Tuple[str, str]]:
    for entry in substitutions:
        try:
            if spelling(entry[0]):
                yield spelling(entry[0]), str(entry[1]).strip()
        except (re.error, TypeError, IndexError):  # lit reports it when it expands a test.
            continue


class Configs:
    def __init__(self, setup: Json, lit_config: Any) -> None:
        self.setup = setup
        self.lit_config = lit_config
        self.discovery: Any = importlib.import_module("lit.discovery")
        self.inputs = Inputs()
        self.files: Set[str] = set()
        self.suites: Dict[str, Tuple[Any, List[str]]] = {}  # With their config files.
        self.local_configs: Dict[Any, Any] = {}
        self.places: Dict[str, Tuple[Any, Tuple[str, ...]]] = {}  # A folder's suite and path in it.

    def attempt(self, load: Callable[[], Any]) -> Any:
        """What `load` returns, or a `Failure` made of what lit printed before it gave up."""
        messages = io.StringIO()
        try:
            with contextlib.redirect_stderr(messages):
                return load()
        except SystemExit as stop:
            text = messages.getvalue().strip() or f"it exited with {stop.code}"
        cause = text.splitlines()[-1].split("fatal: ")[-1]
        frames = [f"{file}:{line}: " for file, line in re.findall(r'File "(.*)", line (\d+)', text)
                  if file in self.inputs.configs]
        return Failure("".join(frames[-1:]) + cause)

    def candidates(self, folder: str) -> Iterator[Tuple[str, bool]]:
        """Folders whose config may define the suite of `folder`, likeliest first, and whether a
        failure to load each one is the suite's own."""
        config = self.setup["config"]
        own = [(os.path.dirname(config), True)] if config else []
        mapped = {os.path.realpath(source): site
                  for source, site in self.lit_config.params.get("config_map", {}).items()}
        if config and os.path.realpath(config) in mapped:
            yield os.path.dirname(mapped[os.path.realpath(config)]), True
        if os.path.basename(config) in SITE_CONFIGS:
            yield from own
        for build in self.setup["buildFolders"]:
            ranked = sorted(((site_rank(site, os.path.dirname(config) or folder), site)
                             for site in site_configs(build)), reverse=True)
            for (names_source, _), site in ranked[:MAX_SITES_TRIED]:
                yield os.path.dirname(site), names_source
        yield from own

    def find_suite(self, folder: str) -> Tuple[Any, List[str]]:
        """A suite, a `Failure` or None, and the config files."""
        for candidate, is_own in self.candidates(folder):
            if candidate not in self.suites:
                known = len(self.inputs.configs)
                loaded = self.attempt(
                    lambda: self.discovery.getTestSuite(candidate, self.lit_config, {})[0])
                self.suites[candidate] = loaded, self.inputs.configs[known:]
            suite, files = self.suites[candidate]
            if isinstance(suite, Failure):
                if is_own:
                    is_site = any(os.path.basename(file) in SITE_CONFIGS for file in files)
                    return Failure(suite.cause, lacks_site=not is_site), files
            elif suite and is_within(folder, os.path.realpath(suite.source_root)):
                return suite, files
        return None, []

    def local_config(self, suite: Any, parts: Tuple[str, ...]) -> Any:
        return self.discovery.getLocalConfig(suite, parts, self.lit_config, self.local_configs)

    def describe_in(self, suite: Any, parts: Tuple[str, ...]) -> Json:
        config = self.attempt(lambda: self.local_config(suite, parts))
        if isinstance(config, Failure):
            return {"status": "bad-config", "cause": config.cause}
        is_shell = isinstance(config.test_format, importlib.import_module("lit.formats").ShTest)
        return {
            "status": "shell-tests" if is_shell else "other-tests", "suite": str(suite.name),
            "environment": {name: str(value) for name, value in config.environment.items()},
            "features": sorted(map(str, {*config.available_features, *self.setup["features"]})),
            "substitutions": list(spellable(config.substitutions)),
            "suffixes": list(config.suffixes or []), "excludes": list(config.excludes or []),
            # Each folder on the way is judged by the config of the one that holds it.
            "excluded": any(name in (self.local_config(suite, parts[:depth]).excludes or [])
                            for depth, name in enumerate(parts)),
            "execRoot": "" if suite.exec_root == suite.source_root else
                        os.path.abspath(suite.exec_root),
            "pathInSuite": "/".join(parts)}

    def describe(self, folder: str) -> Json:
        real = os.path.realpath(folder)
        suite, config_files = self.find_suite(real)
        local: List[str] = []
        if isinstance(suite, Failure):
            reply = {"status": "no-site-config" if suite.lacks_site else "bad-config",
                     "cause": suite.cause}
        elif suite is None:
            reply = {"status": "outside"}
        else:
            relative = os.path.relpath(real, os.path.realpath(suite.source_root))
            parts = tuple(name for name in relative.split(os.sep) if name != ".")
            self.places[folder] = suite, parts
            local = [suite.getSourcePath(parts[:depth] + (name,))
                     for depth in range(len(parts) + 1)
                     for name in self.lit_config.local_config_names]
            reply = self.describe_in(suite, parts)
        # A local config is a dependency of its own folders only.
        self.files |= self.inputs.take_files() - set(local)
        return {**reply, "configFiles": config_files + list(filter(os.path.exists, local)),
                "files": sorted(self.files) + local, "variables": sorted(self.inputs.variables),
                "changedTools": self.inputs.changed_tools(),
                "version": importlib.import_module("lit").__version__}

    def test(self, path: str) -> Any:
        """lit's object for a test in a folder that was described. As under lit, what a format does
        to its config stays with that test."""
        suite, parts = self.places[os.path.dirname(path)]
        config = copy.copy(self.local_config(suite, parts))
        vars(config).update({name: copy.copy(value) for name, value in vars(config).items()
                             if isinstance(value, (list, dict, set))})
        config.available_features = {*config.available_features, *self.setup["features"]}
        test_type = importlib.import_module("lit.Test").Test
        return test_type(suite, (*parts, os.path.basename(path)), config)
