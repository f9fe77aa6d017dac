#include "tool/frontend/text/WrittenKernels.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/Texts.h"

namespace cuvet::frontend {
namespace {

using llvm::StringRef;

bool mayBeName(StringRef word) {
  return !(word.starts_with("__") && word.ends_with("__")) &&
         !llvm::is_contained({"noexcept", "throw", "requires", "decltype"}, word);
}

/// The last name before a bracket, since a macro with arguments may stand in front of it. Null if
/// the definition is too broken to have one.
const RawToken *nameAfter(const Tokens &tokens, std::size_t index) {
  const RawToken *name = nullptr;
  const RawToken *word = nullptr;
  for (int angles = 0; ++index < tokens.size();) {
    const RawToken &token = tokens[index];
    if (token.text == "{" || token.text == ";" || token.text == "__global__")
      break;
    if (token.isInDirective)
      continue;
    angles += static_cast<int>(token.text.count('<')) - static_cast<int>(token.text.count('>'));
    if (token.isWord && angles <= 0) {
      word = mayBeName(token.text) ? &token : nullptr;
    } else if (token.text == "(") {
      name = word ? std::exchange(word, nullptr) : name;
      // A bracket that is never closed must not take the body with it.
      for (int depth = 1;
           depth > 0 && !llvm::is_contained({"", "{", ";"}, tokens[index + 1].text);) {
        const StringRef inner = tokens[++index].text;
        depth += static_cast<int>(inner == "(") - static_cast<int>(inner == ")");
      }
    }
  }
  return name ? name : word;
}

} // namespace

std::vector<WrittenKernel> findWrittenKernels(const std::string &path, StringRef text) {
  if (!text.contains("__global__"))
    return {};
  const Tokens tokens(text);
  const std::vector<StringRef> lines = linesOf(text);
  const auto placeOf = [&](const RawToken &token) {
    const auto next = std::ranges::upper_bound(lines, token.text.data(), {}, &StringRef::data);
    return Place{path, static_cast<unsigned>(next - lines.begin()),
                 static_cast<unsigned>(token.text.data() - std::prev(next)->data()) + 1,
                 static_cast<unsigned>(token.text.size())};
  };
  std::vector<WrittenKernel> kernels;
  for (std::size_t index = 0; index < tokens.size(); ++index)
    if (!tokens[index].isInDirective && tokens.definesKernel(index))
      if (const RawToken *name = nameAfter(tokens, index))
        kernels.push_back({name->text.str(), placeOf(*name), placeOf(tokens[index]).line});
  return kernels;
}

} // namespace cuvet::frontend
