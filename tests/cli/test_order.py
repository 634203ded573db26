"""Commands that run at once give the verdict that they give in order."""
from project import ProjectTest


class Order(ProjectTest):
    def assertPassesAtOnce(self, text, name="a.test"):
        self.write(name, text)
        self.assertPasses(self.reports("check", "-j4", name)[name])

    def test_temporaries_in_the_working_directory(self):
        self.assertPassesAtOnce("".join(
            f"// RUN: clang -save-temps -DN={n} -S -emit-llvm %s -o - | FileCheck %s -DN={n}\n"
            for n in range(4)) + "// CHECK: @x = {{.*}} i32 [[N]]\nint x = N;\n", "a.c")

    def test_a_command_sees_what_a_slower_one_before_it_wrote(self):
        slow = "seq 3000000 | tail -1"
        self.add_tool("keep", f"tee {self.marker}")
        for writer, reader in (("tee x", "cat x"), ("tee %S/x", "cat %S/x"),
                               ("keep", f"cat {self.marker}")):
            with self.subTest(writer):
                self.assertPassesAtOnce(f"""\
                    RUN: true %s | {slow} | {writer} | FileCheck %s
                    RUN: true %s | {reader} | FileCheck %s
                    CHECK: {{{{^}}}}3000000
                    """)

    def test_revisions_of_the_commands_setting(self):
        self.configure(commands={"*.rs": "clang -xc -save-temps -S -o - %{compile-flags} %s"})
        self.assertPassesAtOnce("//@ revisions: r0 r1 r2 r3\n" + "".join(
            f"//@[r{n}] compile-flags: -DN=name{n}\n// r{n}: name{n}:\n" for n in range(4))
            + "int N = 1;\n", "a.rs")
