"""Each finding of a review, its fix, and the look-alikes that an author means."""
from project import ProjectTest


def function(name, *body, header="define void"):
    return "".join([f"{header} @{name}(ptr %p) {{\n", *(f"  {line}\n" for line in body), "}\n"])


def assembly(*names):
    return "".join(f"\t.globl {name}\n{name}: # @{name}\n\tneg r0\n" for name in names)


LOG, RET, STORE = "call void @log()", "ret void", "store i32 7, ptr %p, align 4"
ADD = ["%a = load i32, ptr %p", "%b = load i32, ptr %p", "%c = add i32 %a, %b", RET]
LABEL = "CHECK-LABEL: @f(\n"
DECLARE_LOG = "declare void @log()\n"

# Checks, output, the finding's code, and the checks after `--fix` if it has one.
WEAK = [
    ("CHECK: call void @log", function("f", "call void @log2()", LOG, RET), "partial-match",
     "CHECK: call void @log{{[[:>:]]}}"),
    (LABEL + "CHECK-NOT: trap\nCHECK: ret", function("f", "%retval = alloca i8", RET),
     "partial-match", LABEL + "CHECK-NOT: trap\nCHECK: ret{{[[:>:]]}}"),
    ("CHECK: done\nCHECK-NOT: warning", "warning: x\ndone\n", "not", None),
    ("CHECK: 28 bytes", "128 bytes\n", "partial-match", None),
    ("CHECK: size 0x1", "size 0x1F\n", "partial-match", None),
    ("CHECK: [[R:r[0-9]+]] = x\nCHECK: use [[R]]", "r1 = x\nuse r12\n", "partial-match", None),
    (LABEL + "CHECK: store", function("f", RET) + function("f2", STORE, RET), "other-function",
     None),
    ("CHECK: @free", function("f", RET) + "declare void @free(ptr)\n", "declaration", None),
    (LABEL + "CHECK: store i32 7, ptr", function("f", STORE, RET) + function("g", STORE, RET),
     "lost-line", LABEL + "CHECK: store i32 7, ptr\nCHECK-LABEL: define {{.*}}@g("),
    (LABEL + "CHECK: store i32 7, ptr", function("f", STORE, STORE, RET), "lost-line", None),
    ("CHECK: store\nCHECK: @log", function("f", LOG, STORE, RET) + DECLARE_LOG,
     "declaration", None),
    ("CHECK: [[A:.]] a\nCHECK: at [[A]]\nCHECK: to [[A]]", "0 a\nat 012\nto 034\n",
     "partial-match", None),
    ("CHECK: sext", function("f", "%sext = shl i8 %c, 7", RET), "opcode", None),
    ("CHECK: {{icmp.*, 3}}", "icmp eq i32 %n, 32\n", "partial-match", None),
    ("CHECK: mask 0xffffff0000000", "mask 0xffffff00000000\n", "partial-match", None),
    ("CHECK: nop\nCHECK: nop", "a_nop\nb_nop\nnop\n", "partial-match", None),
    (LABEL + "CHECK: @log\n" + function("f", LOG, RET), function("f", LOG, RET) + DECLARE_LOG,
     "lost-line", LABEL + "CHECK: call {{.*}}@log\n" + function("f", LOG, RET)),
    ("CHECK: add", function("f", "%s = fadd float %a, %b", RET), "partial-match", None),
    (LABEL + "CHECK: call void @log\nCHECK-NEXT: store",
     function("f", LOG, STORE, LOG, STORE, RET), "lost-line",
     LABEL + "CHECK-NEXT: call void @log\nCHECK-NEXT: store"),
    ("CHECK: [[A:%.]] = load\nCHECK: add i32 [[A:%.]],", function("f", *ADD), "operand",
     "CHECK: [[A:%.]] = load\nCHECK: add i32 [[A]],"),
    ("CHECK: ldr [[R:r.]]\nCHECK: str [[R:r.]]", "ldr r1, [r2]\nstr r1, [r3]\n", "operand",
     "CHECK: ldr [[R:r.]]\nCHECK: str [[R]]"),
    ("CHECK: %[[#V:]] = OpLoad\nCHECK: OpReturnValue %[[#V:]]",
     "%7 = OpLoad %2\nOpReturnValue %7\n", "operand",
     "CHECK: %[[#V:]] = OpLoad\nCHECK: OpReturnValue %[[#V]]"),
    ("CHECK: @a [[N:#.]]\nCHECK: @b [[N:#.]]\nCHECK: @c [[N:#.]]\nCHECK: [[N]] = cold",
     "@z #0\n@a #1\n@b #1\n@c #1\n#1 = cold\n", "operand",
     "CHECK: @a [[N:#.]]\nCHECK: @b [[N]]\nCHECK: @c [[N]]\nCHECK: [[N]] = cold"),
    ("CHECK: add", function("f", *ADD), "opcode", "CHECK: = add"),
    (LABEL + "CHECK: store i32 7", function("f", STORE, RET), "number",
     LABEL + "CHECK: store i32 7{{[[:>:]]}}"),
    ("CHECK-LABEL: test_abs\nCHECK: abs\nCHECK-LABEL: test_not:\nCHECK: not",
     assembly("test_abs", "test_not"), "partial-match", None),
    ("CHECK-LABEL: test_neg:\nCHECK: neg", assembly("test_neg"), "partial-match",
     "CHECK-LABEL: test_neg:\nCHECK: {{[[:<:]]}}neg"),
    ("CHECK-LABEL: abs:\nCHECK: abs", assembly("abs"), "opcode", None),
    (LABEL + "\nCHECK: ret void", function("f", "unreachable") + function("g", RET),
     "other-function", None),
    (LABEL + "CHECK: }", "define void @f() {\n  ret void\nattributes #0 = { cold }\n",
     "other-function", None),
    ("CHECK: Type", "Type1 2\nType 3\n", "partial-match", "CHECK: Type{{[[:>:]]}}"),
    ("CHECK: align 1\nCHECK: align 1", "align 16\nalign 16\n", "partial-match", None),
    (LABEL + "CHECK: store\nCHECK-LABEL: @h(\nCHECK: store",
     "".join(function(name, STORE, RET) for name in "fghi"), "lost-line",
     LABEL + "CHECK: store\nCHECK-LABEL: define {{.*}}@g(\n"
     "CHECK-LABEL: @h(\nCHECK: store\nCHECK-LABEL: define {{.*}}@i("),
    ("CHECK: sext", function("f", "%x = sext i1 %c to i8", "%y = neg i8 %sext", RET), "lost-line",
     "CHECK: = sext"),
    ("CHECK: addiu a\nCHECK: addiu b", "daddiu a\ndaddiu b\naddiu c\n", "partial-match", None),
    (LABEL + "CHECK-NOT: trap\nCHECK: }", function("f", "%s = alloca { i32 }", LOG, RET),
     "not", LABEL + "CHECK-NOT: trap\nCHECK: {{^}}}"),
    (LABEL + "CHECK-NOT: call\nCHECK: }", function("f", "%s = alloca { i32 }", LOG, RET),
     "not", None),
    (LABEL + "CHECK-NOT: load i32, i32* %p", function("f", STORE, RET), "not",
     LABEL + "CHECK-NOT: load i32, ptr %p"),
    (LABEL + "CHECK: ret void\nCHECK-NOT: store", function("f", STORE, RET), "not", None),
    ("; " + LABEL + "; CHECK: store\n" + function("f", STORE, STORE, RET),
     function("f", STORE, RET), "matches-input", None),
    ("CHECK-COUNT-2: a", "a\na\na\n", "count", "CHECK-COUNT-3: a\nCHECK-NOT: a"),
    ("// CHECK: ptr %p,\n// align 4", STORE, "wrapped-line",
     "// CHECK: ptr %p,\n// CHECK-SAME: align 4"),
    ("// CHECK: ptr %p,\n// align 4\n" * 2, STORE + "\n" + STORE, "wrapped-line",
     "// CHECK: ptr %p,\n// CHECK-SAME: align 4\n" * 2),
    ("CHECK: @f\nCHECK: store", function("f_g", RET) + function("f", STORE, RET), "partial-match",
     "CHECK: @f{{[[:>:]]}}\nCHECK: store"),
]

