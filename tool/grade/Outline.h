// A source as its functions and lines, with nothing left of its spacing and comments.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <map>
#include <string>
#include <vector>

namespace cuvet::grade {

/// Its texts have a space before and after each token, so that one is found in another only as
/// whole tokens.
struct Outline {
  /// `text` must be followed by a null character.
  explicit Outline(llvm::StringRef text);

  /// A function, a class, a declaration or a directive, outside any other.
  struct Piece {
    /// A function's; empty for anything else.
    std::string name;
    std::string text = " ";

    [[nodiscard]] bool isDefinition() const {
      return !name.empty() && text.ends_with("} ") && !text.starts_with(" #");
    }
    [[nodiscard]] bool isKernel() const {
      return isDefinition() && llvm::StringRef(text).split('{').first.contains(" __global__ ");
    }
  };
  struct Line {
    std::size_t piece = 0;
    std::string text = " ";
  };

  [[nodiscard]] bool definesMain() const;

  std::vector<Piece> pieces;
  /// Those that have code, by their number.
  std::map<unsigned, Line> lines;
};

/// The share of the first text's lines that the second has too, of those that say something.
double shareKept(llvm::StringRef earlier, llvm::StringRef later);

/// Whether the second text has a kernel of the same name for each of the first's.
bool keepsKernels(llvm::StringRef earlier, llvm::StringRef later);

} // namespace cuvet::grade
