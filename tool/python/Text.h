// Strings that remember where in the Python source each of their bytes was written.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace cuvet::python {

struct Text {
  Text() = default;
  Text(llvm::StringRef made, unsigned origin) : bytes(made), origins(made.size(), origin) {}

  Text &operator+=(const Text &more);
  [[nodiscard]] Text slice(std::size_t begin, std::size_t end) const;

  std::string bytes;
  /// An offset for each byte.
  std::vector<unsigned> origins;
};

/// What a stretch of a literal stands for. `prefix` is the literal's start, as in `rf"`.
Text decode(llvm::StringRef written, unsigned offset, llvm::StringRef prefix);

/// As `textwrap.dedent`.
Text dedent(const Text &text);
Text replace(const Text &text, llvm::StringRef from, const Text &to);
/// What takes a placeholder's place. A mere word counts as written there, and code where it was.
Text placed(const Text &value, unsigned placeholder);

struct Placeholder {
  /// A name or a position.
  std::string key;
  /// As in "d" or ".3f".
  std::string format;
  unsigned origin = 0;
};

using Filler = llvm::function_ref<Text(const Placeholder &)>;

/// As `%`, `str.format` and `string.Template`. Nothing if the pattern is malformed.
std::optional<Text> fillPercents(const Text &pattern, Filler fill);
std::optional<Text> fillBraces(const Text &pattern, Filler fill);
std::optional<Text> fillDollars(const Text &pattern, Filler fill);

} // namespace cuvet::python
