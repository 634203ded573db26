"""The settings of editors/helix, in Helix in a terminal, worked by keys and read off the screen."""
import os
import shutil
import subprocess
import time
from pathlib import Path

from lsp_client import PATIENCE_SECONDS
from server_test import CHECKOUT, PROGRAM, ServerTest

FIXTURES = CHECKOUT / "tests/editors/fixtures"


class Helix(ServerTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(FIXTURES, self.project, dirs_exist_ok=True)
        shutil.copytree(CHECKOUT / "editors/helix", self.scratch / "config/helix")
        self.env["PATH"] = os.pathsep.join(
            [str(self.tools), str(Path(PROGRAM).parent), self.env["PATH"]])

    def tmux(self, *words):
        return subprocess.run(["tmux", "-u", "-S", self.scratch / "tmux", "-f", os.devnull, *words],
                              env=self.env, check=True, capture_output=True, text=True).stdout

    def edit(self, name):
        self.tmux("new-session", "-d", "-x", "200", "-y", "30", "-c", self.project, "hx", name)
        self.addCleanup(self.tmux, "kill-server")
        self.see("NOR")

    def trust(self):
        subprocess.run([PROGRAM, "trust", self.project], env=self.env, check=True,
                       capture_output=True)

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def wait(self, condition, what):
        """A terminal tells of no change, so it is read again and again."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition(screen := self.tmux("capture-pane", "-p")):
            self.assertLess(time.monotonic(), deadline, f"no {what} in\n{screen}")

    def see(self, text):
        self.wait(lambda screen: text in screen, text)

    def select(self, regex):
        self.keys("gg", "/", regex, "Enter")

    def change(self, regex, text):
        self.select(regex)
        self.keys("c", text)
        self.see("INS")
        self.keys("Escape")
        self.see("NOR")

    def act(self, title):
        self.keys("Space", "a")
        self.see(title)
        self.keys("Enter")

    def test_a_c_test_is_mended_and_explained_beside_clangd(self):
        self.trust()
        self.write("twice.c", (FIXTURES / "twice.c").read_text().replace("]], 2", "]], 3"))
        self.edit("twice.c")
        self.see("● 1")
        self.select("3$")
        self.see("in RUN lines 1 and 3")  # Only a finished run has fixes.
        self.act("Change `3` to `2`")
        self.wait(lambda screen: "[[OLD]], 2" in screen and "●" not in screen, "passing test")
        self.select(r"NEW\]")
        self.keys("h", "gd")
        self.see(" 11:")
        self.keys("Space", "k")
        self.see("%mul")

    def test_an_edited_run_line_runs_by_its_code_action_and_not_by_a_save(self):
        self.write("a.ll", "; RUN: echo a | FileCheck %s\n; RUN: mark first\n; CHECK: a\n")
        self.edit("a.ll")
        self.see("filecheck-lsp trust")
        self.trust()
        self.wait(lambda _: self.marks() == ["first"], "run")
        self.change("first", "second")
        self.keys(":w", "Enter")
        self.see("written")
        self.keys("Space", "a")
        self.see("Run the edited RUN lines")
        self.assertEqual(self.marks(), ["first"])
        self.keys("Enter")
        self.wait(lambda _: self.marks() == ["first", "second"], "second run")

    def test_rename_and_the_way_to_the_output(self):
        self.trust()
        self.write("fold.ll", (FIXTURES / "fold.ll").read_text() + "; CHECK: absent\n")
        self.edit("fold.ll")
        self.see("● 1")
        self.select("SHIFT")
        self.keys("Space", "r")
        self.see("rename-to:")
        self.keys("C-u", "WIDE", "Enter")
        self.see("ret i32 [[WIDE]]")
        self.keys("gi")
        self.see("%product = shl")
