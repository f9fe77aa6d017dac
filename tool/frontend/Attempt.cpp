#include "tool/frontend/Attempt.h"

#include "tool/frontend/Branches.h"
#include "tool/frontend/Coverage.h"
#include "tool/frontend/Limits.h"
#include "tool/frontend/Mentions.h"
#include "tool/frontend/Prelude.h"
#include "tool/frontend/SourceFiles.h"
#include "tool/frontend/Templates.h"
#include "tool/frontend/lower/UnitLowering.h"

#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace cuvet::frontend {
namespace {

using namespace clang;
using ErrorKind = Unit::Error::Kind;

/// The parser also complains of a name that it does not know, which is no fault of the syntax.
bool isSlip(const ParseError &error) {
  return error.isSyntax() &&
         !llvm::is_contained<unsigned>({diag::err_expected_class_name,
                                        diag::err_expected_namespace_name, diag::err_expected_type},
                                       error.id);
}

class Lowerer final : public BodySkipper {
public:
  Lowerer(const Attempt &attempt, Compiler &compiler, CompilerInstance &instance,
          Attempt::Result &result)
      : attempt(attempt), compiler(compiler), instance(instance), result(result), unit(result.unit),
        transcript(instance.getPreprocessor()), mentions(transcript, attempt.focus) {
    limitExpansions(instance.getPreprocessor());
  }

  bool shouldSkipFunctionBody(Decl *declaration) override {
    const FunctionDecl *function = declaration->getAsFunction();
    if (instance.getSourceManager().isInSystemHeader(declaration->getLocation()))
      return BodySkipper::shouldSkipFunctionBody(declaration);
    return !attempt.readsAllBodies && function && mentions.maySkip(*function);
  }

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    // nvcc only warns of a `main` with the wrong types.
    for (Decl *declaration : group)
      if (auto *function = dyn_cast<FunctionDecl>(declaration);
          function && function->isMain() &&
          llvm::none_of(function->parameters(), std::mem_fn(&Decl::isInvalidDecl)))
        function->setInvalidDecl(false);
    if (isUsingPlaceholders)
      placeholderInstances.insert(group.begin(), group.end());
    return true;
  }

  void HandleTranslationUnit(ASTContext &context) override {
    if (compiler.isPreludeStale)
      return;
    attempt.treeBytes += context.getASTAllocatedMemory();
    if (Repairs next = attempt.repairs;
        next.learn({compiler.errors, transcript, context, attempt.project, attempt.isNarrow}))
      result.next = std::move(next);
    result.mayClash = llvm::any_of(compiler.errors, [&](const ParseError &error) {
      return error.mayBeClash(context.getSourceManager());
    });
    lower(context);
    result.lacksBodies = mentions.hasErred();
    unit.leftOut = findLeftOut(transcript, attempt.focus, attempt.areMacrosGiven);
    for (const Transcript::File &file : transcript.files)
      unit.files.insert(file.path);
    for (const Transcript::MissingHeader &header : transcript.missingHeaders)
      unit.missingHeaders.push_back(header.name);
    unit.lacksOwnHeader = transcript.lacksOwnHeader();
    unit.usesStandIns = transcript.usesStandIns;
  }

private:
  void lower(ASTContext &context) {
    const SourceManager &sources = context.getSourceManager();
    ParseTrail trail;
    // C is read as C++, which is stricter.
    const bool isExcused = transcript.mayLackDeclarations() || attempt.path.ends_with(".c");
    for (const ParseError &error : compiler.errors)
      if (error.location.isValid()) {
        const SourceLocation at =
            trail.errors.emplace_back(sources.getExpansionLoc(error.location));
        const bool isInMain = sources.isInMainFile(at);
        if (error.id == diag::err_pp_hash_error || sources.isInSystemHeader(at) ||
            (isExcused && (!isSlip(error) || !isInMain)))
          continue;
        trail.mistakes.push_back(at);
        if (isInMain || isSlip(error))
          trail.spoilers.push_back(at);
      }
    if (!trail.errors.empty())
      trail.words.insert_range(transcript.words);
    trail.settle(context);

    isUsingPlaceholders = true;
    const auto instances = instantiateUnused(instance.getSema(), compiler.errors, attempt.focus);
    UnitLowering lowering(
        context, unit.program, std::move(trail),
        Placeholders(context, !attempt.repairs.guesses.empty(), std::move(placeholderInstances)));
    for (const FunctionDecl *function : instances)
      lowering.functionOf(function);
    unit.gaps = lowering.lowerAll();
    unit.program.hasPerThreadStream =
        instance.getPreprocessor().isMacroDefined("CUDA_API_PER_THREAD_DEFAULT_STREAM");
    for (const auto &[name, range] : transcript.mentions)
      unit.program.mentions.emplace_back(name, lowering.siteOf(range));
    unit.givenUp = std::move(lowering.givenUp);
    Losses losses = findLosses(context, transcript, lowering.lowered, attempt.focus);
    llvm::append_range(unit.gaps, losses.all);
    unit.lostKernels = std::move(losses.kernels);
    result.lost = losses.all.size();
  }

