#include "tool/frontend/Parse.h"

#include "tool/frontend/Compiler.h"
#include "tool/frontend/Prelude.h"
#include "tool/frontend/SourceFiles.h"
#include "tool/frontend/lower/UnitLowering.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace cuvet::frontend {
namespace {

using namespace clang;

constexpr std::uint64_t largestFileMiB = 16;

/// A missing header would be fatal, which hides later errors and stops templates instantiating.
class MissingHeaders final : public PPCallbacks {
public:
  explicit MissingHeaders(std::vector<std::string> &missing) : missing(missing) {}

  bool FileNotFound(StringRef name) override {
    missing.push_back(name.str());
    return true;
  }

private:
  std::vector<std::string> &missing;
};

class Lowerer final : public BodySkipper {
public:
  Lowerer(const Compiler &compiler, Unit &unit) : compiler(compiler), unit(unit) {}

  void HandleTranslationUnit(ASTContext &context) override {
    std::vector<SourceLocation> errors = compiler.errorLocations;
    llvm::sort(errors);
    if (!compiler.isPreludeStale)
      unit.gaps = UnitLowering(context, unit.program, std::move(errors)).lowerAll();
  }

private:
  const Compiler &compiler;
  Unit &unit;
};

class LowerAction final : public ASTFrontendAction {
public:
  LowerAction(const Compiler &compiler, Unit &unit) : compiler(compiler), unit(unit) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &instance,
                                                 StringRef /*file*/) override {
    instance.getPreprocessor().addPPCallbacks(
        std::make_unique<MissingHeaders>(unit.missingHeaders));
    return std::make_unique<Lowerer>(compiler, unit);
  }

private:
  const Compiler &compiler;
  Unit &unit;
};

std::vector<std::string> argumentsFor(const std::string &path, const Setup &setup) {
  std::vector<std::string> arguments = setup.baseArguments();
  arguments.insert(arguments.end(), {"-idirafter", SourceFiles::projectFolder.str()});
  if (!path.empty())
    arguments.push_back(path);
  llvm::append_range(arguments, setup.userFlags);
  return arguments;
}

Unit parseAfter(const Prelude &prelude, const std::string &path, const ir::Program &program,
                const Setup &setup, Project &project) {
  // A stale precompiled header is rebuilt once; if that does not help, the text is read instead.
  for (int attempt = 0;; ++attempt) {
    Unit unit{.program = program};
    Compiler compiler(argumentsFor(path, setup),
                      llvm::makeIntrusiveRefCnt<SourceFiles>(prelude.text, &project));
    const std::optional<std::string> precompiled =
        attempt < 2 ? prelude.precompiled() : std::nullopt;
    if (compiler.invocation) {
      PreprocessorOptions &options = compiler.invocation->getPreprocessorOpts();
      if (precompiled)
        options.ImplicitPCHInclude = *precompiled;
      else
        options.Includes.insert(options.Includes.begin(), SourceFiles::preludeFile.str());
      LowerAction action(compiler, unit);
      compiler.run(action);
    }
    if (precompiled && compiler.isPreludeStale) {
      prelude.discardPrecompiled();
      continue;
    }
    unit.mayClash = !compiler.errors.empty() && !compiler.startsWithUnknownName;
    unit.errors = std::move(compiler.errors);
    return unit;
  }
}

llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readSource(const std::string &path) {
  llvm::sys::fs::file_status status;
  if (!llvm::sys::fs::status(path, status) && !llvm::sys::fs::is_regular_file(status))
    return llvm::createStringError("it is not a regular file");
  if (status.getSize() > largestFileMiB << 20U)
    return llvm::createStringError("it is larger than the limit of " + Twine(largestFileMiB) +
                                   " MiB");
  auto source = llvm::MemoryBuffer::getFile(path);
  if (!source)
    return llvm::createStringError("it cannot be read: " + source.getError().message());
  if ((*source)->getBuffer().contains('\0'))
    return llvm::createStringError("it is binary or UTF-16; save it as UTF-8");
  return std::move(*source);
}

} // namespace

llvm::Error checkFlags(const Setup &setup) {
  if (setup.userFlags.empty())
    return llvm::Error::success();
  if (llvm::is_contained<StringRef>({"-I", "-D", "-U", "-isystem", "-include"},
                                    setup.userFlags.back()))
    return llvm::createStringError("the compiler flag '" + setup.userFlags.back() +
                                   "' needs a value");
  const auto files = llvm::makeIntrusiveRefCnt<SourceFiles>("", nullptr);
  if (Compiler(argumentsFor("", setup), files).invocation)
    return llvm::createStringError("only compiler flags go after '--'; name the files before it");
  const Compiler compiler(argumentsFor(SourceFiles::preludeFile.str(), setup), files);
  if (compiler.invocation)
    return llvm::Error::success();
  const StringRef cause =
      compiler.errors.empty() ? StringRef("no compilation") : compiler.errors.front().message;
  return llvm::createStringError(
      "in the compiler flags after '--': " + cause.split("; did you").first +
      "; -I, -D and -std are all that cuvet needs, so leave nvcc's other flags out");
}

llvm::Expected<Unit> parse(const std::string &path, const ir::Program &program, const Setup &setup,
                           Project &project) {
  auto source = readSource(path);
  if (!source)
    return source.takeError();
  const StringRef text = (*source)->getBuffer();
  Unit unit = parseAfter(Prelude::broad(setup, text), path, program, setup, project);
  if (unit.mayClash) {
    Unit narrow = parseAfter(Prelude::narrow(setup, text), path, program, setup, project);
    if (narrow.errors.size() < unit.errors.size())
      unit = std::move(narrow);
  }
  if (unit.program.sources.size() == program.sources.size())
    return llvm::createStringError("Clang gave up on it: " + (unit.errors.empty()
                                                                  ? "no reason given"
                                                                  : unit.errors.front().message));
  return unit;
}

} // namespace cuvet::frontend
