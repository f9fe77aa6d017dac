#include "tool/fix/LaunchCheck.h"

#include "tool/fix/CheckMacro.h"

namespace cuvet {
namespace {

using frontend::Tokens;
using llvm::StringRef;

/// The `;` of the launch that starts at a token.
std::optional<std::size_t> endOfLaunch(const Tokens &tokens, std::size_t index) {
  const auto runsOn = [&] { return index < tokens.size() && tokens[index].text != ";"; };
  while (runsOn() && !tokens.opensLaunch(index) && tokens[index].text != "(")
    ++index;
  if (!tokens.opensLaunch(index))
    return std::nullopt;
  const auto opensArguments = [&] {
    return tokens[index - 1].text == ">>>" ||
           (tokens[index - 1].text == ">" && tokens[index - 2].text == ">>");
  };
  while (runsOn() && !opensArguments())
    index = tokens[index].text == "(" ? tokens.afterParentheses(index) : index + 1;
  if (tokens[index].text != "(")
    return std::nullopt;
  index = tokens.afterParentheses(index);
  return tokens[index].text == ";" ? std::optional(index) : std::nullopt;
}

/// The code that is compiled before a token, which is not that of its `#if`'s other branches.
std::size_t codeBefore(const Tokens &tokens, std::size_t index) {
  int skipped = 0;
  for (--index; index < tokens.size() && (skipped > 0 || tokens[index].isInDirective); --index) {
    const StringRef directive = tokens.directiveAt(index);
    if (skipped == 0 ? directive.starts_with("el") : directive == "endif")
      ++skipped;
    else if (skipped > 0 && directive.starts_with("if"))
      --skipped;
  }
  return index;
}

/// Whether `stdio.h` is included whenever a token is compiled.
bool hasStdio(const SourceText &source, std::size_t token) {
  // For the file and each open `#if`.
  llvm::SmallVector<bool> included{false};
  for (const std::size_t index : source.directives) {
    if (index >= token)
      break;
    const StringRef directive = source.tokens.directiveAt(index);
    if (directive == "include") {
      const StringRef line = source.lines[source.placeAt(source.tokens[index].offset).line - 1];
      included.back() |= line.contains("stdio.h") || line.contains("<cstdio>");
    } else if (directive.starts_with("if")) {
      included.push_back(false);
    } else if (directive.starts_with("el")) {
      included.back() = false;
    } else if (directive == "endif" && included.size() > 1) {
      included.pop_back();
    }
  }
  return llvm::is_contained(included, true);
}

/// After the file's first `#include` if no `#if` comes before that, or else before its first code.
std::optional<Edit> includeStdio(const SourceText &source, std::size_t kernel) {
  const Tokens &tokens = source.tokens;
  std::optional<Place> place;
  bool isConditional = false;
  for (std::size_t index = 0; index < kernel && !place; ++index) {
    const Place here = source.placeAt(tokens[index].offset);
    const StringRef line = source.lines[here.line - 1];
    const StringRef directive = tokens.directiveAt(index);
    isConditional |= directive.starts_with("if");
    if (directive == "include" && !isConditional && !line.contains("/*"))
      place = {source.path, here.line + 1, 1};
    else if (!tokens[index].isInDirective && !line.starts_with("%"))
      place = here;
  }
  if (!place || hasStdio(source, kernel))
    return std::nullopt;
  return Edit{*place, cuvet::join("#include <stdio.h>", source.lineEnd(*place))};
}

} // namespace

std::vector<Edit> checkLaunch(const SourceText &source, std::size_t kernel,
                              Surroundings &surroundings) {
  const Tokens &tokens = source.tokens;
  const std::optional<std::size_t> end = endOfLaunch(tokens, kernel);
  const std::size_t previous = codeBefore(tokens, kernel);
  const bool needsBraces = llvm::is_contained({")", "else", "do"}, tokens[previous].text);
  const bool isStatement = llvm::is_contained({";", "{", "}", ":"}, tokens[previous].text);
  if (!end || tokens[kernel].isOnDevice ||
      (!isStatement && (!needsBraces || previous + 1 != kernel)))
    return {};

  std::vector<Edit> edits;
  std::vector<std::string> check{checkingCall(source, kernel, surroundings)};
  if (check.front().empty()) {
    check = {"if (cudaError_t error = cudaGetLastError())",
             R"(fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));)"};
    if (const std::optional<Edit> include = includeStdio(source, kernel))
      edits.push_back(*include);
  }

  const auto lineOf = [&](std::size_t token) {
    return source.lines[source.placeAt(tokens[token].offset).line - 1];
  };
  const auto indentOf = [&](std::size_t token) { return lineOf(token).take_while(llvm::isSpace); };
  const Place place = source.after(*end, "").place;
  const StringRef rest = lineOf(*end).drop_front(place.column - 1).trim();
  if (!tokens[kernel].startsLine || (!rest.empty() && !rest.starts_with("//")) ||
      rest.ends_with("\\")) {
    if (needsBraces)
      edits.push_back(source.before(kernel, "{ "));
    edits.push_back({place, join(" ", llvm::join(check, " "), needsBraces ? " }" : "")});
    return edits;
  }

  const StringRef indent = indentOf(kernel);
  const std::string lineStart = cuvet::join(source.lineEnd(place), indent);
  const char *step = indent.contains('\t') ? "\t" : indent.size() % 4 == 2 ? "  " : "    ";
  std::string text = lineStart + llvm::join(check, lineStart + step);
  if (needsBraces) {
    edits.push_back(source.after(previous, " {"));
    text += join(source.lineEnd(place), indentOf(previous), "}");
  }
  edits.push_back(
      {{source.path, place.line, static_cast<unsigned>(lineOf(*end).size() + 1)}, text});
  return edits;
}

} // namespace cuvet
