#include "tool/frontend/repair/Repairs.h"

#include "tool/frontend/lower/UnitLowering.h"
#include "tool/frontend/repair/KnownNames.h"

#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

constexpr std::size_t mostGuesses = 2000;

constexpr auto unknownTypeErrors =
    std::to_array<unsigned>({diag::err_unknown_typename, diag::err_expected_class_name,
                             diag::err_typename_nested_not_found});
constexpr auto unknownNameErrors = std::to_array<unsigned>(
    {diag::err_undeclared_var_use, diag::err_undeclared_use, diag::err_no_template,
     diag::err_expected_namespace_name, diag::err_no_member, diag::err_no_member_template,
     diag::err_missing_type_specifier, diag::err_expected_type});

/// The name that an error points at; empty if that is none.
StringRef nameAt(const ParseError &error, Transcript &transcript) {
  const SourceManager &sources = transcript.preprocessor.getSourceManager();
  const char *start = sources.getCharacterData(sources.getSpellingLoc(error.location));
  const char *end = start;
  while (isAsciiIdentifierContinue(*end))
    ++end;
  const StringRef name(start, end - start);
  return isValidAsciiIdentifier(name) &&
                 !transcript.preprocessor.getIdentifierInfo(name)->isKeyword(
                     transcript.preprocessor.getLangOpts())
             ? name
             : "";
}

std::string membersUsed(Transcript &transcript) {
  Usage usage;
  for (const Transcript::File &file : transcript.files)
    usage.readMembers(transcript.tokensOf(file.id));
  Preprocessor &preprocessor = transcript.preprocessor;
  std::erase_if(usage.inner, [&](const auto &member) {
    const IdentifierInfo *name = preprocessor.getIdentifierInfo(member.first);
    return name->isKeyword(preprocessor.getLangOpts()) || preprocessor.isMacroDefined(name) ||
           llvm::is_contained({"begin", "end", "Unknown", "Rest"}, name->getName());
  });
  return Guesser::declareMembers(usage);
}

bool isInStandardLibrary(ASTContext &context, StringRef name) {
  const auto *standard = context.getTranslationUnitDecl()
                             ->lookup(&context.Idents.get("std"))
                             .find_first<NamespaceDecl>();
  return standard &&
         llvm::any_of(standard->lookup(&context.Idents.get(name)), [](const NamedDecl *found) {
           return isa<TypeDecl, ClassTemplateDecl, VarDecl>(found) || found->getName() == "endl";
         });
}

/// As in "namespace a { namespace b { ... } }".
std::string inNamespace(StringRef scope, std::string text) {
  for (const StringRef name : llvm::reverse(llvm::to_vector(llvm::split(scope, "::"))))
    if (!name.empty())
      text = "namespace " + name.str() + " {\n" + text + "}\n";
  return text;
}

} // namespace

void Repairs::declare(const ParseError &error, Transcript &transcript, ASTContext &context) {
  const std::string name = nameAt(error, transcript).str();
  const auto *space = dyn_cast_or_null<NamespaceDecl>(error.scope);
  if (name.empty() || (error.scope && !error.scope->isFileContext()))
    return;
  const std::string scope = space ? UnitLowering::nameOf(space) + "::" : "";
  const std::string whole = scope + name;
  // A name that is declared further down would then be declared twice.
  const DeclContext *home = error.scope ? error.scope : context.getTranslationUnitDecl();
  if (!home->lookup(&context.Idents.get(name)).empty() || guessed.contains(whole) ||
      guessed.size() == mostGuesses || !fresh.insert(whole).second)
    return;
  const std::optional<std::string> known = knownDeclaration(scope, name);
  if (known && lookedUp.insert(whole).second) {
    mends.lines.insert(*known);
    return;
  }

  Usage usage;
  for (const Transcript::File &file : transcript.files)
    usage.read(transcript.tokensOf(file.id), name, space != nullptr);
  usage.isType |=
      llvm::is_contained(unknownTypeErrors, error.id) && usage.macro == Usage::Macro::No;
  const auto &missing = transcript.missingHeaders;
  const bool isLibrary =
      space || (!missing.empty() && llvm::all_of(missing, [](const auto &header) {
        return header.isAngled || isLibraryHeader(header.name);
      }));
  // A missing header may have opened the standard library's namespace.
  const bool isStandard = !space && isInStandardLibrary(context, name) && !usage.isObject;
  if (missing.empty() || (!isStandard && !space && Guesser::isVariable(name, usage)))
    mistakes.push_back(error.note);
  guessed.insert(whole);
  declarations += isStandard ? "using std::" + name + ";\n"
                             : inNamespace(scope, guesser.declare(name, usage, isLibrary));
}

bool Repairs::learn(llvm::ArrayRef<ParseError> errors, Transcript &transcript, ASTContext &context,
                    bool isNarrow) {
  const Mends before = mends;
  fresh.clear();
  for (const ParseError &error : errors) {
    if (error.location.isInvalid())
      continue;
    mends.add(error, transcript, isNarrow);
    if (llvm::is_contained(unknownTypeErrors, error.id) ||
        llvm::is_contained(unknownNameErrors, error.id))
      declare(error, transcript, context);
  }
  std::erase_if(mends.edits, [](const auto &file) { return file.second.empty(); });
  if (!fresh.empty() && members.empty())
    members = membersUsed(transcript);
  return !fresh.empty() || mends != before;
}

std::string Repairs::text() const {
  std::string text = "#pragma clang system_header\n";
  if (!guessed.empty() || !lookedUp.empty())
    text += "#define CUVET_MEMBERS " + members + "\n#include <cuvet_unknown.h>\n";
  return text + llvm::join(mends.lines, "") + declarations;
}

} // namespace cuvet::frontend
