#include "tool/project/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

using llvm::StringRef;

bool isWordCharacter(char character) { return llvm::isAlnum(character) || character == '_'; }

} // namespace

bool mentions(StringRef text, StringRef word, StringRef followers, bool mayBeMember) {
  for (std::size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1)) {
    const StringRef after = text.substr(at + word.size());
    const StringRef before = text.take_front(at);
    if ((mayBeMember || (!before.ends_with(".") && !before.ends_with("->"))) &&
        (at == 0 || !isWordCharacter(text[at - 1])) &&
        (after.empty() || !isWordCharacter(after[0])) &&
        (followers.empty() || after.ltrim().find_first_of(followers) == 0))
      return true;
  }
  return false;
}

bool seemsToDefine(StringRef text, StringRef word) {
  for (std::size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1)) {
    StringRef rest = text.substr(at + word.size()).ltrim();
    if (at > 0 && isWordCharacter(text[at - 1]))
      continue;
    // A method's name may be its class's, or follow that.
    if (rest.starts_with("::"))
      return true;
    if (!rest.starts_with("(") && !rest.starts_with("<"))
      continue;
    int depth = 0;
    rest = rest.drop_until(
        [&](char c) { return c == ';' || c == '{' || (depth += (c == '(') - (c == ')')) < 0; });
    if (rest.starts_with("{"))
      return true;
  }
  return false;
}

bool seemsToDeclare(StringRef text, StringRef word) {
  for (std::size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1)) {
    const StringRef before = text.take_front(at).rtrim();
    const bool followsType =
        !before.empty() &&
        (isWordCharacter(before.back())
             ? before.size() < at && !before.ends_with("return") && !before.ends_with("else")
             : StringRef("*&>)").contains(before.back()) && !before.ends_with("->"));
    if (followsType && text.substr(at + word.size()).ltrim().starts_with("("))
      return true;
  }
  return false;
}

bool seemsToDeclareClass(StringRef text, StringRef word) {
  return mentions(text, word, "{:f<") && (text.contains("class") || text.contains("struct"));
}

bool definesMain(StringRef text) { return seemsToDefine(text, "main"); }

} // namespace cuvet
