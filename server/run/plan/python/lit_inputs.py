"""Notes what lit's configs depend on: files that they read, tools that they start, variables."""
import importlib
import os
import shutil
import sys
from typing import Any, Dict, List, Optional, Set, Tuple


def state_of(path: str) -> Tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_ctime_ns


class Inputs:
    def __init__(self) -> None:
        self.wanted = True  # An audit hook cannot be removed.
        self.configs: List[str] = []
        self.read: Set[str] = set()
        self.written: Set[str] = set()
        self.tools: Dict[str, Tuple[int, ...]] = {}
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
        self.note_misses(importlib.import_module("lit.util"), "paths", 0)
        self.note_misses(shutil, "path", 1)
        sys.addaudithook(self.note)

    def note_misses(self, module: Any, keyword: str, position: int) -> None:
        """A tool that the module's `which` does not find may yet appear in the folders searched."""
        which = module.which

        def noting_which(*words: Any, **named: Any) -> Any:
            found = which(*words, **named)
            if not found:
                path: Optional[str] = dict(enumerate(words[1:])).get(position, named.get(keyword))
                self.read.update(str(path or os.environ.get("PATH", "")).split(os.pathsep))
            return found

        module.which = noting_which

    def note(self, event: str, details: Tuple[Any, ...]) -> None:
        if not self.wanted:
            return
        if event == "open" and isinstance(details[0], str):
            (self.written if details[2] & (os.O_WRONLY | os.O_RDWR) else self.read).add(details[0])
        elif event == "subprocess.Popen":
            for folder in os.get_exec_path(details[3]):
                tool = os.path.join(folder, os.fsdecode(details[0]))
                self.read.add(tool)
                self.tools.setdefault(tool, state_of(tool))
                if os.access(tool, os.X_OK):
                    break

    def changed_tools(self) -> List[str]:
        """Those that are not what a config started, as when a linker was still writing them."""
        return [tool for tool, state in self.tools.items() if state != state_of(tool)]

    def take_files(self) -> Set[str]:
        """Those that were read since the last call."""
        ignored = ("/dev/", "/proc/", "/sys/", os.path.dirname(os.__file__) + os.sep,
                   os.path.dirname(__file__) + os.sep)
        read, self.read = self.read - self.written, set()
        return {path for path in read if os.path.isabs(path) and not path.startswith(ignored)
                and not path.endswith(".pyc")}
