#include "tool/grade/Unfinished.h"

#include "tool/grade/Outline.h"
#include "tool/grade/Result.h"
#include "tool/project/Files.h"
#include "tool/project/PythonFiles.h"

#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using llvm::StringRef;
using Piece = Outline::Piece;

/// One that takes pointers, and so has work to do, but uses neither them nor any array.
bool isIdle(const Piece &kernel) {
  const auto [head, body] = StringRef(kernel.text).split('{');
  auto pointers = llvm::to_vector(llvm::split(head, ','));
  llvm::erase_if(pointers, [](StringRef parameter) { return !parameter.contains('*'); });
  return !pointers.empty() && !body.contains("] =") && !body.contains("printf") &&
         llvm::none_of(pointers, [&](StringRef parameter) {
           return body.contains(join(" ", parameter.rtrim(" )").rsplit(' ').second, " "));
         });
}

/// A pattern is slow to search a whole data file with.
StringRef roundFirstKernel(StringRef text) {
  constexpr std::size_t enough = 200;
  return text.substr(text.find("__global__ "), enough);
}

std::vector<Piece> piecesOf(Bench &bench) {
  std::vector<Piece> pieces;
  for (const std::string &file : bench.all)
    for (const Bench::Source &source : bench.sourcesIn(file))
      llvm::append_range(pieces, Outline(source.text).pieces);
  return pieces;
}

} // namespace

std::vector<std::string> idleKernels(Bench &bench) {
  const std::vector<Piece> pieces = piecesOf(bench);
  const auto any = [&](auto test) { return llvm::any_of(pieces, test); };
  const auto isInBody = [&](const std::string &text) {
    return any([&](const Piece &piece) {
      return StringRef(piece.text)
          .substr(piece.text.starts_with(" #") ? 0 : piece.text.find('{'))
          .contains(text);
    });
  };
  std::set<std::string> signs;
  for (const Piece &piece : pieces)
    // The starter's stub does no harm if the student has the kernel elsewhere.
    if (piece.isKernel() && !any([&](const Piece &other) {
          return other.name == piece.name && other.isKernel() && !isIdle(other);
        }) &&
        isInBody(join(" ", piece.name, " ")))
      signs.insert("the kernel '" + piece.name + "' does nothing");
  return {signs.begin(), signs.end()};
}

std::vector<std::string> strayCode(Bench &bench) {
  static const llvm::Regex kernel("__global__ +void +([A-Za-z_0-9]+) *\\(");
  // These quote code, or are made from it.
  static const llvm::Regex harmless(
      R"(\.(md|tex|html|log|out|err|ii|cpp1|gpu|bak|orig|swp)$|~$|^readme)",
      llvm::Regex::IgnoreCase);
  std::vector<std::string> concerns;
  std::optional<std::vector<Piece>> pieces;
  for (const std::string &file : bench.own) {
    const StringRef name = llvm::sys::path::filename(file);
    llvm::SmallVector<StringRef> found;
    if (isSource(file) || isNotebook(file) || isPython(file) || harmless.match(name) ||
        !kernel.match(roundFirstKernel(bench.textAt(file)), &found))
      continue;
    if (!pieces)
      pieces = piecesOf(bench);
    if (llvm::none_of(*pieces, [&](const Piece &piece) {
          return (piece.name == found[1] && piece.isKernel() && !isIdle(piece)) ||
                 (piece.text.starts_with(" # include") && StringRef(piece.text).contains(name));
        }))
      concerns.push_back(
          join("'", file, "' has the kernel '", found[1],
               "', but is neither a source file nor a notebook by its name, and was not read"));
  }
  return concerns;
}

} // namespace cuvet::grade
