#include "tool/fix/Cures.h"

#include "tool/fix/Enclosure.h"
#include "tool/fix/LaunchCheck.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

using frontend::Tokens;
using llvm::StringRef;
using Edits = std::vector<Edit>;

/// From the first token to just past the last.
using Range = std::pair<std::size_t, std::size_t>;

/// None if a `<` makes it unclear which commas separate them.
std::vector<Range> argumentsOf(const Tokens &tokens, std::size_t call) {
  if (tokens[call + 1].text != "(")
    return {};
  const std::size_t close = tokens.afterParentheses(call + 1) - 1;
  std::vector<Range> arguments{{call + 2, close}};
  int depth = 0;
  int angles = 0;
  for (const std::size_t index : llvm::seq(call + 2, close)) {
    const StringRef text = tokens[index].text;
    depth += llvm::StringSwitch<int>(text)
                 .Cases({"(", "[", "{"}, 1)
                 .Cases({")", "]", "}"}, -1)
                 .Default(0);
    angles += depth == 0 ? static_cast<int>(text == "<") - static_cast<int>(text == ">") : 0;
    if (tokens[index].isInDirective || (text == "," && depth == 0 && angles != 0))
      return {};
    if (text == "," && depth == 0) {
      arguments.back().second = index;
      arguments.emplace_back(index + 1, close);
    }
  }
  return arguments;
}

/// Whether an `#if` round a token asks for the toolkit's version. Old names are there on purpose.
bool isForSomeVersions(const SourceText &source, std::size_t token) {
  int closed = 0;
  const auto before =
      llvm::make_range(source.directives.begin(), llvm::lower_bound(source.directives, token));
  for (const std::size_t index : llvm::reverse(before)) {
    const StringRef directive = source.tokens.directiveAt(index);
    const StringRef line = source.lineOf(index);
    if (closed == 0 && (directive.starts_with("if") || directive == "elif") &&
        line.contains("CUDA") && line.contains("_VER"))
      return true;
    if (directive == "endif")
      ++closed;
    else if (directive.starts_with("if") && closed > 0)
      --closed;
  }
  return false;
}

/// Whether a call may have other arguments than the check saw: it is in a template, or an `#if`
/// that it is outside of declares or sets one of them, or calls the function that it is in.
bool mayHaveOtherArguments(const SourceText &source, std::size_t call, Surroundings &surroundings) {
  const Tokens &tokens = source.tokens;
  const auto isOptional = [&](std::size_t use) {
    return !tokens[use].isInDirective && !source.isCompiledWith(use, call);
  };
  const auto isSet = [&](std::size_t use) {
    return isOptional(use) && (tokens[use + 1].text == "=" || tokens[use - 1].isWord ||
                               llvm::is_contained({"&", "*"}, tokens[use - 1].text));
  };
  const std::size_t start = source.startOfDeclaration(call);
  const auto isSetInSight = [&](std::size_t use) {
    return (use >= start || !tokens[use].isInBraces) && isSet(use);
  };
  const std::optional<Enclosure> function = enclosureOf(source, call, surroundings);
  return !source.usesOf("template", start, call).empty() ||
         (function && llvm::any_of(source.usesOf(function->name), isOptional)) ||
         llvm::any_of(source.words(call + 1, tokens.afterParentheses(call + 1)),
                      [&](StringRef word) {
                        return llvm::any_of(source.usesOf(word, 0, call), isSetInSight);
                      });
}

Edits replace(const Cure &cure, const SourceText &source, std::size_t call,
              Surroundings &surroundings) {
  const bool isRename = source.tokens[call].text == cure.from;
  if (!surroundings.isMapped(cure.to) ||
      (isRename ? isForSomeVersions(source, call)
                : mayHaveOtherArguments(source, call, surroundings)))
    return {};
  std::vector<Range> words = argumentsOf(source.tokens, call);
  words.emplace_back(call, call + 1);
  for (const auto &[first, end] : words)
    if (end == first + 1 && source.tokens[first].text == cure.from) {
      Edit edit = source.before(first, cure.to);
      edit.place.length = cure.from.size();
      return {edit};
    }
  return {};
}

std::optional<std::size_t> sizeArgumentOf(StringRef function) {
  return llvm::StringSwitch<std::optional<std::size_t>>(function)
      .Case("malloc", 0)
      .Cases(
          {"cudaMalloc", "cudaMallocAsync", "cudaMallocManaged", "cudaMallocHost", "cudaHostAlloc"},
          1)
      .Cases({"cudaMemcpy", "cudaMemcpyAsync", "cudaMemcpyToSymbol", "cudaMemcpyFromSymbol",
              "cudaMemset", "cudaMemsetAsync"},
             2)
      .Default(std::nullopt);
}

