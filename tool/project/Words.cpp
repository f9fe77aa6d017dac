#include "tool/project/Words.h"

#include <llvm/ADT/StringExtras.h>

namespace cuvet {
namespace {

using llvm::StringRef;

bool isWordCharacter(char character) { return llvm::isAlnum(character) || character == '_'; }

/// Empty if the text does not end in one.
StringRef lastWordOf(StringRef text) {
  const auto backwards = llvm::reverse(text);
  return text.take_back(llvm::find_if_not(backwards, isWordCharacter) - backwards.begin());
}

/// Whether the text round any place of the word passes a test.
bool anyUse(StringRef text, StringRef word,
            llvm::function_ref<bool(StringRef before, StringRef after)> test) {
  for (std::size_t at = text.find(word); at != StringRef::npos; at = text.find(word, at + 1))
    if ((at == 0 || !isWordCharacter(text[at - 1])) &&
        test(text.take_front(at), text.substr(at + word.size())))
      return true;
  return false;
}

/// For the text after a function's name.
bool leadsToBody(StringRef after) {
  int depth = 0;
  return after
      .drop_until(
          [&](char c) { return c == ';' || c == '{' || (depth += (c == '(') - (c == ')')) < 0; })
      .starts_with("{");
}

/// Whether text that starts with `<` is a launch or a template's arguments, and no comparison.
bool opensArguments(StringRef text) {
  if (text.consume_front("<<"))
    return text.ltrim().starts_with("<");
  int depth = 0;
  return !text.starts_with("<=") && text.drop_until([&](char c) {
                                          depth += (c == '(') - (c == ')');
                                          return c == ';' || depth < 0 || (c == '>' && depth == 0);
                                        })
                                        .starts_with(">");
}

} // namespace

bool mentions(StringRef text, StringRef word, StringRef followers, bool mayBeMember) {
  return anyUse(text, word, [&](StringRef before, StringRef after) {
    return (mayBeMember || (!before.ends_with(".") && !before.ends_with("->"))) &&
           (after.empty() || !isWordCharacter(after[0])) &&
           (followers.empty() || (after.ltrim().find_first_of(followers) == 0 &&
                                  (after.ltrim().front() != '<' || opensArguments(after.ltrim()))));
  });
}

bool seemsToDefine(StringRef text, StringRef word) {
  return anyUse(text, word, [](StringRef /*before*/, StringRef after) {
    after = after.ltrim();
    // A method's name may be its class's, or follow that.
    if (!after.starts_with("(") && !after.starts_with("<"))
      return after.starts_with("::");
    return leadsToBody(after);
  });
}

bool seemsToDeclare(StringRef text, StringRef word) {
  return anyUse(text, word, [](StringRef before, StringRef after) {
    before = before.rtrim();
    return !before.empty() && after.ltrim().starts_with("(") &&
           (isWordCharacter(before.back())
                ? !before.ends_with("return") && !before.ends_with("else")
                : StringRef("*&>)").contains(before.back()) && !before.ends_with("->"));
  });
}

bool seemsToDeclareKernel(StringRef text, StringRef word) {
  return anyUse(text, word, [](StringRef before, StringRef after) {
    // Any name that is not C++'s own may be a macro for `void`, or an attribute after it.
    before = before.rtrim();
    const StringRef last = lastWordOf(before);
    return after.ltrim().starts_with("(") &&
           (before.ends_with(")") ||
            before.substr(before.find_last_of(";{}") + 1).contains("void") ||
            !llvm::is_contained<StringRef>({"", "return", "else", "new", "bool", "char", "short",
                                            "int", "long", "unsigned", "float", "double"},
                                           last));
  });
}

bool seemsToDeclareClass(StringRef text, StringRef word) {
  return mentions(text, word, "{:f<") && (text.contains("class") || text.contains("struct"));
}

std::map<StringRef, bool> functionsIn(StringRef text) {
  // A longer list of parameters is taken for a call's, which keeps the search linear.
  constexpr std::size_t longestHead = 4096;
  std::map<StringRef, bool> names;
  for (std::size_t at = text.find('('); at != StringRef::npos; at = text.find('(', at + 1)) {
    StringRef before = text.take_front(at).rtrim();
    // Templates' arguments and launches.
    if (before.ends_with(">") && before.take_back(longestHead).contains('<'))
      before = before.take_front(before.rfind('<')).rtrim("< ");
    const StringRef name = lastWordOf(before);
    if (!name.empty() &&
        !llvm::is_contained<StringRef>({"if", "for", "while", "switch", "catch", "return", "sizeof",
                                        "defined", "constexpr", "operator", "__attribute__",
                                        "__launch_bounds__"},
                                       name))
      names[name] |= leadsToBody(text.substr(at, longestHead));
  }
  return names;
}

bool includesByMacro(StringRef text) {
  return anyUse(text, "include", [](StringRef before, StringRef after) {
    const StringRef name = after.ltrim(" \t");
    return before.rtrim(" \t").ends_with("#") && name.size() < after.size() && !name.empty() &&
           isWordCharacter(name.front());
  });
}

bool definesMain(StringRef text) { return seemsToDefine(text, "main"); }

} // namespace cuvet