  const Attempt &attempt;
  Compiler &compiler;
  CompilerInstance &instance;
  Attempt::Result &result;
  Unit &unit;
  Transcript transcript;
  Mentions mentions;
  bool isUsingPlaceholders = false;
  llvm::DenseSet<const Decl *> placeholderInstances;
};

class LowerAction final : public ASTFrontendAction {
public:
  LowerAction(const Attempt &attempt, Compiler &compiler, Attempt::Result &result)
      : attempt(attempt), compiler(compiler), result(result) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &instance,
                                                 StringRef /*file*/) override {
    return std::make_unique<Lowerer>(attempt, compiler, instance, result);
  }

  void ExecuteAction() override {
    CompilerInstance &instance = getCompilerInstance();
    instance.createSema(getTranslationUnitKind(), nullptr);
    limitInstantiations(instance.getSema());
    ASTFrontendAction::ExecuteAction();
  }

private:
  const Attempt &attempt;
  Compiler &compiler;
  Attempt::Result &result;
};

std::vector<std::string> argumentsFor(const Attempt &attempt) {
  std::vector<std::string> arguments = attempt.setup.baseArguments();
  arguments.insert(arguments.end(), {"-I", SourceFiles::standInFolder.str(), "-idirafter",
                                     SourceFiles::projectFolder.str(), "-include",
                                     SourceFiles::repairsFile.str(), attempt.path});
  llvm::append_range(arguments, attempt.setup.flags.preprocessor);
  return arguments;
}

/// An empty entry of CPATH stands for the current folder, which nobody meant to open.
std::vector<std::string> readablePlaces(const Attempt &attempt,
                                        const CompilerInvocation &invocation) {
  std::vector<std::string> places{attempt.project.texts.boundary};
  for (const HeaderSearchOptions::Entry &folder : invocation.getHeaderSearchOpts().UserEntries)
    if (folder.Path.starts_with('/') && !folder.Path.starts_with("/<"))
      places.push_back(folder.Path);
  llvm::append_range(places, invocation.getPreprocessorOpts().Includes);
  return places;
}

ErrorKind kindOf(const ParseError &error) {
  if (error.id == diag::err_pp_hash_error)
    return ErrorKind::Refusal;
  return error.isSyntax() ? ErrorKind::Mistake : ErrorKind::Doubtful;
}

} // namespace

Attempt::Result Attempt::run() const {
  const Prelude prelude = isNarrow ? Prelude::narrow(setup, project.texts.at(path))
                                   : Prelude::broad(setup, project.textWithNeighbours());
  // A stale precompiled header is rebuilt once; if that does not help, the text is read instead.
  for (int round = 0;; ++round) {
    Result result;
    const StringRef precompiled = round < 2 ? prelude.precompiled() : "";
    const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>(
        SourceFiles::Contents{.prelude = prelude.text,
                              .precompiled = precompiled,
                              .repairs = repairs.text(),
                              .edits = repairs.mends.edits,
                              .project = &project,
                              .focus = &focus,
                              .hidesToolkit = setup.toolkit.empty()});
    Compiler compiler(argumentsFor(*this), files);
    if (compiler.invocation) {
      for (const HeaderSearchOptions::Entry &folder :
           compiler.invocation->getHeaderSearchOpts().UserEntries)
        if (folder.Group > clang::frontend::Angled)
          files->systemFolders.push_back(folder.Path);
      if (!project.texts.boundary.empty())
        files->confineTo(readablePlaces(*this, *compiler.invocation));
      PreprocessorOptions &options = compiler.invocation->getPreprocessorOpts();
      if (!precompiled.empty())
        options.ImplicitPCHInclude = SourceFiles::precompiledFile;
      else
        options.Includes.insert(options.Includes.begin(), SourceFiles::preludeFile.str());
      LowerAction action(*this, compiler, result);
      compiler.run(action);
    }
    if (!precompiled.empty() && compiler.isPreludeStale) {
      prelude.discardPrecompiled();
      continue;
    }
    if (result.lacksBodies) {
      Attempt whole = *this;
      whole.readsAllBodies = true;
      return whole.run();
    }
    std::set<Note> mistakes;
    for (const auto &[name, guess] : repairs.guesses) {
      if (guess.mistake)
        mistakes.insert(*guess.mistake);
      else
        (guess.isFromBuild ? result.unit.fromBuild : result.unit.guessed).insert(name);
    }
    for (const Note &mistake : mistakes)
      result.unit.errors.push_back({mistake, ErrorKind::Mistake});
    for (const ParseError &error : compiler.errors)
      if (!mistakes.contains(error.note))
        result.unit.errors.push_back({error.note, kindOf(error)});
    result.remaining = compiler.errors.size();
    return result;
  }
}

} // namespace cuvet::frontend