TWICE = function("f", "%a = add i32 1, 1", "store i32 %a, ptr %p", RET)
FOLDED = function("f", "store i32 2, ptr %p", RET)
STORES = function("f", STORE, STORE, RET)
FOUR = "".join(function(name, LOG, RET) for name in "abcd")
MEANT = [
    ("; CHECK: @log\n" + DECLARE_LOG, DECLARE_LOG + function("module.ctor", RET)),
    ("CHECK: private @log()\nCHECK: arith.addi",
     "func.func private @log()\nfunc.func @f() {\n  %0 = arith.addi %a, %b\n}\n"),
    ("CHECK: ldr [[R:r.]]\nCHECK: ldr [[R:r.]]", "ldr r1, [r2]\nldr r1, [r3]\n"),
    *((f"CHECK: {lead}[[A:%arg.]]\n" * 3 + "CHECK: yield [[A]]",
       f"{lead}%arg0{rest}\n  use %arg1\n" * 3 + "  yield %arg0\n")
      for lead, rest in [("^bb0(", ": i32, %arg1: i32):"), ("loop args(", " = %init) {")]),
    ("CHECK: @a() [[N:#.]]\nCHECK: @b() [[N:#.]]", "@z() #0\n@a() #1\n@b() #1\n"),
    (LABEL + "CHECK: store\nCHECK: call", function("f", STORE, LOG) + function("g", STORE, LOG)),
    ("; CHECK-LABEL: @a(\n; CHECK-LABEL: @c(\n" + FOUR, FOUR),
    ("CHECK: @log", DECLARE_LOG),
    ("CHECK: mov", "movl a, b\nmov c\n"),
    ("CHECK: .quad 0x0", ".quad 0x00000000\n"),
    ("CHECK: add i64 92233720368547", "add i64 9223372036854775807\n"),
    ("CHECK: store", function("f", STORE, STORE, RET)),
    ("CHECK: a\nCHECK: neg\nCHECK: c\nCHECK: neg\nCHECK: d\nCHECK: neg", assembly(*"acd")),
    ("CHECK: @func\nCHECK-NOT: trap", "\t.type func,@function\n" + assembly("func", "g")),
    ("CHECK: t\nCHECK: neg", "\t.text\n" + assembly("t")),
    ("CHECK-LABEL: sum:", "sum\n" + assembly("test_sum")),
    ("CHECK: a\nCHECK-NEXT: SLL", "a\nSLLV\nSLL\n"),
    ("CHECK: b\nCHECK: SLL", "SLL\nb\nSLLV\n"),
    ("CHECK: 0xK400000000000000000", "0xK4000000000000000000\n"),
    ("CHECK: define\nCHECK: store", function("f", RET) + function("g", STORE, RET)),
    (LABEL + "CHECK: call void @f(", function("f", RET) + function("g", "call void @f()", RET)),
    ("; CHECK: @log\n" + DECLARE_LOG + function("f", RET), DECLARE_LOG + function("f", RET)),
    (LABEL + "CHECK-NOT: call\nCHECK: ret i8 0",
     function("f", "ret i8 0") + function("g", "ret i8 0")),
    (LABEL + "CHECK: call\nCHECK: store\nCHECK: ret i32 12",
     function("f", LOG, STORE, "ret i32 12")),
    ("// CHECK: " + "x" * 68 + "\n// a[0] == 0x21", "x" * 68 + ", align 1\n"),
    ("; " + LABEL + "; CHECK: store {{.*}}, ptr %p\n" + STORES, FOLDED),
    ("CHECK: a feature is off\nCHECK: nop", "\t.text\na feature is off\nf:\ng:\n\tnop\n"),
    ("CHECK: movi v0, #0", "movi v0, #0000000000000000\n"),
    ("CHECK: BB0_1:", "; in loop BB0_1\n.LBB0_1:\n"),
    ("CHECK: Symbol", "Symbols [\nSymbol {\n"),
    ("CHECK: .long 0x1abcde", ".long 0x1abcde20\n"),
    (LABEL + "CHECK: store", function("f", "call void @g()", RET)
     + function("g", "call void @h()", RET) + function("h", STORE, RET)),
    (LABEL + "  void g() {\nCHECK: store", function("f", RET) + function("g", STORE, RET)),
    (LABEL + "CHECK: old", function("f", "%old = load i32, ptr %p", "%n = add i32 %old, 1", RET)),
    ("; " + LABEL + "; CHECK: @log\n" + function("f", RET), function("f", LOG, RET) + DECLARE_LOG),
    (LABEL + "CHECK: @log\nCHECK-NOT: trap\n" + function("f", LOG, RET),
     function("f", LOG, RET) + DECLARE_LOG),
    (LABEL + "CHECK: and", function("f", "%and = and i1 %a, %b", "ret i1 %and")),
    (LABEL + "CHECK: store\nCHECK-COUNT-2: load", function("f", STORE, *ADD[:1] * 3, RET)),
    ("CHECK-COUNT-2: store i32", function("f", STORE, STORE, "br label %b\n\nb:", STORE, RET)),
    (LABEL + "CHECK-NOT: trap\nCHECK: }", function("f", LOG, LOG, "resume { ptr } %e")),
    (LABEL + "CHECK: store", function("f", RET) + function("f", STORE, RET)),
    ("CHECK: LOAD\nCHECK: MOVE", "LOAD_SADDR\nLOAD\nMOVEloop\nMOVE\n"),
    ("CHECK: wait 39\nCHECK-NOT: wait 39", "wait 3952\n"),
    ("CHECK: call void @_ZdlPv", "call void @_ZdlPvm()\ndeclare void @_ZdlPv()\n"),
    ("CHECK: addiu a", "\t.text\nf:\n\tdaddiu a\n\taddiu c\n"),
    ("CHECK: ldr [[R:r.]]\nCHECK: mov [[R:r.]]", "ldr r1, [r2]\nmov r1, r3\n"),
    ("int f() {\n  // CHECK: or\n}", function("f", "%c = or i32 %a, %b")),
    (LABEL + "CHECK: e2\nCHECK: store",
     function("f", "call void @log(i8 0xe2)", LOG, RET) + function("e2", STORE, RET)),
    ("; " + LABEL + "; CHECK: store\n" + TWICE, FOLDED),
    ("CHECK: sum", "@__count_sum = 0\n" + function("sum", "; sum") + function("g", RET)),
    (LABEL + "CHECK-NOT: trap\nCHECK: ret", function("f", "%r = load i8, ptr %retval", RET)),
    (LABEL + "CHECK: store", function("f", RET) + function(".omp_map.", STORE, RET)),
    ("CHECK: f:\nCHECK: lea .Lf", "\t.text\nf:\n\tnop\ng:\n\tlea .Lf$local\n"),
    ("CHECK: 4:", "210124: nop\n"),
    ("CHECK: A2_tfr", "A2_tfrpi\nA2_tfr\n"),
    ("CHECK: store\nCHECK: _Z1gv",
     function("f", "call void @_Z1gv()", STORE, RET) + "declare void @_Z1gv()\n"),
    ("; " + LABEL + "; CHECK: ret ptr %p\n" + function("f", STORE, "ret ptr %p"),
     function("f", "ret ptr %p")),
    ("CHECK: ld\nCHECK-NOT: -lm", "cc -lm\nld -o a.out\n"),
    ("CHECK: exit:", "br exit\nfor.loopexit:\n"),
    ("// CHECK: b: ; preds =\n// %entry", "b: ; preds = %entry\n"),
    ("int f() {\n  // CHECK: ret i32 12\n  return 3 * 4;\n}", function("f", "ret i32 12")),
    ("CHECK-LABEL: f:\nCHECK: call abort\nCHECK-NOT: pop", "\t.text\nf:\n\tpop r0\n\tcall abort\n"),
    ("; " + LABEL + "; CHECK: !{ptr\n" + function("f", LOG, RET) + function("listed", LOG, RET),
     function("f", LOG, RET) + function("listed", LOG, RET) + "!0 = !{ptr @listed}\n"),
    ("CHECK: write_b8", "write_b8_hi v0\nwrite_b8 v1\n"),
    ("CHECK: Type", "FunctionType 1\nType 2\n"),
    ("CHECK: 1000: nop", "401000: nop\n"),
    ("CHECK: log", "call _log\nlog:\n"),
    ("CHECK: i32", "vector<4xi32>\ni32\n"),
    ("CHECK-COUNT-2: a\nCHECK-COUNT-2: a", "a\n" * 4),
    (LABEL + "CHECK: load\nCHECK: or i32", function("f", ADD[0], "%b = or i32 %a, 1", RET)),
    ("; " + LABEL + "; CHECK: ret void\n" + function("f", LOG, RET) + function("bar", LOG, RET),
     function("f", LOG, RET) + function("bar", LOG, RET)),
    ("CHECK: 1000 00200000", " 140001000 00200000\n"),
    ("CHECK: at 6ae\nCHECK: 6ae", "at 6ae\nto 00006ae\n"),
    ("CHECK: OpFunction", "OpFunctionEnd\nOpFunction\n"),
    ("CHECK: loc(#loc", "loc(#loc1)\n#loc = 2\n"),
    ("CHECK: 41", "0000: 411A0000 00616561\n"),
    ("CHECK: 0.0e+0", "0.0e+00\n"),
    ("CHECK: no match", "\x1b[1mno match\nno more\n"),
    (LABEL + "CHECK: call void @log\nCHECK: ret void", function("f", LOG, LOG, RET)),
    (LABEL + "CHECK: store i32 7, ptr",
     function("f", STORE, RET) + function("f.outlined", STORE, RET)),
    (LABEL + "CHECK: @log", function("f", LOG, RET) + DECLARE_LOG + function("g", LOG, RET)),
    (LABEL + "CHECK: ret void\nCHECK: store", function("f", RET) + function("g", STORE, RET)),
    (LABEL + "CHECK: ret i32 1", function("f", "ret i32 1")),
    ("; " + LABEL + "; CHECK: ret i32 5\n" + function("f", "ret i32 5"),
     function("f", "ret i32 5")),
    ("CHECK-LABEL: f:\nCHECK: neg\nCHECK-NOT: sub\nCHECK: -- End",
     "\t.text\nf:\n\tsub r0\n\tneg r0\n\t.size f\n\t# -- End function\n"),
    ("CHECK: ret", "store %retval\nret\n"),
    ("CHECK: pi = 3.14\nCHECK: e", "pi = 3.14159\ne\n"),
    ("CHECK: 10: nop", "00000010: nop\n"),
    ("CHECK: size {{[0-9]}}", "size 128\n"),
    (LABEL + "CHECK: store i32 7, ptr %p, align 4", function("f", STORE, RET)),
    (LABEL + "CHECK: ret i32 0", function("f", "ret i32 0")),
    (LABEL + "CHECK: ret void", function("f", RET) + function("g", RET)),
    (LABEL + "CHECK: store", function("f", RET) + function("f.cold", STORE, RET)),
    ("CHECK: add i32", function("f", *ADD)),
    ("CHECK: [[A:%.]] = load\nCHECK: add i32 {{%.}},", function("f", *ADD)),
    ("CHECK: declare void @free", function("f", RET) + "declare void @free(ptr)\n"),
    (LABEL + "CHECK: @log\nCHECK-NOT: store", function("f", STORE, LOG, RET)),
    ("CHECK-NOT: int* p", "int *p\n"),
    ("CHECK-COUNT-2: a\nCHECK: b", "a\na\nb\na\n"),
    ("// CHECK: ptr %p,\n// The rest does not matter.", STORE),
    ("NOTE: Assertions have been autogenerated by x.py\n" + LABEL + "CHECK: ret i32 2",
     function("f", "ret i32 2")),
    ("; " + LABEL + "; CHECK: store\n" + TWICE, TWICE),
    ("; " + LABEL + "; CHECK: call\n" + function("f", STORE, LOG, RET), function("f", LOG, RET)),
    ("; A store must not go.\n; " + LABEL + "; CHECK: store\n" + STORES, FOLDED),
    ("; " + LABEL + "; CHECK: ret void\n" + function("f", "call void @g()", RET)
     + function("g", STORE, LOG, RET), function("f", RET) + function("g", STORE, LOG, RET)),
]


