#include "tool/fix/Surroundings.h"

namespace cuvet {
namespace {

using llvm::StringRef;

std::optional<Definition> definitionAt(const SourceText &file, std::size_t name) {
  const frontend::Tokens &tokens = file.tokens;
  const bool isMacro = tokens.directiveAt(name - 2) == "define";
  if (!isMacro && (tokens[name].isInDirective || tokens[name].isInBraces))
    return std::nullopt;
  Definition result{&file, name, isMacro};
  std::size_t body = name + 1;
  if (tokens[body].text == "(" &&
      (!isMacro || tokens[body].offset == tokens[name].offset + tokens[name].text.size())) {
    body = tokens.afterParentheses(body);
    result.parameters = file.words(name + 2, body - 1);
  }
  if (!isMacro && (body == name + 1 || tokens[body].text != "{"))
    return std::nullopt;
  result.body = isMacro ? file.words(body, file.endOfDirective(name))
                        : file.words(body + 1, file.closerOf(body));
  return result;
}

} // namespace

std::vector<const SourceText *> Surroundings::sourcesWith(StringRef word) {
  std::vector<const SourceText *> found;
  for (const std::string &file : files)
    if (texts.at(file).contains(word))
      found.push_back(&source(file));
  return found;
}

const std::vector<Definition> &Surroundings::definitionsOf(StringRef name) {
  const auto [entry, isNew] = definitions.try_emplace(name.str());
  if (isNew)
    for (const SourceText *file : sourcesWith(name))
      for (const std::size_t use : file->usesOf(name))
        if (std::optional<Definition> definition = definitionAt(*file, use))
          entry->second.push_back(std::move(*definition));
  return entry->second;
}

const std::vector<StringRef> &Surroundings::fetchers() {
  if (!fetching.empty())
    return fetching;
  fetching = {"cudaGetLastError", "cudaPeekAtLastError"};
  for (std::size_t next = 0; next < fetching.size(); ++next)
    for (const SourceText *file : sourcesWith(fetching[next]))
      for (const std::size_t use : file->usesOf(fetching[next])) {
        if (!file->tokens[use].isInDirective)
          continue;
        const std::size_t directive = llvm::upper_bound(file->directives, use)[-1];
        if (const StringRef name = file->tokens[directive + 2].text;
            file->tokens.directiveAt(directive) == "define" && !llvm::is_contained(fetching, name))
          fetching.push_back(name);
      }
  return fetching;
}

bool Surroundings::isMapped(StringRef name) {
  const auto isRenamed = [&](StringRef own) {
    return llvm::any_of(definitionsOf(own), [&](const Definition &definition) {
      return definition.body.size() == 1 && definition.body.front().ends_with(own.drop_front(4));
    });
  };
  return !definitionsOf(name).empty() ||
         llvm::none_of(std::array{"cudaMalloc", "cudaSuccess", "cudaStream_t"}, isRenamed);
}

} // namespace cuvet
