"""Tools that misbehave, hostile names, limits, and a machine that refuses."""
import fcntl
import os
import resource
import select
import signal
import subprocess
import time

from project import PATIENCE_SECONDS, PROGRAM, ProjectTest


class Misbehaviour(ProjectTest):
    def tearDown(self):
        self.assertEqual(list(self.tmp.iterdir()), [])

    def run_tool(self, body):
        self.add_tool("tool", body)
        return self.check("RUN: true\nRUN: tool | FileCheck %s\nCHECK: a\n")

    def lifeline(self):
        """A pipe for tools to hold. It gives a byte once they run, and ends once all are gone."""
        os.mkfifo(self.marker)
        descriptor = os.open(self.marker, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, descriptor)
        return descriptor, f"exec 3> {self.marker}; echo >&3"

    def assertReads(self, descriptor, *expected):
        for wanted in expected:
            self.assertTrue(select.select([descriptor], [], [], PATIENCE_SECONDS)[0])
            self.assertEqual(os.read(descriptor, 1), wanted)

    def test_a_missing_tool(self):
        self.assertOneError(self.check("RUN: absent | FileCheck %s\nCHECK: a\n"),
                            "fail", 1, "missing-tool", "`absent`.*toolPaths")

    def test_a_failure_shows_its_messages_without_escape_codes(self):
        self.assertOneError(self.run_tool(r"printf '\033[31mbad\033]0;x\007' >&2; exit 3"),
                            "fail", 2, "command-failed",
                            r"`tool` exited with status 3:\nbad\?]0;x\?$")

    def test_messages_that_went_to_filecheck_are_shown(self):
        for body, shown in (("seq 100; echo 'error: bad' >&2; seq 100", "error: bad\n1\n"),
                            ("seq 100; echo bad >&2", r"94\n(\d+\n)+bad$")):
            self.add_tool("tool", f"{body}; exit 1")
            self.assertOneError(self.check("RUN: tool 2>&1 | FileCheck %s\nCHECK: a\n"),
                                "fail", 1, "command-failed", f"status 1:\n{shown}")

    def test_messages_that_went_to_a_file_are_shown(self):
        self.add_tool("tool", "echo 'error: bad' >&2; exit 1")
        for command in ("tool 2> %t", "tool > %t 2>&1", "tool &> %t", "true && tool 2>> %t"):
            self.assertOneError(self.check(f"RUN: {command}\n"),
                                "fail", 1, "command-failed", "status 1:\nerror: bad$")

    def test_a_call_that_cannot_be_recorded_is_no_expected_failure(self):
        self.add_tool("cramped", """trap '' XFSZ; ulimit -f 1; FileCheck "$@" """)
        for lines in ("RUN: seq 9999 | not cramped %s", "RUN: seq 9999 | cramped %s\nXFAIL: *"):
            self.assertOneError(self.check(f"{lines}\nCHECK: 1\n"),
                                "unresolved", 1, "run-error", "File too large")

    def test_no_descriptor_is_inherited(self):
        self.add_tool("tool", "ls -l /proc/$$/fd/")
        self.write("a.test", "RUN: tool | FileCheck %s\nCHECK-NOT: /marker\n")
        with open(self.marker, "w") as file, open(fcntl.fcntl(file, fcntl.F_DUPFD, 90)) as high:
            done = self.command("check", "a.test", pass_fds=[file.fileno(), high.fileno()])
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_a_lack_of_descriptors_never_passes(self):
        self.write("a.test", "RUN: echo b | FileCheck %s\nCHECK: a\n")
        for limit in range(33, 41):
            done = self.command("check", "a.test", preexec_fn=lambda: resource.setrlimit(
                resource.RLIMIT_NOFILE, (limit, limit)))
            self.assertRegex(done.stdout, r"open files \[run-error]|\[no-match]")

    def test_a_crash(self):
        self.assertOneError(self.run_tool("kill -SEGV $$"), "fail", 2, "command-failed",
                            "^`tool` crashed with signal 11$")

    def test_a_hang_ends_with_all_its_processes(self):
        self.configure(timeoutSeconds=1.5)
        pipe, hold = self.lifeline()
        self.assertOneError(self.run_tool(f"{hold}; trap '' TERM; sleep 1000 & sleep 1000"),
                            "fail", 2, "timeout", "1.5 s")
        self.assertReads(pipe, b"\n", b"")

    def test_a_process_in_the_background_ends_with_the_test(self):
        pipe, hold = self.lifeline()
        self.assertPasses(self.run_tool(f"{hold}; sleep 1000 > /dev/null & echo a"))
        self.assertReads(pipe, b"\n", b"")

    def test_nothing_outlives_a_killed_program(self):
        pipe, hold = self.lifeline()
        self.add_tool("tool", f"{hold}; sleep 1000 & sleep 1000")
        with subprocess.Popen([PROGRAM, "check", self.write("a.test", "RUN: tool\n")],
                              env=self.env) as program:
            self.assertReads(pipe, b"\n")
            program.send_signal(signal.SIGKILL)
        self.assertReads(pipe, b"")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while any(self.tmp.iterdir()) and time.monotonic() < deadline:
            os.sched_yield()

    def test_a_flood(self):
        for body in ("yes", "yes >&2"):
            self.assertOneError(self.run_tool(body), "fail", 2, "output-limit", "128 MB")

    def test_binary_output_and_reading_the_input(self):
        self.assertPasses(self.run_tool(r"cat; printf '\000\377\033a'"))

    def test_a_read_only_folder_is_removed(self):
        self.assertPasses(self.check("RUN: mkdir -p %t/a && chmod 0 %t/a %t\n"))

    def test_a_name_stays_a_name(self):
        self.add_tool("mark", f"touch {self.marker}")
        name = "$(mark) 'x/a b\"`mark`;mark;%s\\.test"
        self.write("$(mark) 'x/input", "input\n")
        test = """\
            RUN: sh -c "cat %S/input; echo %s" | FileCheck %s
            CHECK: input
            CHECK: /$(mark) 'x/a b"`mark`;mark;%s\\.test
            """
        self.assertPasses(self.check(test, name))
        self.write("lit.cfg.py",
                   "import lit.formats\nconfig.test_format = lit.formats.ShTest(True)")
        self.assertPasses(self.check(test, name))
        self.assertEqual(self.command("check", name).stderr, "")
        self.assertFalse(self.marker.exists())