class FindingsTest(ProjectTest):
    def review(self, cases, *flags):
        """The codes of each case, and its checks afterwards."""
        for n, (checks, output, *_) in enumerate(cases):
            self.write(f"{n}.out", output)
            self.write(f"{n}.test", f"RUN: cat %S/{n}.out | FileCheck %s\n{checks}\n")
        reports = self.reports("review", *flags, *(f"{n}.test" for n in range(len(cases))))
        for name, report in reports.items():
            self.assertPasses(report)
            yield ([d["code"] for d in report["diagnostics"] if d["severity"] != "hint"],
                   (self.project / name).read_text().partition("\n")[2][:-1])

    def test_each_weak_check_has_one_finding(self):
        self.assertEqual(list(self.review(WEAK)),
                         [([f"weak-{code}"], checks) for checks, _, code, _ in WEAK])

    def test_a_fix_leaves_no_finding(self):
        self.assertEqual(list(self.review(WEAK, "--fix")),
                         [([], fixed) if fixed else ([f"weak-{code}"], checks)
                          for checks, _, code, fixed in WEAK])

    def test_what_an_author_means_has_none(self):
        self.assertEqual(list(self.review(MEANT)), [([], checks) for checks, _ in MEANT])

    def test_findings_with_one_remedy_are_merged_and_fixed_together(self):
        checks = "\n".join(f"CHECK-LABEL: @f{n}(\nCHECK: ret i32 {n}" for n in range(2, 31))
        cases = [(checks, "".join(function(f"f{n}", f"ret i32 {n}") for n in range(2, 31)))]
        self.assertEqual(list(self.review(cases)), [(["weak-number"], checks)])
        [(codes, fixed)] = self.review(cases, "--fix")
        self.assertEqual((codes, fixed.count("{{$}}")), ([], 29))
