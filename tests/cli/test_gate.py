"""What a project's CI uses: --changed, lint --fix, SARIF and the pre-commit hook."""
import json
import subprocess
import textwrap

from project import CHECKOUT, PROGRAM, ProjectTest

OLD = """\
    # RUN: echo a b | FileCheck %s --check-prefixes=CHECK,FAST
    # CHECK: a
    # FAST-SAME: b
    # CHECK-NXET: c
    """


def found(reports):
    return {name: [(d["line"], d["code"]) for d in report["diagnostics"] if d["severity"] != "hint"]
            for name, report in reports.items()}


class Changed(ProjectTest):
    def setUp(self):
        super().setUp()
        self.env = {k: v for k, v in self.env.items() if not k.startswith("GIT_")}
        self.env.update(GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_SYSTEM="/dev/null")
        self.git("init", "-b", "main")
        self.test = self.write("test/a.test", OLD)
        self.write("test/b.test", OLD.replace("echo", "printf '%%s %%s'") + "# Another test.\n")
        self.commit()

    def git(self, *arguments):
        subprocess.run(["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *arguments],
                       cwd=self.project, env=self.env, check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-m", "t")

    def edit(self, old, new):
        self.test.write_text(self.test.read_text().replace(old, new))

    def changed(self, command="lint", *paths):
        return found(self.reports(command, "--changed", "main", *paths))

    def test_no_patch_is_no_fault(self):
        for command in ("lint", "check"):
            done = self.command(command, "--changed", "main")
            self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_old_findings_are_left_out_though_they_move(self):
        self.edit("# CHECK: a", "# CHECK-NEXT %a\n# CHECK: a")
        for command in ("lint", "check"):
            self.assertEqual(self.changed(command), {"test/a.test": [(2, "missing-colon")]})

    def test_an_edited_run_line_answers_for_the_line_that_it_kills(self):
        self.edit("=CHECK,FAST", "=CHECK")
        self.assertEqual(self.changed(), {"test/a.test": [(3, "dead-prefix")]})

    def test_a_new_line_of_a_prefix_that_was_dead(self):
        self.edit("SAME: b\n", "SAME: b\n# SLOW-NEXT: d\n")
        self.commit()
        self.edit("NXET: c\n", "NXET: c\n# SLOW-NEXT: e\n")
        self.assertEqual(self.changed(), {"test/a.test": [(4, "dead-prefix")]})

    def test_a_failure_is_shown_on_a_line_that_did_not_change(self):
        self.edit("echo a b", "echo a")
        self.assertEqual(self.changed("check"), {"test/a.test": [(3, "no-match")]})

    def test_a_review_is_of_the_patch(self):
        self.write(self.test, "RUN: echo a >> %t\nRUN: FileCheck %s < %t\nCHECK: a\nCHECK-NOT: a\n")
        self.commit()
        self.edit("CHECK: a", "A remark.\nCHECK: a")
        self.assertEqual(self.changed("review"), {"test/a.test": []})
        self.edit("echo a", "echo 'a'")
        self.assertEqual(self.changed("review"), {"test/a.test": [(5, "fragile-second-run")]})

    def test_new_files_count_whole_and_moved_ones_do_not(self):
        self.git("mv", "test/b.test", "test/moved.test")
        self.write("test/né w*.test", OLD)
        self.write("notes.txt", "no test")
        self.test.unlink()
        self.assertEqual(self.changed(), {"test/moved.test": [],
                                          "test/né w*.test": [(4, "misspelled-directive")]})
        self.assertEqual(self.changed("lint", "test/moved.test"), {"test/moved.test": []})

    def test_other_line_ends_are_no_change(self):
        self.test.write_bytes(self.test.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.changed(), {"test/a.test": []})

    def test_what_main_gained_since_is_not_the_patch(self):
        self.git("branch", "patch")
        self.edit("NXET: c", "NOT: c")
        self.commit()
        self.git("checkout", "patch")
        self.assertEqual(self.changed(), {})

    def test_only_the_patch_is_fixed(self):
        self.edit("# CHECK: a", "# CHECK-NTO: z\n# CHECK: a")
        done = self.command("lint", "--fix", "--changed", "main")
        self.assertEqual(done.returncode, 0, done.stdout)
        self.assertRegex(self.test.read_text(), r"(?s)CHECK-NOT: z.*CHECK-NXET: c")

    def test_a_bad_revision_or_path_is_named(self):
        for arguments, cause in ((["nope"], "`nope` is not a revision"), (["main", "gone"], "gone"),
                                 (["main", str(self.tools)], "not a git repository")):
            done = self.command("lint", "--changed", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)

    def hook(self, *arguments):
        """The exit code of pre-commit, with this project's hook as a local one."""
        hooks = textwrap.indent((CHECKOUT / ".pre-commit-hooks.yaml").read_text(), "  ")
        (self.project / ".pre-commit-config.yaml").write_text(
            f"repos:\n- repo: local\n  hooks:\n{hooks}")
        self.add_tool("filecheck-lsp", f'exec {PROGRAM} "$@"')
        self.git("add", "-A")
        return subprocess.run(["pre-commit", "run", *arguments], cwd=self.project,
                              env={**self.env, "PRE_COMMIT_HOME": str(self.project / ".git/hook")},
                              capture_output=True).returncode

    def test_the_hook_stops_only_a_new_defect(self):
        self.write("-notes.md", "// RUN: tool | FileCheck %s\n")
        self.edit("# CHECK: a", "# A remark.\n# CHECK: a")
        self.assertEqual(self.hook(), 0)
        self.edit("# CHECK: a", "# CHEKC: a")
        self.assertEqual(self.hook(), 1)
        self.commit()
        self.assertEqual(self.hook("--all-files"), 0)
        self.assertEqual(self.hook("--from-ref", "HEAD^", "--to-ref", "HEAD"), 1)

    def test_the_hook_before_the_first_commit(self):
        self.git("checkout", "--orphan", "new")
        self.assertEqual(self.hook(), 1)
        self.git("rm", "-f", "test/b.test")
        self.edit("# CHECK-NXET: c\n", "")
        self.assertEqual(self.hook(), 0)


class LintFix(ProjectTest):
    HEAD = "# RUN: printf 'a\\nb\\nc\\n' | FileCheck %s\n# CHECK: a\n"

    def fix(self, text, *flags):
        path = self.write("a.test", text.encode())
        self.done = self.command("lint", "--fix", *flags, "a.test")
        return path.read_bytes().decode()

    def test_true_lines_are_woken_and_false_ones_reported(self):
        text = self.fix(self.HEAD + "# CHECK-NXET: b\n# CHEKC: z\n# CHECK-NEXT c\n")
        self.assertEqual(text, self.HEAD + "# CHECK-NEXT: b\n# CHEKC: z\n# CHECK-NEXT: c\n")
        self.assertIn("2 dead lines woken", self.done.stdout)
        self.assertRegex(self.done.stdout, "a.test:4:3: warning: this check has been false all")
        self.assertEqual(self.done.returncode, 1)

    def test_a_guess_is_not_made_even_if_it_would_pass(self):
        text = self.HEAD + f"# CHECK-EXT: b\n# XCHECK: c\n# RUN touch {self.marker} %s\n"
        self.assertEqual(self.fix(text), text)
        self.assertFalse(self.marker.exists())

    def test_the_preview_is_a_patch(self):
        text = (self.HEAD + "# CHECK-NXET: b").replace("\n", "\r\n")
        self.assertEqual(self.fix(text, "--diff"), text)
        self.assertIn("+# CHECK-NEXT: b", self.done.stdout)
        self.assertEqual(self.fix(text), text.replace("NXET", "NEXT"))
        self.assertEqual(self.done.returncode, 0)

    def test_a_command_that_reads_the_checks_is_heard(self):
        text = "# RUN: grep -c 'N[T]O' %s | FileCheck %s\n# CHECK: 1\n# CHECK-NTO: 2\n"
        self.assertEqual(self.fix(text), text)

    def test_without_tools_it_says_that_nothing_was_tried(self):
        text = "# RUN: no-such-tool | FileCheck %s\n# CHECK: a\n# CHECK-NXET: b\n"
        self.assertEqual(self.fix(text), text.replace("NXET", "NEXT"))
        self.assertIn("not tried", self.done.stdout)

    def test_a_test_that_does_not_run_here_is_left(self):
        text = "# REQUIRES: system-zos\n" + self.HEAD + "# CHECK-NXET: b\n"
        self.assertEqual(self.fix(text), text)
        self.assertIn("cannot vouch", self.done.stdout)

    def test_a_requirement_is_added(self):
        text = "; RUN: opt -debug-only=licm -disable-output %s 2>&1 | FileCheck %s\n; CHECK: LICM\n"
        self.assertEqual(self.fix(text), "; REQUIRES: asserts\n" + text)

    def test_dead_lines_are_deleted_on_request(self):
        text = self.HEAD + "# OLD-LABEL: f\n# OLD-NEXT: g\n# XCHECK: c\n"
        self.assertEqual(self.fix(text), text)
        self.assertEqual(self.fix(text, "--delete-dead"), self.HEAD + "# XCHECK: c\n")


class NoTest(ProjectTest):
    def test_a_script_that_quotes_a_run_line(self):
        self.write("tool.py", '"""Use it so:\n\n// RUN: %tool %s | FileCheck %s\n"""\n')
        self.write("test.py", "# RUN: %python %s | FileCheck %s\n")
        self.assertEqual(found(self.reports("lint", ".")), {"./test.py": [(1, "unused-prefix")]})
        self.assertEqual(self.command("lint", "tool.py").returncode, 0)


class Sarif(ProjectTest):
    def log(self, text):
        self.write("a.test", "# RUN: echo | FileCheck %s\n" + text)
        return json.loads(self.command("lint", "--sarif", "a.test").stdout)

    def test_rules_are_described(self):
        log = self.log("# CHECK: {{\\d}}\n# CHECK-NXET: a\n# CHECK: [[\n")
        self.assertIn("sarif-schema-2.1.0.json", log["$schema"])
        rules = log["runs"][0]["tool"]["driver"]["rules"]
        self.assertEqual(len(rules), 3)
        for result in log["runs"][0]["results"]:
            rule = rules[result["ruleIndex"]]
            self.assertEqual(rule["id"], result["ruleId"])
            self.assertRegex(rule["shortDescription"]["text"], r" .* .*\.$")
            self.assertIn(rule["shortDescription"]["text"], rule["fullDescription"]["text"])
            self.assertIn(rule["fullDescription"]["text"], rule["help"]["text"])

    def test_fingerprints_outlast_other_edits_and_differ_for_twins(self):
        def fingerprints(text):
            return [r["partialFingerprints"]["primaryLocationLineHash"]
                    for r in self.log(text)["runs"][0]["results"]]
        twins = "# CHECK: a\n# CHECK-NXET: b\n# CHECK-NXET: b\n"
        self.assertEqual(len(set(fingerprints(twins))), 2)
        self.assertEqual(fingerprints("\n" + twins.replace("# ", "  # ")), fingerprints(twins))

    def test_braces_and_brackets_are_no_placeholders_or_links(self):
        results = self.log("# CHECK: {{[:digit:]}}\n# CHECK{LITTERAL}: a\n")["runs"][0]["results"]
        self.assertIn("\\[:digit:\\]", results[0]["message"]["text"])
        self.assertIn("CHECK{{LITERAL}}:", results[1]["message"]["text"])
