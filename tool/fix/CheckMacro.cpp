#include "tool/fix/CheckMacro.h"

#include "tool/project/Files.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

using frontend::Tokens;
using llvm::StringRef;

class Search {
public:
  Search(const SourceText &source, std::size_t token, Surroundings &surroundings)
      : source(source), tokens(source.tokens), token(token), surroundings(surroundings) {}

  StringRef run() {
    // What the same function uses fits, even if it returns or jumps.
    const std::size_t start = source.startOfDeclaration(token);
    const auto next = llvm::lower_bound(source.wrappers, token);
    for (const std::size_t index : llvm::reverse(llvm::make_range(source.wrappers.begin(), next)))
      if (wrapsCall(index) && fits(tokens[index].text, index >= start && !isNested(start)))
        return tokens[index].text;
    for (const std::size_t index : llvm::make_range(next, source.wrappers.end())) {
      if (source.startOfDeclaration(index) != start)
        break;
      if (wrapsCall(index) && fits(tokens[index].text, false))
        return tokens[index].text;
    }
    if (const StringRef own = definedIn(source, token); !own.empty())
      return own;
    // Only what a source file includes is sure to come before it.
    for (const std::string &file : surroundings.files)
      if (!isHeader(source.path) && isHeader(file)) {
        const SourceText &header = surroundings.source(file);
        if (const StringRef found = definedIn(header, header.tokens.size()); !found.empty())
          return found;
      }
    return "";
  }

private:
  [[nodiscard]] bool isCheckName(StringRef name) const {
    static const llvm::Regex sign(
        "check|chk|safe|err|verify|try|call|handle|.assert|assert.|^cu(da)?_?[a-z]?$",
        llvm::Regex::IgnoreCase);
    const auto role = surroundings.roles.find(name);
    return role != surroundings.roles.end() ? role->second == ir::Role::ChecksErrors
                                            : sign.match(name);
  }

  /// Whether a wrapper is the statement `NAME(cudaSomething(...));`.
  [[nodiscard]] bool wrapsCall(std::size_t index) const {
    if (tokens[index].isInDirective || tokens[index + 2].text.starts_with("cudaGetError"))
      return false;
    const std::size_t close = tokens.afterParentheses(index + 3);
    return llvm::is_contained({";", "{", "}"}, tokens[index - 1].text) &&
           tokens[close].text == ")" && isCheckName(tokens[index].text);
  }

  /// Whether the declaration may hold functions of its own, with other results, or parallel
  /// regions, which nothing may leave.
  [[nodiscard]] bool isNested(std::size_t start) const {
    return llvm::any_of(llvm::seq(start, token), [&](std::size_t index) {
      return llvm::is_contained({"class", "struct", "omp"}, tokens[index].text) ||
             (tokens[index].text == "]" && llvm::is_contained({"(", "{"}, tokens[index + 1].text));
    });
  }

  /// A macro that leaves a loop, or tries its call again, never does.
  bool fits(StringRef name, bool mayJump) {
    static const llvm::Regex jumps(" (return|goto) ");
    static const llvm::Regex loops(R"( (break|continue|for) | while \( [^0f])");
    return llvm::none_of(surroundings.definitionsOf(name), [&](llvm::ArrayRef<StringRef> body) {
      const std::string text = join(" ", llvm::join(body, " "), " ");
      return loops.match(text) || (!mayJump && jumps.match(text));
    });
  }

  /// A macro of one parameter that is about CUDA's statuses, before a token of a file.
  StringRef definedIn(const SourceText &file, std::size_t end) {
    const Tokens &at = file.tokens;
    for (const std::size_t directive : file.directives) {
      const std::size_t index = directive + 2;
      const StringRef name = at[index].text;
      if (index >= end || at[index - 1].text != "define" || at[index + 1].text != "(" ||
          at[index + 3].text != ")" || at[index + 1].offset != at[index].offset + name.size() ||
          !isCheckName(name))
        continue;
      if (takesStatus(file, file.definitionsOf(name).front()) && fits(name, false))
        return name;
    }
    return "";
  }

  /// The parameter is assigned or compared beside `cudaSuccess`, or goes first to a function whose
  /// first parameter is a `cudaError_t`. `body` starts with the parameter in parentheses.
  static bool takesStatus(const SourceText &file, llvm::ArrayRef<StringRef> body) {
    const std::string text = llvm::join(body.drop_front(3), " ") + " ";
    const std::string parameter = join("(\\( )?", llvm::Regex::escape(body[1]), "( \\))? ");
    if (llvm::is_contained(body, "cudaSuccess"))
      return llvm::Regex(join("= ", parameter, "|(^| )", parameter, "[!=]=")).match(text);
    llvm::SmallVector<StringRef> parts;
    return llvm::Regex(join("([A-Za-z0-9_]+) \\( ", parameter, ",")).match(text, &parts) &&
           llvm::Regex(cuvet::join(parts[1], " *\\( *(const )?cudaError")).match(file.text);
  }

  const SourceText &source;
  const Tokens &tokens;
  std::size_t token;
  Surroundings &surroundings;
};

} // namespace

std::string checkingCall(const SourceText &source, std::size_t token, Surroundings &surroundings) {
  const StringRef name = Search(source, token, surroundings).run();
  return name.empty() ? "" : cuvet::join(name, "(cudaGetLastError());");
}

} // namespace cuvet
