"""Each of lit's two shells gives the verdict that it gives under the real lit."""
import random

from project import LITS, LLVM, ProjectTest

RANDOM_CASES = 40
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
    ("env -i split-file --version | FileCheck %s", "CHECK: LLVM"),
    ("env A=1 | FileCheck %s", "CHECK: B=1"),
    ("echo -e '\\101' > %t\nRUN: FileCheck %s < %t", "CHECK: {{^A$}}"),
    ("printf '--- x' | FileCheck %s", "CHECK: --- x"),
    ("echo a > %t\nRUN: printf '[%%s]' %{readfile:%t} | FileCheck %s", "CHECK: [a{{$}}"),
    ("printenv LIT_CURRENT_TESTCASE | FileCheck %s", "CHECK: shells ::"),
    ("mkdir -p %t/real && ln -s real %t/link\nRUN: cd %t/link\nRUN: pwd | FileCheck %s",
     "CHECK: real"),
    ("echo ' a' > %t.1\nRUN: echo a > %t.2\nRUN: diff -b %t.1 %t.2", ""),
    ("mkdir %t\nRUN: mkdir %t", ""),
    ("seq 1 200000 | head -1 | FileCheck %s", "CHECK: 1"),
    ("ulimit -s 1024\nRUN: ulimit -s 4096\nRUN: true", ""),
    ("sh -c 'ulimit -H -c' | not grep -x 0", ""),
    ("not sh -c 'exit 127'", ""),
    ("! echo b | FileCheck %s", "CHECK: a"),
    ("! echo a | cat | not FileCheck %s", "CHECK: a"),
    ("echo 'a", ""),
    ("FileCheck %s < %t.missing", "CHECK: a"),
    ("echo b | FileCheck %s && FileCheck %s < %t.missing", "CHECK: a"),
    ("FileCheck %s < made-by-config", "CHECK: made"),
    ("sh -c 'echo a > %t.x' %s | FileCheck %s --allow-empty\nRUN: grep a %t.x", "CHECK-NOT: b"),
]


def random_cases(seed, count):
    """Scripts made of the shells' own features, around calls that pass and calls that fail."""
    choose = random.Random(seed).choice

    def producer():
        return choose(["", "", "", "not ", "env V=a ", "env -u V ", "not not ", "! "]) + choose([
            "echo a", "echo b", "echo -n a", r"echo -e 'b\na'", r"printf 'a\n'", 'echo "a"\\ b',
            "printenv V", "echo $V", "seq 30000", "false", "sh -c 'echo a >&2; exit 1' 2>&1",
            "grep a %t", "ls %t*", "echo a*"])

    def consumer():
        return choose(["FileCheck %s", "FileCheck %s", "not FileCheck %s", "grep a", "count 1",
                       "FileCheck %s 2> %t.err", "tee %t | FileCheck %s", "sort | FileCheck %s",
                       "env -i FileCheck %s", "sh -c 'FileCheck %s'", "not FileCheck %s | count 0"])

    def command():
        return choose([f"{producer()} | {consumer()}"] * 5 + [
            f"{producer()} {choose(['>', '>>', '&>', '2>'])} %t", "FileCheck %s < %t",
            "export V=a", "mkdir -p %t.d", "cd %t.d", "rm %t", "rm -rf %t.d", ":"])

    def line():
        return choose([command(), command() + choose([" && ", " || ", " || ", "; "]) + command()])

    return [("\nRUN: ".join(["echo a > %t", line(), *choose([[], [line()]])]), "CHECK: {{^a}}")
            for _ in range(count)]


class Shells(ProjectTest):
    def compare(self, version, external):
        self.write("lit.cfg.py", f"""\
            import lit.formats, os
            config.name, config.suffixes = "shells", [".test"]
            config.test_format = lit.formats.ShTest(execute_external={external})
            config.test_exec_root = {str(self.scratch / "out")!r}
            config.test_source_root = {str(self.project)!r}
            config.environment["PATH"] = "{LLVM}:/usr/bin:/bin"
            os.makedirs(config.test_exec_root, exist_ok=True)
            with open(config.test_exec_root + "/made-by-config", "w") as file:
                file.write("made")
            """)
        cases = CASES + random_cases(seed=version + external, count=RANDOM_CASES)
        names = {f"{index}.test": case for index, case in enumerate(cases)}
        for name, (commands, rest) in names.items():
            self.write(name, f"RUN: {commands}\n{rest}\n")
        expected = self.lit_verdicts(LITS[version], ".")
        self.assertGreaterEqual(set(expected.values()), {"pass", "fail"})
        reports = self.reports("check", "--tool-path", f"/usr/lib/llvm-{version}/bin", *names)
        self.assertEqual([(names[name], expected[name], report) for name, report in reports.items()
                          if report["verdict"] != expected[name]], [])
        self.assertEqual(reports.keys(), names.keys())

    def test_bash(self):
        self.compare(22, external=True)

    def test_the_internal_shell_of_each_lit(self):
        for version in LITS:
            with self.subTest(version):
                self.setUp()
                self.compare(version, external=False)
