"""`match` agrees with the real FileCheck. Set SEED and CASES to search further."""
import os
import random
import unittest
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import generators
from oracle import OLDER_LLVMS, Case, compare

SEED = int(os.environ.get("SEED", 1))
CASES = int(os.environ.get("CASES", 200))

CORNERS = [
    Case("CHECK: [[X]]", "a b\n", ["-DX=a", "-DX=b"]),
    Case("CHECK: [[#X]]", "1 2\n", ["-D#X=1", "-D#X=X+1"]),
    Case("CHECK: [[X]]", "a\n", ["-DX="]),
    Case("CHECK: a", "a\n", ["-D1X=a"]),
    Case("CHECK: a", "a\n", ["--check-prefix=A,B"]),
    Case("CHECK: a", "a\n", ["--check-prefixes=CHECK,CHECK"]),
    Case("CHECK: a", "a\n", ["--check-prefixes=CHECK,UNUSED"]),
    Case("CHECK: a", "a\n", ["--no-such-flag"]),
    Case("CHECK: a", "a b\n", ["--implicit-check-not={{"]),
    Case("CHECK: a", "a b  c\n", ["--implicit-check-not=b  c"]),
    Case("nothing", "a\n", ["--implicit-check-not=b"]),
    Case("CHECK-NOT: a", ""),
    Case("CHECK-NOT: a", "", ["--allow-empty"]),
    Case("CHECK: [[V] a", "a\n"),
    Case("CHECK: a\rCHECK-NEXT: b\r", "a\rb\r"),
    Case("\ufeffCHECK: a", "\ufeffa\n"),
    Case("CHECK: a\0b", "a\0b\n"),
    Case("CHECK: {{(a)(a)(a)(a)(a)(a)(a)(a)}}[[V:b]][[V]]", "aaaaaaaabb\n"),
    Case("CHECK: {{(a)(a)(a)(a)(a)(a)(a)(a)}}[[V:b]][[V]]|", "aaaaaaaabb|\n"),
    Case(r"CHECK: [[V:a]]{{(b)\1}}", "abb aba\n"),
    Case("CHECK: [[V:a]][[V]]", "aA AA\n", ["--ignore-case"]),
    Case("CHECK-NOT: [[V]]\nCHECK: [[V:b]]", "a b\n"),
    Case("CHECK-LABEL: f[[#N:]]\nCHECK: [[#N]]", "f1 1\n", ["--enable-var-scope"]),
    Case("CHECK-COUNT-3: {{a*}}", "b\n"),
]

# Each with the status of FileCheck 14, 19 and 22.
VERSIONS = (14, 19, 22)
DIFFERENCES = [
    (Case("CHECK: a\nCHECK_NEXT: b", "a\n"), (0, 2, 2)),
    (Case("CHECK: [[#0x10000000000000000]]", "18446744073709551616\n"), (2, 0, 0)),
    (Case("CHECK: n [[#N:]]", "n 18446744073709551616\n"), (1, 0, 0)),
    (Case("CHECK: n [[#%d,N:]]", "n 9223372036854775808\n"), (1, 0, 0)),
    (Case("CHECK: [[#N:]] is\nCHECK: [[#N+1]]", "18446744073709551615 is\n18446744073709551616\n"),
     (1, 0, 0)),
    (Case("CHECK: " + "{{a}}" * 9 + "[[V:b]][[V]]", "a" * 9 + "bb\n"), (2, 0, 0)),
    (Case("CHECK-LABEL: f\nCHECK: [[#N:]]\nCHECK-LABEL: g\nCHECK: [[#N]]", "f\n1\ng\n1\n",
          ["--enable-var-scope"]), (0, 0, 1)),
]


class AgainstFileCheck(unittest.TestCase):
    def check(self, cases, statuses):
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(compare, cases))
        wrong = [f"{why}\n  {case}" for case, (_, why) in zip(cases, results) if why]
        self.assertEqual(len(wrong), 0, "\n" + "\n".join(wrong[:8]))
        for status in statuses:  # Otherwise the cases test less than they seem to.
            self.assertGreater([result[0] for result in results].count(status), len(cases) // 20)

    def generate(self, generator, statuses=(0, 1)):
        rng = random.Random(SEED)
        self.check([generator(rng) for _ in range(CASES)], statuses)

    def test_corners(self):
        self.check(CORNERS, (0, 1, 2))

    def test_where_versions_differ(self):
        for case, statuses in DIFFERENCES:
            for version, expected in zip(VERSIONS, statuses):
                if version not in (*OLDER_LLVMS, 22):
                    continue
                status, why = compare(replace(case, version=version))
                self.assertEqual(status, expected, case)
                # 14 blames the output for a number that is too large, and we the check.
                self.assertIn(why, (None, "errors on [1], not []"), case)

    def test_older_versions(self):
        rng = random.Random(SEED)
        kinds = (generators.syntax, generators.numbers, generators.sequences)
        self.check([replace(kind(rng), version=version) for version in OLDER_LLVMS
                    for kind in kinds for _ in range(CASES // 8)], (0, 1, 2))

    def test_regexes(self):
        self.generate(generators.regexes)

    def test_back_references(self):
        self.generate(generators.back_references)

    def test_syntax(self):
        self.generate(generators.syntax, (0, 1, 2))

    def test_numbers(self):
        self.generate(generators.numbers, (0, 1, 2))

    def test_sequences(self):
        self.generate(generators.sequences)

    def test_whitespace(self):
        self.generate(generators.whitespace)
