// How a program's text uses a name that nothing declares.
#pragma once

#include "tool/frontend/text/Tokens.h"

#include <map>
#include <set>
#include <string>

namespace cuvet::frontend {

struct Usage {
  /// The shapes that only a macro can have.
  enum class Macro : std::uint8_t {
    No,
    /// `NAME void f();`
    Qualifier,
    /// `NAME int global;`
    Storage,
    /// `NAME` alone on a line of a function.
    Statement,
    /// `NAME(x)` in a function, with no semicolon.
    Call,
    /// `NAME(kernel<<<1, 1>>>());`
    LaunchWrapper,
    /// `NAME(i, n) { ... }` in a function.
    Loop,
    /// `NAME(x);` outside any function.
    Declaration,
    /// `NAME(x).option(1);` outside any function.
    Registration,
    /// `NAME(x) { ... }` outside any function.
    Function
  };

  /// Adds the uses in one file. `isQualified` asks for those after `::`, rather than the others.
  void read(const Tokens &tokens, llvm::StringRef name, bool isQualified);
  /// Adds all that follows `.` or `->` in one file, as inner names.
  void readMembers(const Tokens &tokens);

  bool isType = false;
  /// Alone as a template's argument, or in `sizeof`.
  bool mayBeType = false;
  bool isNamespace = false;
  /// It has a line of a function to itself, as a word does while it is being typed.
  bool standsAlone = false;
  bool isCalled = false;
  /// Its first argument is a call of CUDA's, or is named like a status.
  bool isGivenStatus = false;
  /// Its first argument is missing, or a string.
  bool isGivenLabel = false;
  bool isGivenBraces = false;
  bool isLaunched = false;
  /// It is assigned, indexed or has members.
  bool isObject = false;
  bool mustBeConstant = false;
  bool isOnHost = false;
  Macro macro = Macro::No;
  /// For each way that it is given template arguments, whether each of them is a number.
  std::set<std::vector<bool>> templateArguments;
  /// The names that follow it and `::`.
  std::map<std::string, Usage> inner;
};

/// As in `BLOCK_SIZE` or `kBlockSize`.
bool looksConstant(llvm::StringRef name);

} // namespace cuvet::frontend
