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
    "MIR": r'"[^"]*"|/\*.*?\*/|;.*|!\d+|%(bb|ir|ir-block|stack|fixed-stack|const|subreg)\.[\w.-]*',
    "SPIR-V": r";.*",
    # Addresses, folders and positions in the source.
    "listing": r'0x[0-9a-f]{6,}|\S*/\S*|^.*?(?=:\d+:\d+: )|[!#]\d+'
               r'|(?<=0x[0-9a-f]{12}).*? <.*?>+( \S*:\d+)?( used| referenced)?'
               r'|(line|col):[\d:]+|^\s*[0-9a-f]+: |File [1-9].* ->[ \d]*',
}
WORD = r"[A-Za-z_%]\w*"


def language_of(text):
    for language, pattern in (("MIR", r"^body: "), ("LLVM IR", r"^define "),
                              ("MLIR", r"^ *(func|llvm|gpu)\.func "),
                              ("SPIR-V", r"^\tOpCapability"),
                              ("assembly", r"^\t\.(text|file|section)|^\.address_size")):
        if re.search(pattern, text, re.MULTILINE):
            return language
    return "listing"


def operands_of(line, language):
    """Matches in an instruction, after its results and its operation. In a listing, any word."""
    code = re.sub(NOT_OPERANDS[language], lambda match: "~" * len(match[0]), line)
    if language == "listing":
        return list(re.finditer(rf"\b{WORD}|{NUMBER}", code))
    start = re.match(rf"\s+({'' if language == 'MIR' else '%'}[^=]*= )?[\w.~]+", code)
    names = {"assembly": REGISTER, "MIR": r"[%$]\w+"}.get(language, VALUE)
    return list(re.compile(f"{names}|{NUMBER}").finditer(code, start.end())) if start else []


def mutations(output, chosen, random):
    """For the chosen lines, in random order: a description, and a maker of the new output.

    A value, a register or a word becomes another of those lines. A number grows by one or tenfold.
    """
    language, lines = language_of(output), output.split("\n")
    sites = [(at, match) for at in chosen for match in operands_of(lines[at], language)]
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
