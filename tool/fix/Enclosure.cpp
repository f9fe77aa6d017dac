#include "tool/fix/Enclosure.h"

#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

using frontend::Tokens;
using llvm::is_contained;
using llvm::Regex;
using llvm::StringRef;
using Result = Enclosure::Result;

constexpr std::size_t none = SourceText::none;
constexpr unsigned deepestMacro = 4;

/// A function's head, each part as its words with a space before and after each.
struct Head {
  std::string before;
  /// The token of the name.
  std::size_t name = 0;
  std::string parameters;
  /// Without a constructor's initialisers.
  std::string after;
};

std::string spaced(llvm::ArrayRef<StringRef> words) {
  return join(" ", llvm::join(words, " "), " ");
}

/// The words with every definition of each macro after its name, which may hide a specifier.
std::string expanded(StringRef text, Surroundings &surroundings, unsigned depth = 0) {
  std::string result = text.str();
  for (const StringRef word : llvm::split(text.trim(), ' '))
    if (depth < deepestMacro && !word.empty())
      for (const Definition &definition : surroundings.definitionsOf(word))
        if (definition.isMacro)
          result += expanded(spaced(definition.body), surroundings, depth + 1);
  return result;
}

/// None for the brace of a class, a namespace or an initialiser.
std::optional<Head> headBefore(const SourceText &source, std::size_t brace) {
  const Tokens &tokens = source.tokens;
  const std::size_t end = source.codeBefore(brace) + 1;
  std::size_t first = end == 0 ? 0 : tokens.startOfStatement(end - 1);
  int angles = 0;
  for (std::size_t index = first; index < end; ++index) {
    const StringRef word = tokens[index].text;
    if (word == "<" || word == ">" || word == ">>") {
      angles += word == "<" ? 1 : -static_cast<int>(word.size());
    } else if (word == ":" && angles == 0) {
      first = index + 1;
    } else if (word == "(" && (angles != 0 || is_contained({"__attribute__", "__declspec"},
                                                           tokens[index - 1].text))) {
      index = tokens.afterParentheses(index) - 1;
    } else if (word == "(" && index > first) {
      const std::size_t close = tokens.afterParentheses(index);
      return Head{
          spaced(source.words(first, index - 1)), index - 1, spaced(source.words(index, close)),
          cuvet::join(StringRef(spaced(source.words(close, end))).split(" : ").first.rtrim(), " ")};
    }
  }
  return std::nullopt;
}

/// Whether a name stands for `float` or `double` wherever a `typedef` declares it.
bool isRealType(StringRef name, Surroundings &surroundings) {
  llvm::SmallVector<StringRef> meanings;
  for (const SourceText *file : surroundings.sourcesWith(name))
    for (const std::size_t use : file->usesOf(name))
      if (file->tokens[file->tokens.startOfStatement(use)].text == "typedef" &&
          file->tokens[use + 1].text == ";")
        meanings.push_back(file->tokens[use - 1].text);
  return !meanings.empty() && llvm::all_of(meanings, [](StringRef meaning) {
    return meaning == "float" || meaning == "double";
  });
}

Result resultOf(const SourceText &source, const Head &head, const Enclosure &function,
                Surroundings &surroundings) {
  static const Regex typeless("^ +(template <.*> )?((explicit|inline|__host__) )*$");
  static const Regex qualifier("([A-Za-z0-9_]+ (<[^<>]*> )?:: )+$");
  static const Regex cudaError(" cudaError(_t)? $");
  static const Regex value(" (float|double|Tensor|(vector|tuple|pair|array) <.*>) (& )?$");
  static const Regex statusWord("err|status|(^| )(info|rc|ok|success) ", Regex::IgnoreCase);
  static const Regex statusParameter("[*&] [a-z_]*(err|errors?|status|info|ok|success)(_?code)? |"
                                     "(Error|Status)(_t)? [*&]",
                                     Regex::IgnoreCase);
  const StringRef trailing = StringRef(head.after).split("->").second;
  const std::string type = trailing.empty() ? qualifier.sub("", head.before) : trailing.str();
  if (function.name == "main" && StringRef(head.before).ends_with(" int ") &&
      source.openerOf(head.name) == none)
    return Result::ExitStatus;
  if (cudaError.match(type))
    return Result::CudaError;
  if (statusParameter.match(head.parameters))
    return Result::Status;
  const std::size_t outer = source.openerOf(head.name);
  const bool isNamedAsItsScope =
      StringRef(head.before).ends_with(" :: ")
          ? StringRef(head.before).contains(spaced(function.name))
          : outer != none &&
                !source.usesOf(function.name, source.tokens.startOfStatement(outer), outer).empty();
  if (StringRef(type).ends_with(" void ") || (isNamedAsItsScope && typeless.match(type)))
    return Result::Nothing;
  // A negative number or an empty value may stand for a failure.
  const bool returnsConstant =
      llvm::any_of(source.usesOf("return", function.open, function.close), [&](std::size_t use) {
        return is_contained({"-", "NAN"}, source.tokens[use + 1].text) ||
               (source.tokens[use + 1].text == "{" && source.tokens[use + 2].text == "}");
      });
  const StringRef last = StringRef(type).rtrim().rsplit(' ').second;
  const bool isValue = value.match(type) || (!last.empty() && isRealType(last, surroundings));
  return isValue && !statusWord.match(type) && !returnsConstant ? Result::Value : Result::Status;
}

