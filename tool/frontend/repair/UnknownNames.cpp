#include "tool/frontend/repair/UnknownNames.h"

#include "tool/frontend/lower/UnitLowering.h"
#include "tool/frontend/repair/Usage.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

constexpr auto typeErrors =
    std::to_array<unsigned>({diag::err_unknown_typename, diag::err_expected_class_name,
                             diag::err_typename_nested_not_found});
constexpr auto nameErrors = std::to_array<unsigned>(
    {diag::err_undeclared_var_use, diag::err_undeclared_use, diag::err_no_template,
     diag::err_expected_namespace_name, diag::err_no_member, diag::err_no_member_template,
     diag::err_missing_type_specifier, diag::err_expected_type});

/// The macro in `#ifndef NAME` or `#if !defined(NAME)`, if that comes right before the `#error`.
StringRef macroDemanded(const Tokens &tokens, std::size_t error) {
  const std::size_t name = error - (tokens[error - 2].text == ")" ? 3 : 2);
  const bool isAbsent = tokens[name - 1].text == "ifndef" || tokens[name - 2].text == "!" ||
                        tokens[name - 3].text == "!";
  return isAbsent && tokens[name].isInDirective ? tokens[name].text : "";
}

/// The parser blames the arguments of a `MACRO(a, b)` that starts a statement, and not its name.
StringRef macroRound(const Tokens &tokens, std::size_t at) {
  const std::size_t start = tokens.startOfStatement(at);
  return tokens[start + 1].text == "(" ? tokens[start].text : "";
}

/// The macro in `class MACRO Name` or `int MACRO name()`, which the parser takes for the name.
StringRef macroWithin(const Tokens &tokens, std::size_t at, const IdentifierTable &words) {
  for (at = tokens.startOfStatement(at) + 1; tokens[at].isWord && tokens[at + 1].isWord; ++at) {
    const auto found = words.find(tokens[at].text);
    if (tokens[at].text.size() > 2 && looksConstant(tokens[at].text) && !tokens[at].isInBraces &&
        found != words.end() && !found->second->hasMacroDefinition() &&
        llvm::is_contained({"(", "{", ":"}, tokens[at + 2].text) &&
        !llvm::is_contained({"inline", "static", "extern", "const", "constexpr", "__device__",
                             "__host__", "__forceinline__"},
                            tokens[at - 1].text))
      return tokens[at].text;
  }
  return "";
}

} // namespace

StringRef wordAt(const ParseError &error, const SourceManager &sources) {
  if (error.location.isInvalid())
    return "";
  const auto [file, offset] = sources.getDecomposedSpellingLoc(error.location);
  return sources.getBufferData(file).substr(offset).take_while(
      [](char character) { return isAsciiIdentifierContinue(character); });
}

std::optional<UnknownName> unknownNameOf(const ParseError &error, Transcript &transcript,
                                         ASTContext &context) {
  if (error.location.isInvalid() || (error.scope && !error.scope->isFileContext()))
    return std::nullopt;
  const auto [file, offset] = context.getSourceManager().getDecomposedSpellingLoc(error.location);
  const auto isUndeclared = [&](StringRef name, const DeclContext *scope) {
    const IdentifierInfo &word = context.Idents.get(name);
    // A name that is declared further down must not be declared twice.
    return isValidAsciiIdentifier(name) && !word.isKeyword(context.getLangOpts()) &&
           !word.hasMacroDefinition() &&
           llvm::all_of((scope ? scope : context.getTranslationUnitDecl())->lookup(&word),
                        std::mem_fn(&Decl::isInvalidDecl));
  };
  const bool isType = llvm::is_contained(typeErrors, error.id);
  if (!context.getSourceManager().isInSystemHeader(error.location)) {
    const Tokens &tokens = transcript.tokensOf(file);
    const std::size_t at = tokens.indexAt(offset);
    const bool isRefusal = error.id == diag::err_pp_hash_error;
    if (const StringRef macro = isRefusal ? macroDemanded(tokens, at) : macroRound(tokens, at);
        isUndeclared(macro, nullptr) && looksConstant(macro))
      return UnknownName{.name = macro.str(), .isDemanded = isRefusal};
    if (const StringRef macro = isType ? "" : macroWithin(tokens, at, context.Idents);
        !macro.empty())
      return UnknownName{.name = macro.str(), .isQualifier = true};
  }
  const StringRef name = wordAt(error, context.getSourceManager());
  if ((!isType && !llvm::is_contained(nameErrors, error.id)) || !isUndeclared(name, error.scope))
    return std::nullopt;
  const auto *space = dyn_cast_or_null<NamespaceDecl>(error.scope);
  return UnknownName{space ? UnitLowering::nameOf(space) + "::" : "", name.str(), isType,
                     error.id == diag::err_expected_namespace_name};
}

bool isInStandardLibrary(ASTContext &context, StringRef name) {
  const auto *standard = context.getTranslationUnitDecl()
                             ->lookup(&context.Idents.get("std"))
                             .find_first<NamespaceDecl>();
  return standard &&
         llvm::any_of(standard->lookup(&context.Idents.get(name)), [&](const NamedDecl *found) {
           return isa<TypeDecl, ClassTemplateDecl, VarDecl>(found) || name == "endl";
         });
}

} // namespace cuvet::frontend
