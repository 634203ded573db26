"""Many tests at once, and resources that run out. tests/benchmark/load.py has the timings."""
import os
import resource
import shutil
from pathlib import Path
from urllib.parse import urlparse

from server_test import DOUBLE, PROGRAM, ServerTest


class Load(ServerTest):
    def test_tests_that_wait_hold_no_thread_or_descriptor(self):
        cores = os.cpu_count()
        self.add_gate()
        command = f'ulimit -n {224 + 16 * cores} && exec "$0"'
        self.launch(["bash", "-c", command, PROGRAM]).initialize(settings=self.settings)
        first = [self.open(f"g{n}.test", "RUN: gate\n") for n in range(cores)]
        gates = [self.next_gate() for _ in first]
        buffers = [self.open(f"{n}.test", "RUN: true\n") for n in range(400)]
        for buffer in buffers:
            buffer.status(state="running")
        self.assertLess(len(os.listdir(f"/proc/{self.client.process.pid}/task")), 56 + 3 * cores)
        for gate in gates:
            gate.open()
        for buffer in buffers:
            buffer.status(state="idle", verdict="pass")

    def test_a_want_of_descriptors_is_reported_and_passes(self):
        edited = self.open_passing("edited.ll", "; RUN: mark saved\n" + DOUBLE)
        edited.replace("saved", "held")
        edited.idle()
        server = self.client.process.pid
        limits = resource.prlimit(server, resource.RLIMIT_NOFILE)
        resource.prlimit(server, resource.RLIMIT_NOFILE, (3, limits[1]))
        opened = self.open("opened.ll", DOUBLE)
        edited.replace("held", "half")
        message, *_ = self.client.wait(lambda: self.client.received("window/showMessage"))
        self.assertIn("Too many open files", message["message"])
        opened.status(verdict="not-run")
        edited.status()
        resource.prlimit(server, resource.RLIMIT_NOFILE, limits)
        opened.status(state="idle", verdict="pass")
        edited.status(state="idle", blocked="script-edited")
        self.assertEqual(self.marks(), ["saved"])

    def test_a_check_file_is_answered_for_the_text_that_was_asked_about(self):
        self.write("t.test", "RUN: echo a a | FileCheck %S/checks.inc\n")
        buffer = self.open("checks.inc", "CHECK: [[A:a]] [[A]]\n")
        request = self.client.start("filecheck/calls", textDocument={"uri": buffer.uri})
        buffer.replace("CHECK", "\nCHECK")
        self.assertEqual(self.client.result(request)["version"], 1)
        self.assertVerdict(buffer, "pass")

    def output_of(self, buffer):
        return Path(urlparse(buffer.command("showOutput", show=False)["uri"]).path)

    def test_a_deleted_output_folder_is_made_again(self):
        buffer = self.open_passing()
        shutil.rmtree(self.output_of(buffer).parent)
        self.assertIn("shl", self.output_of(buffer).read_text())

    def test_an_output_that_cannot_be_written_is_reported(self):
        buffer = self.open_passing()
        folder = self.output_of(buffer).parent
        shutil.rmtree(folder)
        folder.touch()
        self.output_of(buffer)
        message, = self.client.wait(lambda: self.client.received("window/showMessage"))
        self.assertIn(f"cannot make the folder {folder}", message["message"])