/// Whether any declaration of the function gives it C linkage.
bool hasCLinkage(StringRef name, Surroundings &surroundings) {
  return llvm::any_of(surroundings.sourcesWith(name), [&](const SourceText *file) {
    const Tokens &tokens = file->tokens;
    return llvm::any_of(file->usesOf(name), [&](std::size_t use) {
      if (tokens[use].isInBraces || tokens[use].isInDirective)
        return false;
      const std::size_t first = tokens.startOfStatement(use);
      return tokens[first - 1].text == "\"C\"" ||
             (file->openerOf(use) != none && tokens[file->openerOf(use) - 1].text == "\"C\"") ||
             StringRef(expanded(spaced(file->words(first, use)), surroundings)).contains("\"C\"");
    });
  });
}

std::optional<Enclosure> functionAt(const SourceText &source, const Head &head, std::size_t brace,
                                    Surroundings &surroundings) {
  static const Regex unfit(" (~|__device__|__global__) ");
  static const Regex plainEnd("^( +(const|override|final|&|&&))* *(-> .*)?$");
  const Tokens &tokens = source.tokens;
  const StringRef previous = tokens[source.codeBefore(tokens.startOfStatement(head.name))].text;
  // After anything else, a part of the head is in an `#if`.
  if (!tokens[head.name].isWord || !is_contained({"", ";", "{", "}", ":", "\"C\""}, previous) ||
      unfit.match(expanded(head.before, surroundings)))
    return std::nullopt;
  Enclosure function{
      .name = tokens[head.name].text, .open = brace, .close = source.closerOf(brace)};
  function.result = resultOf(source, head, function, surroundings);
  function.isBoundary = !plainEnd.match(head.after) || StringRef(head.after).contains("noexcept") ||
                        hasCLinkage(function.name, surroundings);
  function.mayThrow = !function.isBoundary;
  return function;
}

/// Takes account of a brace inside the function; false if it is not clear what that opens.
bool enter(const SourceText &source, std::size_t brace, Enclosure &function) {
  const Tokens &tokens = source.tokens;
  const std::size_t previous = source.codeBefore(brace);
  const StringRef word = tokens[previous].text;
  if (is_contained({";", "{", "}", ":", "else", "do", "try"}, word) ||
      endsControlHead(source, previous))
    return true;
  const bool isLambda =
      word == "]" || (word == ")" && tokens[source.openerOf(previous) - 1].text == "]");
  const bool hasResult = llvm::any_of(source.usesOf("return", brace, source.closerOf(brace)),
                                      [&](std::size_t use) { return tokens[use + 1].text != ";"; });
  if ((!isLambda && word != "," && word != "(") || hasResult)
    return false;
  // A macro that chooses a type runs its argument at once. Another taker may keep it for a thread.
  std::size_t call = source.openerOf(brace);
  while (tokens[call].text == "(" && !tokens[call - 1].isWord)
    call = source.openerOf(call);
  function.mayThrow &= tokens[call].text == "(" && tokens[call - 1].text.contains("DISPATCH");
  function.mayJump = false;
  return true;
}

} // namespace

bool endsControlHead(const SourceText &source, std::size_t token) {
  return source.tokens[token].text == ")" &&
         is_contained({"if", "constexpr", "for", "while", "switch", "catch"},
                      source.tokens[source.openerOf(token) - 1].text);
}

std::optional<Enclosure> enclosureOf(const SourceText &source, std::size_t token,
                                     Surroundings &surroundings) {
  const Tokens &tokens = source.tokens;
  llvm::SmallVector<std::size_t> braces;
  for (std::size_t open = source.openerOf(token); open != none; open = source.openerOf(open))
    if (tokens[open].text == "{" && tokens[open + 1].isInBraces)
      braces.push_back(open);
  std::optional<Enclosure> function;
  for (const std::size_t brace : llvm::reverse(braces)) {
    if (!source.isCompiledWith(brace, token) || (function && !enter(source, brace, *function)))
      return std::nullopt;
    if (const std::optional<Head> head = function ? std::nullopt : headBefore(source, brace)) {
      function = functionAt(source, *head, brace, surroundings);
      if (!function)
        return std::nullopt;
    }
  }
  if (function && !source.usesOf("omp", function->open, token).empty())
    function->mayJump = function->mayThrow = false;
  return function;
}

} // namespace cuvet
