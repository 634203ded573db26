"""Completion in directives and on RUN lines."""
from lsp_buffer import edited
from server_test import DOUBLE, ServerTest


class Completion(ServerTest):
    def items(self, buffer, marked):
        return {item["label"]: item for item in buffer.at(marked, "completion")["items"]}

    def accept(self, buffer, item):
        buffer.replace(buffer.text, edited(buffer.text, [item["textEdit"]]))

    def test_a_check_is_written_from_its_head_to_its_pattern(self):
        buffer = self.open_passing(content=DOUBLE.replace("; CHECK-NEXT: ret i32 [[SUM]]", "; ch"))
        self.accept(buffer, self.items(buffer, "; ch‸")["CHECK-NEXT:"])
        items = self.items(buffer, "; CHECK-NEXT: ‸\n")
        self.assertEqual(list(items), ["ret i32 [[SUM]]"])
        self.accept(buffer, items["ret i32 [[SUM]]"])
        self.assertEqual(buffer.text, DOUBLE)
        self.assertVerdict(buffer, "pass")

    def test_a_variable_comes_with_its_value_and_starts_no_tool(self):
        buffer = self.open_passing()
        starts = self.starts()
        buffer.replace("ret i32 [[SUM]]", "ret 🙂 [[")
        item = self.items(buffer, "🙂 [[‸")["SUM"]
        self.assertEqual(item["detail"], "%sum")
        self.accept(buffer, item)
        self.assertIn("ret 🙂 [[SUM]]\n", buffer.text)
        buffer.idle()
        self.assertEqual(self.starts(), starts)

    def test_flags_and_substitutions_need_no_trust(self):
        self.start(trustedFolders=[], substitutions={"%mine": "opt -O2"})
        buffer = self.open("a.ll", "; RUN: %m | FileCheck %s --ch\n")
        self.assertEqual(self.items(buffer, "%m‸")["%mine"]["detail"], "opt -O2")
        self.assertIn("--check-prefixes=", self.items(buffer, "--ch‸"))

    def test_a_lit_configs_substitutions_are_offered_and_cached(self):
        self.write("lit.cfg.py", r"""
            import re, lit.formats
            from lit.llvm.subst import ToolSubst
            config.name, config.test_format = "own", lit.formats.ShTest()
            config.substitutions += [("%own-frontend", "echo a"), (r"%own\+\+", "echo b"),
                                     (ToolSubst("%own_tool").regex, "echo c"),
                                     (re.compile(r"%own-sdk\((.*)\)"), "echo d")]
            """)
        for visible in ([(self.project / "a.test").as_uri()], []):
            self.start().notify("filecheck/visibleDocuments", uris=visible)
            buffer = self.open_passing(
                "a.test", "RUN: mark\nRUN: %own-frontend | FileCheck %s\nCHECK: a\n")
            buffer.replace("%own-frontend", "%ow")
            self.assertEqual({name: item["detail"]
                              for name, item in self.items(buffer, "%ow‸").items()},
                             {"%own-frontend": "echo a", "%own++": "echo b", "%own_tool": "echo c"})
        self.assertEqual(len(self.starts()), 1)

    def test_a_character_in_a_pattern_opens_no_list_of_lines(self):
        buffer = self.open_passing()
        buffer.replace("[[SUM:%.+]] = shl i32 %x, 1", "shl i32 %x,")
        typed = {"triggerKind": 2, "triggerCharacter": ","}
        self.assertIsNone(buffer.at("shl i32 %x,‸", "completion", context=typed))
        self.assertIsNotNone(buffer.at("shl i32 %x,‸", "completion"))
        buffer.replace(" shl i32 %x,", "")
        typed["triggerCharacter"] = ":"
        self.assertIsNotNone(buffer.at("NEXT:‸", "completion", context=typed))

    def test_no_list_waits_for_enter_after_a_whole_word(self):
        for end in ("%s", "%s < %t", "%s -match-full-lines", "%s --check-prefixes=A,B"):
            with self.subTest(end):
                buffer = self.open("a.test", f"RUN: echo | FileCheck {end}\nA: a\nB: b\nB2: c\n")
                for kind in (1, 3):
                    self.assertIsNone(buffer.at(f"{end}‸\n", "completion",
                                                context={"triggerKind": kind}))
                self.assertIsNotNone(buffer.at(f"{end[:-1]}‸{end[-1]}\n", "completion"))
                buffer.close()
        self.assertIsNone(self.open_passing().at("ret i32 [[SUM]]‸", "completion"))

    def test_code_is_left_to_other_servers(self):
        self.assertIsNone(self.open_passing().at("add i32 %‸x", "completion"))
