#include "core/features/lints/sequence_lints.h"

#include "core/text/substrings.h"

namespace filecheck::lints {
namespace {

bool isNameCharacter(char c) { return isWordCharacter(c) || c == '.'; }

bool startsGlobal(std::string_view value) {
  std::string_view word = leading(value, isNameCharacter);
  return word.empty() || !isLower(word.front()) ||
         startsWithAny(word, {"linkonce", "weak", "affine_", "dso_", "extern"}) ||
         isOneOf(word, {"type",         "distinct",     "global",
                        "constant",     "private",      "internal",
                        "common",       "hidden",       "protected",
                        "appending",    "unnamed_addr", "local_unnamed_addr",
                        "thread_local", "addrspace",    "available_externally",
                        "alias",        "comdat",       "loc",
                        "dense",        "strided"});
}

/// In LLVM IR, a name with `%` may also be a type.
bool isType(std::string_view before, std::string_view regex, std::string_view after) {
  if (containsAny(regex, {"struct", "class", "union"}) ||
      startsWithAny(after, {"*", "%", "@", "[[", "{", "zeroinit", "undef", "poison", "addrspace"}))
    return true;
  before = trim(before);
  if (endsWithAny(before, {"byval(", "sret(", "byref(", "elementtype(", "inalloca(", "{"}))
    return true;
  return isOneOf(trailing(before, isNameCharacter),
                 {"alloca", "getelementptr", "inbounds", "x", "type", "phi"}) ||
         endsWithAny(before, {"inbounds nuw", "= load"}) ||
         (contains(before, "getelementptr") && !contains(before, ","));
}

bool isNamedAsType(std::string_view name) {
  return startsWithAny(name, {"STRUCT_", "CLASS_", "UNION_"}) ||
         endsWithAny(name, {"TY", "TYPE", "_T"});
}

/// `r[0-9]+`, `[xw][0-9]+` or `\$[0-9]+`, where the letter may stand before the capture.
bool isRegister(std::string_view before, std::string_view regex) {
  size_t digits = regex.find("[0-9]");
  if (digits == npos)
    return false;
  std::string_view bank = digits == 0 ? trailing(before, isNameCharacter) : regex.substr(0, digits);
  return isOneOf(bank, {"r", "x", "w", "v", "s", "d", "q", "z", "xmm", "ymm", "zmm", "[xw]", "[wx]",
                        "[sv]", "[vs]", "\\$", "\\$f", "\\$w"});
}

} // namespace

Role roleOf(const Pattern &pattern, const Mention &definition) {
  const Piece &piece = pattern.pieces[definition.piece];
  std::string_view text = pattern.text;
  std::string_view before = text.substr(0, piece.span.begin);
  std::string_view regex = pattern.slice(piece.body);
  std::string_view after = trim(text.substr(piece.span.end));
  // A choice such as `%rdi|%rcx` stands for the target's convention, and holds for the whole file.
  bool isChoice = contains(regex, "|") && regex.find_first_of("*+") == npos;
  if (definition.global || isChoice)
    return Role::Other;

  bool sigil = before.ends_with('%');
  before.remove_suffix(sigil);
  sigil |= startsWithAny(regex, {"%", "\\%", "(%", "[%]"});
  if (after.starts_with('=') && !after.starts_with("==")) {
    std::string_view value = trim(after.substr(1));
    bool local = sigil ? leading(value, isNameCharacter) != "type"
                       : before.empty() && regex.find_first_of("@!#$") == npos &&
                             !isNumeric(definition.variable) && !startsGlobal(value);
    return local ? Role::Result : Role::Other;
  }
  if (!sigil)
    return isRegister(before, regex) ? Role::Register : Role::Other;
  // One of several results, or a virtual register with its class.
  if (contains(after, " = ") && !contains(before, "=") && startsWithAny(text, {"%", "[[", "{{"}) &&
      startsWithAny(after, {":", ","}) && !contains(before, "("))
    return Role::Result;
  if (isType(before, regex, after) || isNamedAsType(pattern.nameOf(definition)))
    return Role::Other;
  return after.starts_with(':') || before.starts_with("define") ? Role::Parameter : Role::Operand;
}

bool mayNestIn(const Pattern &label, const Pattern *outer) {
  std::string_view operation = leading(label.text, isNameCharacter);
  // Functions and modules see no value from outside, and siblings none of each other's.
  return contains(operation, ".") && !containsAny(operation, {"func", "module"}) &&
         (!outer || leading(outer->text, isNameCharacter) != operation);
}

bool startsFunction(const Pattern &label, Role role) {
  std::string_view text = label.text;
  if (containsAny(text, {"call ", "invoke ", " = "}))
    return false;
  if (contains(text, "@") || startsWithAny(text, {"define", "func", "name:"}))
    return true;
  text.remove_prefix(text.starts_with("{{^}}") ? 5 : 0);
  std::string_view name = leading(text, isWordCharacter);
  std::string_view rest = text.substr(name.size());
  bool soundsLikeFunction = contains(name, "_") || name.starts_with("test");
  if (name.empty() || startsWithAny(name, {"bb", "BB", "LBB"}))
    return false;
  // In IR, a name with a colon is a basic block's.
  if (rest == ":")
    return role == Role::Register || (role == Role::Operand && soundsLikeFunction);
  return (rest.empty() && soundsLikeFunction) || rest.starts_with('(');
}

} // namespace filecheck::lints
