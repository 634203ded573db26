"""Changes one operand of a compiler's output. It shares no code with what it puts to the test."""
import re

VALUE = r"%[\w.$-]+"
NUMBER = r"(?<![\w.!%^@-])(?<!align )-?\d+(?![\w.])"
REGISTER = r"%[a-z]\w+|\$[a-z]\w*|\b[a-z]{1,3}\d+\b"
#: Comments and strings. In LLVM IR, `#0` names a group of attributes and is no operand.
NOT_OPERANDS = {
    "LLVM IR": r'"[^"]*"|;.*|#\d+|%(struct|class|union)\.[\w.]+',
    "MLIR": r'"[^"]*"|//.*',
    "assembly": r'"[^"]*"|(//|;|# |@ ).*|^\s*\..*',
}


def language_of(text):
    for language, pattern in (("LLVM IR", r"^define "), ("MLIR", r"^ *(func|llvm|gpu)\.func "),
                              ("assembly", r"^\t\.(text|file|section)")):
        if re.search(pattern, text, re.MULTILINE):
            return language
    return None


def operands_of(line, language):
    """Matches in an instruction, after its results and its operation."""
    code = re.sub(NOT_OPERANDS[language], lambda match: "~" * len(match[0]), line)
    start = re.match(r"\s+(%[^=]*= )?[\w.~]+", code)
    names = REGISTER if language == "assembly" else VALUE
    return list(re.compile(f"{names}|{NUMBER}").finditer(code, start.end())) if start else []


def mutations(output, header, end, random):
    """For the body of a function, in random order: a description, and a maker of the new output.

    A value or a register becomes another of the same function. A number grows by one or tenfold.
    """
    language, lines = language_of(output), output.split("\n")
    if not language:
        return []
    sites = [(at, match) for at in range(header + 1, end)
             for match in operands_of(lines[at], language)]
    names = sorted({match[0] for _, match in sites if not re.fullmatch(NUMBER, match[0])})
    changes = []
    for at, match in random.sample(sites, min(len(sites), 100)):
        old = match[0]
        others = names if old in names else [str(int(old) + 1), str(int(old) * 10)]
        if others := [other for other in others if other != old]:
            line = lines[at][:match.start()] + random.choice(others) + lines[at][match.end():]
            changes.append((f"{lines[at].strip()}  =>  {line.strip()}",
                            lambda at=at, line=line: "\n".join([*lines[:at], line,
                                                                *lines[at + 1:]])))
    return changes
