#include "tool/fix/LaunchCheck.h"

#include "tool/fix/CheckMacro.h"
#include "tool/fix/Includes.h"
#include "tool/fix/Layout.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/Regex.h>

namespace cuvet {
namespace {

using frontend::Tokens;
using llvm::StringRef;

/// Whether code that this analysis did not follow, as under another `#if`, may want the error.
bool mayBeFetched(const SourceText &source, std::size_t kernel, const Enclosure &function,
                  Surroundings &surroundings) {
  const auto isOptional = [&](StringRef fetcher, std::size_t use) {
    return !source.tokens[use].isInDirective &&
           (!source.isCompiledWith(use, kernel) || surroundings.definitionsOf(fetcher).size() > 1);
  };
  return llvm::any_of(surroundings.fetchers(), [&](StringRef fetcher) {
    return !source.usesOf(fetcher, kernel, function.close).empty() ||
           (function.result != Enclosure::Result::ExitStatus &&
            llvm::any_of(source.usesOf(fetcher),
                         [&](std::size_t use) { return isOptional(fetcher, use); }));
  });
}

/// Whether an early return would skip code that gives something back or restores it.
bool cleansUp(const SourceText &source, std::size_t kernel, const Enclosure &function) {
  static const llvm::Regex sign("free|delete|destroy|release|dealloc|clean|close|finali[sz]e|"
                                "un(lock|map|bind|register)|setdevice|pop|restore|endcapture",
                                llvm::Regex::IgnoreCase);
  const Tokens &tokens = source.tokens;
  return !source.usesOf("goto", function.open, function.close).empty() ||
         llvm::any_of(llvm::seq(kernel, std::min(function.close, tokens.size())),
                      [&](std::size_t index) {
                        return tokens[index].isWord && sign.match(tokens[index].text);
                      });
}

/// An `if` that returns the error, or in `main` prints it and fails.
std::optional<Statement> plainCheck(const SourceText &source, std::size_t kernel,
                                    const Enclosure &function, Surroundings &surroundings,
                                    std::vector<Edit> &edits) {
  const auto isMacro = std::mem_fn(&Definition::isMacro);
  if (!function.mayJump || !surroundings.isMapped("cudaError_t") ||
      llvm::any_of(surroundings.definitionsOf("error"), isMacro))
    return std::nullopt;
  const std::string head = "if (cudaError_t error = cudaGetLastError())";
  if (function.result == Enclosure::Result::CudaError && !cleansUp(source, kernel, function))
    return Statement{head, {"return error;"}};
  if (function.result != Enclosure::Result::ExitStatus ||
      !surroundings.isMapped("cudaGetErrorString"))
    return std::nullopt;
  const bool hasStdio = seesHeader(source, kernel, {"stdio.h", "cstdio"}, surroundings);
  if (!hasStdio && seesHeader(source, kernel, {"iostream"}, surroundings))
    return Statement{
        head,
        {R"(std::cerr << __FILE__ << ":" << __LINE__ << ": " << cudaGetErrorString(error) << "\n";)",
         "return 1;"}};
  if (!hasStdio)
    edits.push_back(includeHeader(source, "stdio.h"));
  return Statement{
      head,
      {R"(fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));)",
       "return 1;"}};
}

} // namespace

std::vector<Edit> checkLaunch(const SourceText &source, std::size_t kernel,
                              Surroundings &surroundings) {
  const std::optional<Enclosure> function = enclosureOf(source, kernel, surroundings);
  if (!function || !surroundings.isMapped("cudaGetLastError") ||
      mayBeFetched(source, kernel, *function, surroundings))
    return {};
  std::vector<Edit> edits;
  const std::string call = checkingCall(source, kernel, *function, surroundings);
  const std::optional<Statement> check =
      call.empty() ? plainCheck(source, kernel, *function, surroundings, edits) : Statement{call};
  const std::vector<Edit> placed =
      check ? placeAfterLaunch(source, kernel, *function, *check) : std::vector<Edit>{};
  if (placed.empty())
    return {};
  llvm::append_range(edits, placed);
  return edits;
}

} // namespace cuvet
