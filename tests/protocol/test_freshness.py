"""The verdict is right after a save and a restart, whatever the commands read."""
import os
import subprocess
import time

from server_test import DOUBLE, LLVM, ServerTest

COMPILE = "// RUN: %clang_cc1 {} -emit-llvm %s -o - | FileCheck %s\n"
USES_VALUE = "int value = VALUE;\n// CHECK: i32 111\n"
HEADER = "#define VALUE 111\n"
TEXT = "111\n"

#: A test, and its files. The first of them is the one that changes.
INPUTS = {
    "system.c": (COMPILE.format("-internal-isystem %S/own") + "#include <v.h>\n" + USES_VALUE,
                 {"own/v.h": HEADER, **{f"own/a{n}.h": "" for n in range(210)}}),
    "second.c": ("// RUN: %clang_cc1 -I %S/a -fsyntax-only %s\n" + COMPILE.format("-I %S/b")
                 + "#include <v.h>\n" + USES_VALUE, {"b/v.h": HEADER, "a/v.h": HEADER}),
    "next.c": (COMPILE.format("-I %S/a -I %S/b") + "#include <v.h>\n" + USES_VALUE,
               {"b/v.h": HEADER, "a/v.h": "#include_next <v.h>\n"}),
    "macro.c": (COMPILE.format("") + '#define S(x) #x\n#include S(v.h)\n' + USES_VALUE,
                {"v.h": HEADER}),
    "import.m": (COMPILE.format("-fmodules -fimplicit-module-maps -fmodules-cache-path=%t -I %S/m")
                 + "@import V;\n" + USES_VALUE,
                 {"m/v.h": HEADER, "m/module.modulemap": 'module V { header "v.h" }\n'}),
    "glob.test": ("RUN: cat %S/*.txt | FileCheck %s\nCHECK: 111\n", {"v.txt": TEXT}),
    "cd.test": ("RUN: cd %S && cat v.txt | FileCheck %s\nCHECK: 111\n", {"v.txt": TEXT}),
    "word.test": ("RUN: dd if=%S/v.txt | FileCheck %s\nCHECK: 111\n", {"v.txt": TEXT}),
    "many.test": ("RUN: grep -rh 1 %S/all %S/all/a0 | FileCheck %s\nCHECK: 111\n",
                  {"all/z": TEXT, **{f"all/a{n}": "1\n" for n in range(210)}}),
    "unseen.test": ("RUN: sh %S/read.sh | FileCheck %s\nCHECK: 111\n",
                    {"v.txt": TEXT, "read.sh": 'cat "${0%/*}"/v.*\n'}),
}


class Freshness(ServerTest):
    def assertFollows(self, name, change):
        buffer = self.open_passing(name, None)
        change("111", "222")
        buffer.save()
        self.assertVerdict(buffer, "fail")
        self.assertFalse(buffer.status()["stale"])
        self.client.close()
        change("222", "111")
        self.start()
        self.open_passing(name, None).close()

    def test_inputs_that_no_guess_need_find(self):
        for name, (text, files) in INPUTS.items():
            with self.subTest(name):
                first, *_ = [self.write(f"{name}.d/{file}", files[file]) for file in files]
                self.write(f"{name}.d/{name}", text)
                self.assertFollows(f"{name}.d/{name}", lambda old, new: first.write_text(
                    first.read_text().replace(old, new)))

    def test_a_library_that_is_overwritten_in_place(self):
        def compile(source, *flags):
            subprocess.run([LLVM / "clang", *flags, "-xc", "-"], input=source, text=True,
                           check=True)

        library = self.scratch / "libv.so"
        compile('char *v(void) { return "111"; }', "-shared", "-fPIC", "-o", library)
        compile("char *v(void); int puts(const char *); int main(void) { puts(v()); }", library,
                "-o", self.tools / "show")
        self.write("t.test", "RUN: show | FileCheck %s\nCHECK: 111\n")
        self.assertFollows("t.test", lambda old, new: library.write_bytes(
            library.read_bytes().replace(old.encode(), new.encode())))

    def test_code_after_a_directive_is_code(self):
        buffer = self.open_passing("t.c", COMPILE.format("") + """\
            const char *s = "CHECK-NOT: zzz"; int g = 1;
            // CHECK: @g = {{.*}}global i32 1
            """)
        buffer.replace("g = 1", "g = 2")
        self.assertVerdict(buffer, "fail")

    def test_the_run_command_loads_the_config_anew(self):
        switch = self.write(self.scratch / "switch", "")
        self.write("lit.cfg.py", f"""\
            import lit.formats, subprocess
            config.name, config.test_format = "t", lit.formats.ShTest()
            if subprocess.getoutput("cat {switch.parent}/sw*"):
                config.available_features.add("on")
            """)
        buffer = self.open("t.test", "REQUIRES: on\nRUN: true\n")
        self.assertVerdict(buffer, "unsupported")
        switch.write_text("on")
        buffer.command("run")
        self.assertVerdict(buffer, "pass")

    def test_every_test_ends_right_after_a_slow_linker(self):
        self.add_tool("slow", "echo old")
        text = "RUN: slow | FileCheck %s\nCHECK: new\n"
        buffers = [self.open(f"{number}.test", text) for number in range(40)]
        for buffer in buffers:
            self.assertVerdict(buffer, "fail")
        os.unlink(self.tools / "slow")
        with open(self.tools / "slow", "w") as tool:
            tool.write("#!/bin/sh\n")
            # The linker's own pace: it goes on for longer than the server takes to notice.
            for _ in range(25):
                print("#", file=tool, flush=True)
                time.sleep(0.1)
            tool.write("echo new\n")
        (self.tools / "slow").chmod(0o755)
        for buffer in buffers:
            buffer.status(state="idle", verdict="pass", stale=False)

    def test_a_tool_that_is_rebuilt_under_two_runs_in_a_row(self):
        self.add_gate()
        buffer = self.open("t.ll", "; RUN: gate\n" + DOUBLE)
        for ending in ("| cat", "| sed s/shl/add/"):
            gate = self.next_gate()
            self.add_tool("opt", f'{LLVM}/opt "$@" {ending}')
            gate.open()
        self.next_gate().open()
        buffer.status(state="idle", verdict="fail", stale=False)