/// Whether a factor after these tokens multiplies all of them. A macro may hide a sum.
bool isProduct(llvm::ArrayRef<StringRef> words, Surroundings &surroundings, bool looksIntoMacros) {
  int depth = 0;
  return llvm::all_of(words, [&](StringRef word) {
    depth +=
        static_cast<int>(word == "(" || word == "[") - static_cast<int>(word == ")" || word == "]");
    if (depth > 0 || llvm::is_contained({")", "]", "*", ".", "->", "::"}, word))
      return true;
    return (llvm::isAlnum(word.front()) || word.front() == '_') &&
           llvm::all_of(surroundings.definitionsOf(word), [&](const Definition &definition) {
             return !definition.isMacro ||
                    (looksIntoMacros && isProduct(definition.body, surroundings, false));
           });
  });
}

/// Whether the program may know a type by another name, which may stand for another type next time.
bool hasAlias(StringRef type, const SourceText &source, Surroundings &surroundings) {
  const llvm::Regex alias(join("(typedef|using|# *define +[A-Za-z0-9_]+)[^;(\n]*[ \t=]",
                               llvm::Regex::escape(type), "([^A-Za-z0-9_]|$)"));
  return !source.text.contains(type) ||
         llvm::any_of(surroundings.files, [&](const std::string &file) {
           return llvm::any_of(surroundings.source(file).lines, [&](StringRef line) {
             return (line.contains("def") || line.contains("using")) && alias.match(line);
           });
         });
}

/// An operand for `sizeof`, from the cast of `malloc`'s result or from the call's first pointer.
std::string elementOf(const SourceText &source, std::size_t call, Range pointer) {
  const Tokens &tokens = source.tokens;
  const auto spelt = [&](std::size_t first, std::size_t end) {
    return source.text.slice(tokens[first].offset,
                             tokens[end - 1].offset + tokens[end - 1].text.size());
  };
  if (tokens[call].text == "malloc")
    return tokens[call - 4].text == "(" && spelt(call - 2, call) == "*)"
               ? tokens[call - 3].text.str()
               : "";
  static const llvm::Regex address(R"(^[^&]*& *([A-Za-z0-9_.]+)\)?$)");
  static const llvm::Regex plain("^([A-Za-z0-9_.]+)$");
  const llvm::Regex &form = tokens[call].text.starts_with("cudaMem") ? plain : address;
  llvm::SmallVector<StringRef> parts;
  if (!form.match(spelt(pointer.first, pointer.second), &parts))
    return "";
  // A pointer to bytes, or to nothing, does not say how large the elements are.
  const StringRef name = parts[1].substr(parts[1].rfind('.') + 1);
  const bool isUntyped = llvm::any_of(source.usesOf(name, 0, call), [&](std::size_t use) {
    std::size_t type = use - 1;
    while (tokens[type].text == "*" || (tokens[type].text == "," && tokens[type - 2].text == "*"))
      type -= tokens[type].text == "*" ? 1 : 2;
    return type != use - 1 && llvm::is_contained({"void", "char", "uint8_t"}, tokens[type].text);
  });
  return isUntyped ? "" : cuvet::join("*", parts[1]);
}

Edits scale(const Cure &cure, const SourceText &source, std::size_t call,
            Surroundings &surroundings) {
  const Tokens &tokens = source.tokens;
  const std::vector<Range> arguments = argumentsOf(tokens, call);
  const std::optional<std::size_t> position = sizeArgumentOf(cure.from);
  if (tokens[call].text != cure.from || !position || *position >= arguments.size() ||
      mayHaveOtherArguments(source, call, surroundings))
    return {};
  const std::string element = hasAlias(cure.to, source, surroundings)
                                  ? elementOf(source, call, arguments.front())
                                  : cure.to;
  if (element.empty())
    return {};
  const std::string factor = join(" * sizeof(", element, ")");
  const auto [first, end] = arguments[*position];
  if (isProduct(source.words(first, end), surroundings, true))
    return {source.after(end - 1, factor)};
  return {source.before(first, "("), source.after(end - 1, ")" + factor)};
}

Edits editsFor(const Cure &cure, Surroundings &surroundings) {
  const SourceText &source = surroundings.source(cure.place.path);
  const std::optional<std::size_t> token = source.tokenAt(cure.place);
  if (!token)
    return {};
  if (cure.kind == Cure::Kind::CheckLaunch)
    return checkLaunch(source, *token, surroundings);
  return cure.kind == Cure::Kind::Replace ? replace(cure, source, *token, surroundings)
                                          : scale(cure, source, *token, surroundings);
}

} // namespace

void addFixes(std::vector<Finding> &findings, Surroundings surroundings) {
  for (Finding &finding : findings) {
    if (splitCellPath(finding.place.path).cell != 0)
      continue;
    for (const Cure &cure : finding.cures) {
      const Edits edits =
          cure.place.path == finding.place.path ? editsFor(cure, surroundings) : Edits{};
      if (edits.empty() && finding.places() == 1) {
        finding.fix.clear();
        break;
      }
      llvm::append_range(finding.fix, edits);
    }
    llvm::sort(finding.fix);
    finding.fix.erase(llvm::unique(finding.fix), finding.fix.end());
  }
}

} // namespace cuvet