class MisbehaviourInLitsShell(Misbehaviour):
    def setUp(self):
        super().setUp()
        self.write("lit.cfg.py", "import lit.formats\nconfig.test_format = lit.formats.ShTest()")

    def test_lits_own_message_is_shown(self):
        self.assertOneError(self.check("RUN: echo %{readfile:%t}\n"),
                            "fail", 1, "command-failed", "does not exist")

    def test_a_flood_that_only_lit_reads(self):
        for command in ("yes", "yes | head -1"):
            self.assertOneError(self.check(f"RUN: {command}\n"),
                                "fail", 1, "output-limit", "128 MB")


class Limits(ProjectTest):
    def test_a_huge_file_is_refused(self):
        os.truncate(self.write("huge.test", ""), 1 << 34)
        done = self.command("check", "huge.test")
        self.assertEqual(done.returncode, 2)
        self.assertIn("limit of 64 MB", done.stderr)

    def test_a_named_pipe_is_refused(self):
        os.mkfifo(self.project / "pipe")
        self.assertIn("not a regular file", self.command("lint", "pipe").stderr)

    def test_a_cache_that_cannot_be_written_changes_nothing(self):
        self.env["XDG_CACHE_HOME"] = str(self.write("file", ""))
        self.assertPasses(self.check("RUN: echo a | FileCheck %s\nCHECK: a\n"))

    def test_output_that_cannot_be_stored_never_passes(self):
        self.write("a.test", "RUN: seq 100000 | FileCheck %s\nCHECK-NOT: 99999\n")
        done = self.command("check", "a.test", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (4096, 4096)))
        self.assertEqual(done.returncode, 1, done.stdout)

    def test_a_missing_folder_gets_a_warning_where_it_matters(self):
        self.write(".filecheck-lsp.json", '{\n  "toolPaths": ["nowhere"]\n}')
        report = self.check("RUN: true\n")
        self.assertPasses(report)
        self.assertRegex(report["diagnostics"][0]["message"], r"json:2: `toolPaths` .*/nowhere")
        self.assertEqual(self.command("lint", "a.test").returncode, 0)

    def test_a_bad_settings_file_is_reported_and_changes_no_verdict(self):
        self.write(".filecheck-lsp.json", '{\n  "features": oops\n}')
        report = self.check("RUN: true\n")
        self.assertPasses(report)
        self.assertRegex(report["diagnostics"][0]["message"], r"\.filecheck-lsp\.json:2: .*invalid")
