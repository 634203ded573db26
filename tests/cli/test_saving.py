"""How `check --fix` writes a file."""
import os
import signal
import subprocess

from project import PATIENCE_SECONDS, PROGRAM, ProjectTest

OUTDATED = "RUN: echo size is 2000 | FileCheck %s\nCHECK: size is 1\n"
MENDED = OUTDATED.replace("is 1", "is 2000")


class Saving(ProjectTest):
    def names(self):
        return sorted(path.name for path in self.project.iterdir())

    def test_the_owner_and_group_are_kept(self):
        path = self.write("a.test", OUTDATED)
        owner = (12345, 54321) if os.getuid() == 0 else (os.getuid(), max(os.getgroups() or [-1]))
        os.chown(path, *owner)
        before = path.stat()
        self.command("check", "--fix", "a.test")
        self.assertEqual((path.read_text(), path.stat().st_uid, path.stat().st_gid),
                         (MENDED, before.st_uid, before.st_gid))

    def test_a_file_with_several_names_is_fixed_once_and_stays_one(self):
        path = self.write("b.test", OUTDATED)
        (self.project / "a.test").symlink_to(path)
        os.link(path, self.project / "c.test")
        self.assertEqual(list(self.reports("check", "--fix", *self.names())), ["b.test"])
        self.assertEqual([(self.project / name).read_text() for name in self.names()], [MENDED] * 3)
        self.assertEqual(len(self.reports("check", *self.names())), 3)

    def test_a_read_only_file_is_refused(self):
        path = self.write("a.test", OUTDATED)
        path.chmod(0o444)
        done = self.command("check", "--fix", "a.test")
        self.assertEqual((done.returncode, path.read_text()), (2, OUTDATED))
        self.assertIn("a.test: it is read-only", done.stderr)

    def test_a_failed_write_loses_nothing(self):
        # The disk fills up once the new text has been tried, as far as the program can tell.
        text = "RUN: fill %s\n" + OUTDATED + "\n" * 100_000
        self.add_tool("fill", f'! grep -q "^CHECK.*2000" $1 || '
                              f'prlimit --pid $(cat {self.marker}) --fsize={len(text)}')
        path = self.write("a.test", text)
        os.link(path, self.project / "b.test")
        done = self.command("check", "--fix", "a.test",
                            preexec_fn=lambda: self.marker.write_text(str(os.getpid())))
        self.assertEqual((path.read_text(), self.names()), (text, ["a.test", "b.test"]))
        self.assertRegex(done.stderr, "cannot write .*a.test: File too large")

    def test_an_interrupt_leaves_no_draft(self):
        padding = ("x" * 999 + "\n") * 2000
        path = self.write("a.test", OUTDATED + padding)
        with subprocess.Popen([PROGRAM, "check", "--fix", path], env=self.env,
                              stdout=subprocess.DEVNULL) as fixing:
            while fixing.poll() is None and self.names() == ["a.test"]:
                pass
            fixing.send_signal(signal.SIGINT)
            fixing.wait(PATIENCE_SECONDS)
        self.assertEqual((self.names(), path.read_text()), (["a.test"], MENDED + padding))
