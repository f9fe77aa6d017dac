// Quick looks at a file's text, to tell whether it is worth a parse.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <map>

namespace cuvet {

/// Whether the text has the word, and after it, blanks aside, one of the `followers` (if any
/// given). A use as a member counts only if it `mayBeMember`.
bool mentions(llvm::StringRef text, llvm::StringRef word, llvm::StringRef followers = "",
              bool mayBeMember = true);

/// Whether the text has something like `word(...) {`.
bool seemsToDefine(llvm::StringRef text, llvm::StringRef word);

/// Whether the text has something like `type word(`.
bool seemsToDeclare(llvm::StringRef text, llvm::StringRef word);

/// The same, for a type that may be `void`.
bool seemsToDeclareKernel(llvm::StringRef text, llvm::StringRef word);

/// Whether the text has something like `class word {`.
bool seemsToDeclareClass(llvm::StringRef text, llvm::StringRef word);

/// The names that stand before an opening parenthesis, and whether the text seems to define each.
std::map<llvm::StringRef, bool> functionsIn(llvm::StringRef text);

/// Whether the text has something like `#include NAME`.
bool includesByMacro(llvm::StringRef text);

bool definesMain(llvm::StringRef text);

} // namespace cuvet
