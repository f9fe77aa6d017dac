#include "tool/fix/CheckMacro.h"

#include "tool/fix/Includes.h"
#include "tool/fix/Reaction.h"
#include "tool/project/Files.h"

#include <llvm/ADT/MapVector.h>

namespace cuvet {
namespace {

using llvm::StringRef;

constexpr StringRef torchCheck = "C10_CUDA_KERNEL_LAUNCH_CHECK";

/// How near to the launch the file uses a wrapper. Only a use shows that it compiles.
enum class Use : std::uint8_t {
  InFile,
  InFunction,
  /// Earlier in a block round the launch, so all that it names is in sight.
  InScope
};

class Search {
public:
  Search(const SourceText &source, std::size_t token, const Enclosure &function,
         Surroundings &surroundings)
      : source(source), tokens(source.tokens), token(token), function(function),
        surroundings(surroundings) {}

  std::string run() {
    if (function.mayStop() && function.mayThrow && hasTorchCheck())
      return cuvet::join(torchCheck, "();");
    llvm::MapVector<StringRef, Use> uses;
    for (const std::size_t index : source.wrappers)
      if (wrapsCall(index) && isDeclaredAsAt(index)) {
        Use &use = uses[tokens[index].text];
        if (use < (index < token ? Use::InScope : Use::InFunction))
          use = std::max(use, useAt(index));
      }
    auto nearestFirst = uses.takeVector();
    std::ranges::stable_sort(nearestFirst, std::greater{}, &std::pair<StringRef, Use>::second);
    for (const auto &[name, use] : nearestFirst)
      if (fits(name, use))
        return cuvet::join(name, "(cudaGetLastError());");
    return "";
  }

private:
  /// Whether a wrapper is the statement `NAME(cudaSomething(...));`.
  [[nodiscard]] bool wrapsCall(std::size_t index) const {
    if (tokens[index].isInDirective || tokens[index + 2].text.starts_with("cudaGetError"))
      return false;
    return llvm::is_contained({";", "{", "}"}, tokens[source.codeBefore(index)].text) &&
           tokens[tokens.afterParentheses(index + 3)].text == ")";
  }

  /// Whether the macro that is used at an index is defined wherever the launch is compiled.
  [[nodiscard]] bool isDeclaredAsAt(std::size_t index) const {
    const auto undefines = [&](std::size_t use) {
      return tokens[use + 1].text == tokens[index].text;
    };
    const auto [first, end] = std::minmax(index, token);
    return source.isCompiledWith(index, token) &&
           llvm::none_of(source.usesOf("undef", first, end), undefines) &&
           source.usesOf("include", token, index).empty();
  }

  [[nodiscard]] Use useAt(std::size_t index) const {
    if (index < function.open || index > function.close)
      return Use::InFile;
    // A use in a lambda says nothing of the function's own result.
    const std::optional<Enclosure> there = enclosureOf(source, index, surroundings);
    if (!there || (function.mayJump && !there->mayJump))
      return Use::InFile;
    return index < token && token < source.closerOf(source.openerOf(index)) ? Use::InScope
                                                                            : Use::InFunction;
  }

  /// Then no other file's code calls its functions, and fetches their errors.
  [[nodiscard]] bool isProgram() const {
    return !isHeader(source.path) && llvm::any_of(source.usesOf("main"), [&](std::size_t use) {
      return !tokens[use].isInBraces && !tokens[use].isInDirective && tokens[use + 1].text == "(" &&
             source.isCompiledWith(use, token);
    });
  }

  [[nodiscard]] bool fits(StringRef name, Use use) const {
    const Reaction reaction = reactionOf(name, source, token, surroundings);
    if (!reaction.isCertain || !reaction.isWellFormed ||
        (use != Use::InScope && !reaction.isSelfContained))
      return false;
    if (((reaction.exits || reaction.throws) && !function.mayStop()) ||
        (reaction.throws && !function.mayThrow))
      return false;
    // Without a result, leaving the function tells its caller nothing. A later `goto` does not
    // show that one from here would pass no declaration.
    if (reaction.returns || reaction.jumps)
      return function.mayJump && function.result != Enclosure::Result::Nothing &&
             use >= (reaction.jumps ? Use::InScope : Use::InFunction);
    return use != Use::InFile || (!function.isBoundary && isProgram());
  }

  [[nodiscard]] bool hasTorchCheck() const {
    // A project that supplies the macro itself may give it any meaning.
    if (llvm::any_of(surroundings.definitionsOf(torchCheck), [](const Definition &definition) {
          return !definition.file->path.ends_with("c10/cuda/CUDAException.h");
        }))
      return false;
    if (llvm::any_of(source.usesOf(torchCheck), [&](std::size_t use) {
          return !tokens[use].isInDirective && isDeclaredAsAt(use);
        }))
      return true;
    // Code that uses THC may be for a PyTorch from before the macro.
    return seesHeader(source, token,
                      {"c10/cuda/CUDAException.h", "c10/cuda/CUDAGuard.h", "c10/cuda/CUDAStream.h",
                       "ATen/cuda/CUDAContext.h", "ATen/cuda/Exceptions.h"},
                      surroundings) &&
           !seesHeader(source, token, {"THC/THC.h"}, surroundings);
  }

  const SourceText &source;
  const frontend::Tokens &tokens;
  std::size_t token;
  const Enclosure &function;
  Surroundings &surroundings;
};

} // namespace

std::string checkingCall(const SourceText &source, std::size_t token, const Enclosure &function,
                         Surroundings &surroundings) {
  return Search(source, token, function, surroundings).run();
}

} // namespace cuvet
