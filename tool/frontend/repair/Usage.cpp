#include "tool/frontend/repair/Usage.h"

#include <clang/Basic/CharInfo.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet::frontend {
namespace {

using llvm::StringRef;
using Macro = Usage::Macro;

bool isOneOf(const RawToken &token, std::initializer_list<StringRef> texts) {
  return llvm::is_contained(texts, token.text);
}

bool startsDeclaration(const RawToken &token) {
  return isOneOf(token, {"void",      "bool",     "char",       "short",      "int",     "long",
                         "float",     "double",   "unsigned",   "class",      "struct",  "enum",
                         "typedef",   "template", "namespace",  "inline",     "static",  "extern",
                         "constexpr", "auto",     "__global__", "__device__", "__host__"});
}

/// Reads the template arguments at an index, if that is what they seem, and moves past them.
std::optional<std::vector<bool>> readTemplateArguments(const Tokens &tokens, std::size_t &index) {
  if (tokens[index].text != "<")
    return std::nullopt;
  std::vector<bool> areNumbers;
  int angles = 1;
  std::size_t at = index + 1;
  for (; angles > 0; at = tokens[at].text == "(" ? tokens.afterParentheses(at) : at + 1) {
    const RawToken &token = tokens[at];
    if (isOneOf(token, {"", ";", "{", "}", ")", "&&", "||", "?", "="}))
      return std::nullopt;
    if (angles == 1 && isOneOf(tokens[at - 1], {"<", ","}) && token.text != ">")
      areNumbers.push_back(!token.isWord || isOneOf(token, {"true", "false", "sizeof"}) ||
                           (token.text.size() > 1 && looksConstant(token.text)));
    if (token.text == "<")
      ++angles;
    else if (token.text.ltrim('>').empty())
      angles -= static_cast<int>(token.text.size());
  }
  index = at;
  return areNumbers;
}

/// One use of a name, which with its qualifiers and template arguments lies between two tokens.
class Use {
public:
  Use(const Tokens &tokens, std::size_t before, std::size_t after)
      : tokens(tokens), after(after), earlier(tokens[before - 1]), previous(tokens[before]),
        next(tokens[after]), isInBraces(tokens[after - 1].isInBraces),
        startsStatement(previous.isInDirective
                            ? !next.isInDirective
                            : isOneOf(previous, {"", ";", "{", "}", "else", "\"C\""}) ||
                                  (previous.text == ")" && tokens[before + 1].startsLine)) {}

  void describe(Usage &usage, StringRef name) const {
    usage.isNamespace |= previous.text == "namespace";
    for (std::size_t at = after, end = next.text == "(" ? tokens.afterParentheses(after) : at;
         at < end; ++at)
      usage.isGivenBraces |= tokens[at].text == "{";
    usage.standsAlone |= isInBraces && startsStatement && tokens[after - 1].startsLine &&
                         next.startsLine && !looksConstant(name);
    usage.isLaunched |= tokens.opensLaunch(after);
    usage.isCalled |= next.text == "(";
    if (const StringRef first = tokens[after + 1].text; next.text == "(") {
      static const llvm::Regex status("^(e|rc|ret|res|result|code)$|(err|error|status)$",
                                      llvm::Regex::IgnoreCase);
      usage.isGivenStatus |= tokens[after + 2].text == "("
                                 ? first.starts_with("cu") || first.starts_with("nccl")
                                 : status.match(first);
      usage.isGivenLabel |= first == ")" || first.starts_with("\"") || first.starts_with("__");
    }
    usage.isObject |= isOneOf(next, {".", "->", "[", "=", "++", "--", "+=", "-="});
    usage.mustBeConstant |= previous.text == "case" || isInArrayBound();
    usage.isOnHost |= !tokens[after - 1].isOnDevice && !tokens[after - 1].isInDirective;
    usage.mayBeType |= (isOneOf(previous, {"<", ","}) && isOneOf(next, {">", ">>"})) ||
                       (previous.text == "<" && next.text == ",") ||
                       (previous.text == "(" && earlier.text == "sizeof");
    if (const Macro macro = macroShape(name); macro != Macro::No)
      usage.macro = std::max(usage.macro, macro);
    else
      usage.isType |= isType();
  }

private:
  [[nodiscard]] bool isInArrayBound() const {
    const std::size_t start = tokens.startOfStatement(after - 1);
    std::size_t at = start;
    while (tokens[at].isWord || tokens[at].text == "*")
      ++at;
    return at > start + 1 && at < after && tokens[at].text == "[" && tokens[start].isWord &&
           !isOneOf(tokens[start], {"return", "else"});
  }

  /// Whether the declaration that goes on here is of a variable that lasts.
  [[nodiscard]] bool declaresGlobal() const {
    std::size_t at = after;
    while (tokens[at].isWord || tokens[at].text == "*")
      ++at;
    return !isInBraces && isOneOf(tokens[at], {"[", "=", ";", ","}) &&
           !isOneOf(next, {"typedef", "class", "struct", "namespace", "using"});
  }
  [[nodiscard]] bool isType() const {
    if (isOneOf(previous, {"new", "struct", "class", "typedef", "const", "public", "typename"}))
      return true;
    if (next.isWord)
      return next.isInDirective == tokens[after - 1].isInDirective && !isOneOf(next, {"and", "or"});
    std::size_t at = after;
    while (isOneOf(tokens[at], {"*", "&"}))
      ++at;
    const bool isCast = previous.text == "(" && next.text == ")" && !earlier.isWord &&
                        tokens[after + 1].isWord && !tokens[after + 1].startsLine;
    return isCast || (at > after && (isOneOf(tokens[at], {")", ",", ">"}) ||
                                     (startsStatement && previous.text != "{") ||
                                     (startsParameter() && tokens[at].isWord)));
  }

