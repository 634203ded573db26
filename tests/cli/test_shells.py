"""Each of lit's two shells gives the verdict that it gives under the real lit."""
from project import LITS, LLVM, ProjectTest

#: Commands, and what follows them in the file.
CASES = [
    ("echo $HOME '$HOME' | FileCheck %s", "CHECK: $HOME $HOME"),
    ("echo ~ {a,b} `true` | FileCheck %s", "CHECK: ~ {a,b} `true`"),
    (r"echo \(a\) | FileCheck %s", r"CHECK: \(a)"),
    (r'echo "\$" | FileCheck %s', r"CHECK: \$"),
    ("echo f(x) | FileCheck %s", "CHECK: f(x)"),
    ("V=1 true", ""),
    ("env V=1 W=2 env -u W printenv | FileCheck %s --implicit-check-not=W=2", "CHECK: V=1"),
    ("export V=kept\nRUN: printenv V | FileCheck %s", "CHECK: kept"),
    ("rm -rf %t && mkdir -p %t/d && cd %t/d\nRUN: touch a.x\nRUN: ls *.x | FileCheck %s",
     "CHECK: /d/a.x"),
    ("echo no*match | FileCheck %s", "CHECK: {{^}}no*match"),
    ("echo a > %t; echo b >> %t\nRUN: FileCheck %s < %t", "CHECK: a\nCHECK-NEXT: b"),
    ("not ls /nowhere 2>&1 | FileCheck %s", "CHECK: nowhere"),
    ("not ls /nowhere 2> %t\nRUN: FileCheck %s -input-file=%t", "CHECK: nowhere"),
    ("sh -c 'echo a >&2' &> %t && FileCheck %s < %t", "CHECK: a"),
    ("echo a 1> %t", ""),
    ("sh -c 'echo a; exit 1' | FileCheck %s", "CHECK: a"),
    ("false; true", ""),
    ("true >", ""),
    ("true;", ""),
    ("true &", ""),
    ("false || true && true", ""),
    ("not not false", ""),
    ("not missing-tool", ""),
    ("not sh -c 'kill -ABRT $$'", ""),
    ("not --crash sh -c 'kill -ABRT $$' 2>&1 | FileCheck %s", "CHECK: Abort"),
    ("not --crash false", ""),
    ("env A=1 not sh -c 'exit 255'", ""),
    ("echo a | not FileCheck %s", "CHECK: b"),
    ("echo a | not FileCheck %s", "CHECK: a"),
    ("echo a | not FileCheck %s --bad-flag", "CHECK: a"),
    ("echo a | not FileCheck %t.missing", ""),
    ("echo a | FileCheck %t.missing", ""),
    ("not FileCheck %s --input-file=%t.missing", "CHECK: a"),
    ("true | FileCheck %s", "CHECK-NOT: a"),
    ("echo a | FileCheck %s || true", "CHECK: b"),
    ("echo a | FileCheck %s; true", "CHECK: b"),
    ("echo a | not FileCheck %s 2>&1 | FileCheck %s --check-prefix=E",
     "CHECK: b\nE: expected string not found"),
    ("echo a | FileCheck %s -v 2> %t\nRUN: grep remark %t", "CHECK: a"),
    ("sh -c 'echo a | FileCheck %s'", "CHECK: b"),
    ("sh -c 'if echo a | FileCheck %s; then exit 1; fi'", "CHECK: b"),
    ("echo a > %t && find %t -exec FileCheck %s -input-file {} ';' -print | count 0", "CHECK: b"),
    ("echo a | timeout 100 FileCheck %s", "CHECK: a"),
    ("[[ -e %s && -d %S ]] && case a in b|a) echo a | FileCheck %s;; esac", "CHECK: a"),
    ("(echo a; echo b) | FileCheck %s", "CHECK: a\nCHECK-NEXT: b"),
    ("for x in a b; do echo $x | FileCheck %s -DX=$x; done", "CHECK: [[X]]"),
    ("sed s/TYPE/i32/ %s > %t\nRUN: echo i32 | FileCheck %t", "CHECK: TYPE"),
    ("echo %%s %(line) | FileCheck %s", "CHECK: %s 1"),
    ("\nRUN: true", ""),
]


class Shells(ProjectTest):
    def compare(self, version, external):
        self.write("lit.cfg.py", f"""\
            import lit.formats
            config.name, config.suffixes = "shells", [".test"]
            config.test_format = lit.formats.ShTest(execute_external={external})
            config.test_exec_root = {str(self.scratch / "out")!r}
            config.test_source_root = {str(self.project)!r}
            config.environment["PATH"] = "{LLVM}:/usr/bin:/bin"
            """)
        names = {f"{index}.test": case for index, case in enumerate(CASES)}
        for name, (commands, rest) in names.items():
            self.write(name, f"RUN: {commands}\n{rest}\n")
        expected = self.lit_verdicts(LITS[version], ".")
        self.assertGreaterEqual(set(expected.values()), {"pass", "fail"})
        reports = self.reports("check", "--tool-path", f"/usr/lib/llvm-{version}/bin", *names)
        self.assertEqual([(names[name], report) for name, report in reports.items()
                          if report["verdict"] != expected[name]], [])
        self.assertEqual(reports.keys(), names.keys())

    def test_bash(self):
        self.compare(22, external=True)

    def test_the_internal_shell_of_lit_19(self):
        self.compare(19, external=False)

    def test_the_internal_shell_of_lit_22(self):
        self.compare(22, external=False)
