"""Seeded random calls, each kind aimed at one part of the FileCheck language."""
from oracle import Case

WORDS = ["a", "b", "ab", "abb", "A", ",", " ", "  ", ", ", "%a", "%1", "12", "_"]


def _output(rng, words=WORDS, lines=6):
    return "".join("".join(rng.choices(words, k=rng.randint(0, 7))) + "\n" for _ in range(lines))


def _regex(rng, depth=0):
    atoms = ["a", "b", ".", ",", " ", "[ab]", "[^ ,]", "[[:alnum:]]", "[[:space:]]", "[]a-]", r"\%"]
    parts = []
    for _ in range(rng.randint(1, 3)):
        roll = rng.random()
        if roll < 0.08:
            parts.append(rng.choice(["^", "$", "[[:<:]]", "[[:>:]]"]))
            continue
        atom = f"({_regex(rng, depth + 1)})" if roll < 0.3 and depth < 2 else rng.choice(atoms)
        parts.append(atom + rng.choice(["", "", "", "*", "+", "?", "{1,2}", "{2}", "{0,}"]))
    branch = "".join(parts)
    return f"{branch}|{_regex(rng, depth + 1)}" if depth < 2 and rng.random() < 0.2 else branch


def regexes(rng):
    """Captures whose values depend on POSIX's rules."""
    pieces = [rng.choice([rng.choice(WORDS), f"[[V{at}:{_regex(rng)}]]", f"[[W{at}:{_regex(rng)}]]",
                          "{{(" + _regex(rng) + ")}}"]) for at in range(rng.randint(1, 4))]
    flags = rng.choice([[], [], [], ["--ignore-case"], ["--match-full-lines"]])
    return Case(f"CHECK: {''.join(pieces)}\n", _output(rng), flags)


def back_references(rng):
    simple = [".*", ".+", "[ab]+", "[^,]*", "a|ab", "(a|ab)(b|b,)?", "a?", "(ab)*", "[[:space:]]*"]
    pieces = [f"[[V:{rng.choice(simple)}]]"]
    pieces += rng.choices(["[[V]]", "[[V]]", "a", ",", " ", f"[[W:{rng.choice(simple)}]]",
                           "{{" + rng.choice(simple) + "}}"], k=rng.randint(1, 4))
    return Case(f"CHECK: {''.join(pieces)}\n", _output(rng))


def syntax(rng):
    """Mostly malformed lines."""
    heads = ["CHECK:"] * 12 + [
        "CHECK-NEXT:", "CHECK_NOT:", "CHECK-COUNT-0:", "CHECK-COUNT-2", "CHECK-COUNT-2:", "xCHECK:",
        "CHECK-NOT-DAG:", "CHECK-EMPTY:", "CHECK{LITERAL}:", "CHECK-DAG{ LITERAL,LITERAL }:",
        "CHECK{LIT}:", "COM: CHECK:", "CHECK-LABEL:", "CHECK-FOO: CHECK:", "CHECK-COUNT-x CHECK:"]
    bits = ["[[", "[[", "]]", "]]", "{{", "}}", "[", "]", "{", "}", "V", "V:", "$", "#", "@LINE",
            ":", "+", "-", "1", " ", "a", "(", ")", "*", "|", "\\", "%x,", "==", "^", "?", ",",
            "[[V:a]]"]
    line = rng.choice(heads) + " " + "".join(rng.choices(bits, k=rng.randint(0, 6)))
    return Case(f"CHECK: a\n{line}\n", "a 2 1 3\n[[V]] a{{ aa ]] V: 1\n")


def _expression(rng, depth=0):
    roll = rng.random()
    if roll < 0.55 or depth == 2:
        return rng.choice(["N", "N", "M", "@LINE", "1", "2", "-3", "0x10", "010", "0b11", "0",
                           "18446744073709551616"])
    left, right = _expression(rng, depth + 1), _expression(rng, depth + 1)
    function = rng.choice(["add", "sub", "mul", "div", "min", "max"])
    return rng.choice([f"{left}+{right}", f"{left} - ({right})", f"{function}({left}, {right})"])


def numbers(rng):
    def number_format():
        return rng.choice([""] * 6 + "%u, %d, %x, %X, %#x, %.2u, %.3, %#.2X,".split())

    def block():
        definition = rng.choice(["", "", "N:", "M:", "K:"])
        return f"[[#{number_format()}{definition}{rng.choice(['', _expression(rng)])}]]"

    lines = [f"CHECK: [[#{number_format()}N:]]"]
    lines += [rng.choice(["CHECK: ", "CHECK: ", "CHECK-NOT: x", "CHECK-DAG: "]) + block()
              + rng.choice(["", "", "", " " + block(), " [[@LINE+1]]"])
              for _ in range(rng.randint(1, 2))]
    flags = rng.choice([[], ["-D#M=2"], ["-D#M=2"], ["-D#%x,M=10+1"], ["-D#M=-1"], ["-DM=2"]])
    values = [f"{value:{style}}" for value in range(-4, 20) for style in ("d", "02x", "#04x", "X")]
    return Case("\n".join(lines) + "\n", "3 " + " ".join(rng.choices(values, k=300)) + "\n", flags)


def sequences(rng):
    """Directives of every kind, most of them taken from the output so that many calls pass."""
    lines = [" ".join(rng.choices(["f", "g", "x", "y1", "y2", "z"], k=rng.randint(0, 3)))
             for _ in range(10)]
    checks, at = [], 0
    for _ in range(rng.randint(2, 7)):
        kind = rng.choice(["", "", "-NEXT", "-SAME", "-DAG", "-DAG", "-DAG", "-NOT", "-LABEL",
                           "-COUNT-2", "-EMPTY"] if checks else ["", "-DAG", "-NOT", "-LABEL"])
        at += {"-SAME": 0, "-DAG": rng.randint(-1, 1), "-NOT": 0}.get(kind, 1)
        text = rng.choice(lines[at % 10].split() or ["x"])
        if kind != "-LABEL" and rng.random() < 0.4:
            text = rng.choice(["[[V:y.]]", "[[V]]", "[[$G:[fg]]]", "[[$G]]", "y[[#N:]]", "{{^}}"])
        text = {"-EMPTY": "", "-NOT": rng.choice([text, "never"])}.get(kind, text)
        checks.append(f"// {rng.choice(['A', 'A', 'A-B'])}{kind}: {text}")
    flags = ["--check-prefixes=A,A-B", "--allow-unused-prefixes"]
    optional = ["--enable-var-scope", "-DV=y1", "-D$G=f", "--implicit-check-not=z z",
                "--allow-deprecated-dag-overlap", "--strict-whitespace"]
    flags += [flag for flag in optional if rng.random() < 0.25]
    ending = rng.choice(["\n", "\n", "\n", "\r\n"])
    return Case(ending.join(checks), rng.choice(["\n", ending]).join(lines), flags)


def whitespace(rng):
    def spaced():
        return "".join(rng.choices("ab  \t\ré\udcff", k=rng.randint(1, 4)))

    checks = f"CHECK:{spaced()}\nCHECK{rng.choice(['', '-NEXT', '-SAME', '-NOT'])}:{spaced()}\n"
    output = "".join(spaced() + rng.choice(["\n", "\r\n"]) for _ in range(30))
    flags = [flag for flag in ["--strict-whitespace", "--match-full-lines"] if rng.random() < 0.4]
    return Case(checks, output, flags)
