"""What release 0.1.0 (c1b09bd) offered and stored. This file passes on it, and is only added to."""
import ctypes
import json
import subprocess

from server_test import CHECKOUT, DOUBLE, LLVM, PROGRAM, ServerTest, codes

LINTS = """dead-prefix missing-colon misspelled-directive invented-directive never-checked
    ambiguous-prefix stray-colon perl-regex literal-brackets comment-closer prose-directive
    after-dag cross-label-variable redefined-variable partial-label match-in-path match-in-echo
    narrow-not""".split()
OTHER_CODES = """malformed-directive bad-flag unused-prefix undefined-variable no-match wrong-line
    excluded-match bad-arithmetic too-expensive empty-output unexpected-match bad-script
    unknown-substitution missing-tool command-failed timeout output-limit other-check-file
    unexpected-pass no-run-line run-error bad-settings unsupported untrusted script-edited
    too-many-diagnostics file-too-large internal-error""".split()
FAILING = DOUBLE.replace("shl i32 %x, 1", "shl i32 %x, 2")

#: Tests, and the hash that a note in `held` has for the script of each.
SCRIPTS = [
    ("RUN: mark a\n", 17865578399711486667),
    ("REQUIRES: shell || true\nDEFINE: %{a} = b\nRUN: mark %{a} \\\nRUN: %(line)\n",
     10801413494415021273),
    ("# RUN: bash %s\nmark c\n", 19171561945810607),
    ("# RUN: bash -e %s\nmark d\n", 3058025693030042987),
    ("// CHECK: named by the setting\n", 10557345394589017374),
]


class Release(ServerTest):
    def command(self, *arguments, status=0, text=""):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.project, env=self.env,
                              input=text, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def assertHas(self, value, keys="", **values):
        self.assertLessEqual(set(keys.split()), set(value))
        self.assertEqual({key: value.get(key) for key in values}, values)

    def store(self, name, text):
        path = self.scratch / "config/filecheck-lsp" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


class CommandLine(Release):
    def test_check_and_its_repair(self):
        path = self.write("t.ll", FAILING)
        check = ["check", "-j", 1, "--tool-path", LLVM, "--build-dir", self.project, "t.ll"]
        report = json.loads(self.command(*check, "--json", status=1))
        self.assertHas(report, file="t.ll", verdict="fail")
        self.assertHas(report["diagnostics"][0], "message", line=4, column=41, endLine=4,
                       endColumn=42, severity="error", code="no-match")
        log = json.loads(self.command(*check, "--sarif", status=1))
        self.assertEqual(log["runs"][0]["results"][0]["ruleId"], "no-match")
        preview = json.loads(self.command(*check, "--fix", "--diff", "--json", status=1))
        self.assertHas(preview["fix"], "diff", changed=1, added=0, dropped=0, errorsLeft=0)
        self.command(*check, "--fix")
        self.assertEqual(path.read_text(), DOUBLE)

    def test_lint(self):
        self.write("t.ll", DOUBLE + "; CHECK-NXET: }\n")
        report = json.loads(self.command("lint", "--json", "-j", 1, "t.ll", status=1))
        self.assertHas(report, verdict="not-run")
        self.assertHas(report["diagnostics"][0], severity="warning", code="misspelled-directive")
        self.command("lint", "missing.ll", status=2)

    def test_match(self):
        self.write("t", "A: [[V:b+]]\nA: c\n")
        report = json.loads(self.command("match", "--json", "--check-prefix=A", "t", text="abb\n",
                                         status=1))
        self.assertHas(report["errors"][0], "message", line=2)
        self.assertHas(report["matches"][0], line=1, inputLine=1, text="bb", captures={"V": "bb"})

    def test_trust_and_doctor(self):
        self.write("t.ll", DOUBLE)
        self.command("trust", self.project)
        self.assertEqual(self.command("trust"), f"{self.project}\n")
        self.assertIn("opt", self.command("doctor", "--tool-path", LLVM, "t.ll"))
        self.command("trust", "--revoke", self.project)
        self.assertEqual(self.command("trust"), "")

    def test_every_code_is_still_documented(self):
        manual = (CHECKOUT / "docs/diagnostics.md").read_text()
        self.assertEqual([code for code in LINTS + OTHER_CODES if f"`{code}`" not in manual], [])


class Protocol(Release):
    def test_the_extensions(self):
        buffer = self.open_passing()
        self.assertHas(buffer.status(), uri=buffer.uri, state="idle", stale=False, isTest=True)
        (call,) = buffer.request("filecheck/calls")["calls"]
        self.assertHas(call, "location outputUri", call=0, name="RUN line 1", prefixes=["CHECK"],
                       verdict="pass", stale=False)
        output = buffer.request("filecheck/output", call=0)
        self.assertHas(output, version=buffer.version, uri=call["outputUri"], stale=False)
        self.assertHas(output["matches"][1], "directive range", failed=False)
        self.assertHas(output["matches"][1]["captures"][0], "range", name="SUM")
        self.assertHas(buffer.request("filecheck/marks"), passed=[2, 3, 4], failed=[])

    def test_the_commands(self):
        buffer = self.open_passing()
        self.assertHas(buffer.command("showOutput", call=0, show=False), "uri range")
        self.assertIn("opt", buffer.command("doctor"))
        self.assertIsNone(buffer.command("trust"))
        self.assertIsNone(buffer.command("run"))


class StoredFiles(Release):
    def test_the_settings_file(self):
        self.write(".filecheck-lsp.json", "// a comment\n" + json.dumps({
            "$schema": "schema.json", "toolPaths": ["../bin"], "buildDir": ".",
            "substitutions": {"%note": "mark %word", "%word": "hello"}, "features": ["gpu"],
            "timeoutSeconds": 100, "disabledLints": LINTS, "commands": {"*.in": "echo ok"}}))
        self.start(toolPaths=[])
        test = self.open_passing("t.test", "REQUIRES: gpu\nRUN: %note\nRUN mark\n")
        other = self.open_passing("t.in", "// CHECK: ok\n")
        self.assertEqual((self.marks(), codes(test), codes(other)), (["hello"], [], []))

    def test_the_trusted_folders(self):
        self.store("trusted-folders",
                   f"# filecheck-lsp trusted folders, version 1\n/nowhere\n{self.project}\n")
        self.start(trustedFolders=[])
        self.open_passing()

    def test_a_note_lets_just_its_script_run(self):
        hash_of = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
        hash_of.restype, hash_of.argtypes = ctypes.c_uint64, [ctypes.c_char_p, ctypes.c_size_t]
        self.start(commands={"*.test": "mark e; echo"})
        for number, (script, identity) in enumerate(SCRIPTS):
            for name, noted, blocked in (("same", identity, None),
                                         ("other", identity + 1, "script-edited")):
                with self.subTest(script=script, note=name):
                    path = bytes(self.write(f"{number}/{name}.test", script))
                    self.store(f"held/{hash_of(path, len(path)):x}", f"version 1\n{noted}\n")
                    buffer = self.open(f"{number}/{name}.test")
                    buffer.idle()
                    self.assertEqual(buffer.status().get("blocked"), blocked)