  /// In the head of a function or a lambda, `a *b` is no product.
  [[nodiscard]] bool startsParameter() const {
    if (!isOneOf(previous, {"(", ","}))
      return false;
    std::size_t open = after - 1;
    for (int depth = 0; depth > 0 || tokens[open].text != "("; --open) {
      if (isOneOf(tokens[open], {"", ";", "{", "}"}))
        return false;
      depth +=
          static_cast<int>(tokens[open].text == ")") - static_cast<int>(tokens[open].text == "(");
    }
    return isOneOf(tokens[tokens.afterParentheses(open)], {"{", "const", "mutable"}) &&
           !isOneOf(tokens[open - 1], {"if", "while", "switch", "constexpr"}) &&
           !looksConstant(tokens[after - 1].text) &&
           (tokens[open - 1].text == "]" || tokens[open - 2].isWord ||
            isOneOf(tokens[open - 2], {"*", "&", ">", "::"}));
  }

  [[nodiscard]] Macro macroShape(StringRef name) const {
    if (tokens[after - 1].isInDirective)
      return Macro::No;
    if (next.text != "(") {
      const bool endsLine =
          next.startsLine && next.isWord && startsStatement && looksConstant(name);
      if (endsLine && isInBraces)
        return Macro::Statement;
      const bool precedesType = looksConstant(name) && startsStatement && next.isWord &&
                                tokens[after + 1].isWord && !isOneOf(next, {"const", "operator"});
      return startsDeclaration(next) || precedesType ||
                     (isOneOf(previous, {"class", "struct"}) && next.isWord &&
                      isOneOf(tokens[after + 1], {"{", ":"}))
                 ? (declaresGlobal() ? Macro::Storage : Macro::Qualifier)
                 : Macro::No;
    }
    const std::size_t end = tokens.afterParentheses(after);
    if (!startsStatement)
      return Macro::No;
    bool holdsCuda = false;
    for (std::size_t at = after, braces = 0; at < end; ++at) {
      braces += tokens[at].text == "{" ? 1 : 0;
      if (tokens.opensLaunch(at) && braces == 0 && isInBraces)
        return Macro::LaunchWrapper;
      holdsCuda |=
          tokens.opensLaunch(at) || tokens.callsRuntime(at) || tokens[at].text == "__global__";
    }
    // These four drop their arguments.
    if (!isInBraces && !holdsCuda && isOneOf(tokens[end], {".", "->"}))
      return Macro::Registration;
    if (!isInBraces && !holdsCuda)
      return tokens[end].text == "{" ? Macro::Function : Macro::Declaration;
    if (tokens[end].text == "{" && !holdsCuda)
      return Macro::Loop;
    return tokens[end].startsLine && (tokens[end].isWord || tokens[end].text == "}") ? Macro::Call
                                                                                     : Macro::No;
  }

  const Tokens &tokens;
  std::size_t after;
  const RawToken &earlier;
  const RawToken &previous;
  const RawToken &next;
  bool isInBraces;
  bool startsStatement;
};

} // namespace

void Usage::read(const Tokens &tokens, StringRef name, bool isQualified) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const bool followsScope = tokens[index - 1].text == "::" && tokens[index - 2].isWord;
    // What is declared, or is a member, is some other thing with the same name.
    if (tokens[index].text != name || followsScope != isQualified ||
        isOneOf(tokens[index - 1], {".", "->", "int", "float", "double", "size_t", "auto"}) ||
        (tokens[index - 2].text == "#"))
      continue;
    std::size_t before = index - 1;
    while (tokens[before].text == "::" && tokens[before - 1].isWord)
      before -= 2;
    Usage *usage = this;
    StringRef last = name;
    std::size_t after = index + 1;
    for (;; after += 2) {
      if (const auto arguments = readTemplateArguments(tokens, after))
        usage->templateArguments.insert(*arguments);
      if (tokens[after].text != "::" || !tokens[after + 1].isWord)
        break;
      last = tokens[after + 1].text;
      usage = &usage->inner[last.str()];
    }
    Use(tokens, before, after).describe(*usage, last);
  }
}

void Usage::readMembers(const Tokens &tokens) {
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    if (!isOneOf(tokens[index], {".", "->"}))
      continue;
    const std::size_t name = index + (tokens[index + 1].text == "template" ? 2 : 1);
    if (!tokens[name].isWord)
      continue;
    Usage &member = inner[tokens[name].text.str()];
    std::size_t after = name + 1;
    if (const auto arguments = readTemplateArguments(tokens, after);
        arguments && tokens[after].text == "(")
      member.templateArguments.insert(*arguments);
  }
}

bool looksConstant(StringRef name) {
  return llvm::none_of(name, clang::isLowercase) ||
         (name.size() > 1 && name[0] == 'k' && clang::isUppercase(name[1]));
}

} // namespace cuvet::frontend
