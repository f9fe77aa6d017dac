#include "tool/frontend/Limits.h"

#include <clang/Lex/MacroArgs.h>
#include <clang/Lex/MacroInfo.h>
#include <clang/Sema/TemplateInstCallback.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

/// Libraries such as CUB need far more than a program's own macros do.
constexpr std::uint64_t mostExpandedTokens = 50'000'000;
constexpr std::uint64_t mostOwnExpandedTokens = 5'000'000;
constexpr std::uint64_t mostInstantiations = 200'000;

void keepWithin(std::uint64_t count, std::uint64_t limit, const char *before, const char *after) {
  if (count > limit)
    llvm::report_fatal_error(
        before + llvm::Twine(" more than the limit of ") + llvm::Twine(limit) + after, false);
}

class ExpansionCounter final : public PPCallbacks {
public:
  explicit ExpansionCounter(const SourceManager &sources) : sources(sources) {}

  void MacroExpands(const Token & /*name*/, const MacroDefinition &macro, SourceRange /*range*/,
                    const MacroArgs *arguments) override {
    const MacroInfo &definition = *macro.getMacroInfo();
    const std::uint64_t tokens =
        definition.getNumTokens() + 1 + (arguments ? lengthOf(*arguments) : 0);
    const bool isOwn = definition.getDefinitionLoc().isValid() &&
                       sources.isLocalSourceLocation(definition.getDefinitionLoc()) &&
                       !sources.isInSystemHeader(definition.getDefinitionLoc());
    keepWithin((isOwn ? own : others) += tokens, isOwn ? mostOwnExpandedTokens : mostExpandedTokens,
               "its macros expand to", " tokens");
  }

private:
  static std::uint64_t lengthOf(const MacroArgs &arguments) {
    return arguments.getNumMacroArguments() == 0
               ? 0
               : MacroArgs::getArgLength(arguments.getUnexpArgument(0));
  }

  const SourceManager &sources;
  std::uint64_t own = 0;
  std::uint64_t others = 0;
};

class InstantiationCounter final : public TemplateInstantiationCallback {
public:
  void initialize(const Sema & /*sema*/) override {}
  void finalize(const Sema & /*sema*/) override {}
  void atTemplateEnd(const Sema & /*sema*/,
                     const Sema::CodeSynthesisContext & /*context*/) override {}
  void atTemplateBegin(const Sema & /*sema*/, const Sema::CodeSynthesisContext &context) override {
    count += context.Kind == Sema::CodeSynthesisContext::TemplateInstantiation;
    keepWithin(count, mostInstantiations, "its templates need", " instantiations");
  }

private:
  std::uint64_t count = 0;
};

} // namespace

void limitExpansions(Preprocessor &preprocessor) {
  preprocessor.addPPCallbacks(std::make_unique<ExpansionCounter>(preprocessor.getSourceManager()));
}

void limitInstantiations(Sema &sema) {
  sema.TemplateInstCallbacks.push_back(std::make_unique<InstantiationCounter>());
}

} // namespace cuvet::frontend
