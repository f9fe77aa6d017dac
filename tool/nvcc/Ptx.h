// A module of PTX, as far as the checks need it read. Its parts point into the module's text.
#pragma once

#include "runtime/clone/Manifest.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringMap.h>

namespace cuvet::nvcc {

using llvm::StringRef;
using runtime::clone::Line;

struct Statement {
  /// Declarations and braces are `Other`.
  enum class Kind : std::uint8_t { Other, Label, Instruction };
  Kind kind = Kind::Other;
  /// With its semicolon or colon.
  StringRef text;
  /// As in "%p1" or "!%p1".
  StringRef guard;
  /// An instruction's name and then its modifiers; or a label's name.
  llvm::SmallVector<StringRef, 4> words;
  llvm::SmallVector<StringRef, 4> operands;
  /// Its own line, then those that it was inlined at.
  std::vector<Line> lines;
  /// The bits of the registers among its operands.
  llvm::SmallVector<std::pair<StringRef, unsigned>, 4> registers;

  [[nodiscard]] bool is(StringRef name) const {
    return kind == Kind::Instruction && words.front() == name;
  }
  [[nodiscard]] bool has(StringRef modifier) const;
  /// 0 if the operand is no register.
  [[nodiscard]] unsigned bitsOf(StringRef operand) const;
  /// Of the last type among its modifiers.
  [[nodiscard]] unsigned elementBits() const;
  /// The registers that it sets.
  [[nodiscard]] llvm::SmallVector<StringRef, 4> targets() const;
  /// For a call, the operand that names the function.
  [[nodiscard]] std::size_t calleeIndex() const { return operands[0].starts_with("(") ? 1 : 0; }
};

/// The parts of "{a, b}" or "(a, b)", or else the operand itself.
llvm::SmallVector<StringRef, 4> elementsOf(StringRef operand);

/// "[base+offset]".
struct Address {
  explicit Address(StringRef operand);
  StringRef base;
  std::int64_t offset = 0;
  bool isUnderstood = false;
};

struct Variable {
  /// As in "shared".
  StringRef space;
  /// 0 if it is not stated.
  std::uint64_t bytes = 0;
};

struct Function {
  bool isKernel = false;

  StringRef name;
  /// With its parentheses, if it has any.
  StringRef result;
  llvm::SmallVector<StringRef, 4> parameters;
  /// What stands between the parameters and the body.
  StringRef directives;
  std::vector<Statement> body;
  llvm::StringMap<Variable> variables;
  Line line;
};

struct Module {
  /// The text must have been through `withoutComments`, and outlive the module.
  explicit Module(StringRef text);

  [[nodiscard]] const Function *find(StringRef name) const;

  /// It is compiled with -G.
  bool isForDebugger = false;
  unsigned architecture = 0;
  /// Those with a body.
  std::vector<Function> functions;
  llvm::StringMap<Variable> variables;
  std::map<std::uint32_t, std::string> files;
};

std::string withoutComments(StringRef text);

} // namespace cuvet::nvcc
