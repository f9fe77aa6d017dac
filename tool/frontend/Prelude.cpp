#include "tool/frontend/Prelude.h"

#include "tool/frontend/Compiler.h"
#include "tool/frontend/SourceFiles.h"
#include "tool/project/CacheFolder.h"
#include "tool/project/Installation.h"
#include "tool/project/Words.h"
#include "tool/project/WriteWhole.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>
#include <clang/Serialization/ASTWriter.h>
#include <llvm/ADT/StringExtras.h>

namespace cuvet::frontend {
namespace {

namespace fs = llvm::sys::fs;
using llvm::StringRef;

/// Each file that used the precompiled header would load all of these, to find nothing to warn of.
class Lightener final : public clang::SemaConsumer {
public:
  void InitializeSema(clang::Sema &given) override { sema = &given; }
  void HandleTranslationUnit(clang::ASTContext & /*context*/) override {
    sema->DeclsToCheckForDeferredDiags.clear();
    auto &unused = sema->UnusedFileScopedDecls;
    unused.erase(unused.begin(nullptr, true), unused.end());
  }

private:
  clang::Sema *sema = nullptr;
};

/// It keeps the header in memory, since Clang's own writing ends the program if the disk is full.
class PrecompileAction final : public clang::GeneratePCHAction {
public:
  std::shared_ptr<clang::PCHBuffer> buffer = std::make_shared<clang::PCHBuffer>();

protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &instance,
                                                        StringRef file) override {
    std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
    consumers.push_back(std::make_unique<Lightener>());
    consumers.push_back(std::make_unique<clang::PCHGenerator>(
        instance.getPreprocessor(), instance.getModuleCache(), file, "", buffer,
        instance.getCodeGenOpts(), instance.getFrontendOpts().ModuleFileExtensions));
    consumers.push_back(std::make_unique<BodySkipper>());
    return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
  }
};

std::string includes(std::initializer_list<StringRef> headers) {
  std::string text;
  for (const StringRef header : headers)
    text += ("#include <" + header + ">\n").str();
  return text;
}

std::string cudaHeaders(const Setup &setup) {
  return includes({setup.toolkit.empty() ? "cuda_runtime.h" : "__clang_cuda_runtime_wrapper.h",
                   "cuvet_compat.h"});
}

/// A file may be parsed many times, and neither a checksum nor a build that failed need be
/// repeated.
std::set<std::string> provedSound;
std::set<std::string> hasFailed;

/// Clang trusts a precompiled header's bytes, so damage must be caught before it reads them.
bool isSound(const std::string &path) {
  const auto recorded = llvm::MemoryBuffer::getFile(path + ".sum");
  return recorded && (*recorded)->getBuffer().str() == digestOfContents(path);
}

} // namespace

Prelude Prelude::broad(const Setup &setup, StringRef source) {
  std::string text =
      cudaHeaders(setup) +
      includes({"stdio.h",    "stdlib.h",  "string.h",  "math.h", "time.h",  "cstdio",
                "cstring",    "cstdint",   "algorithm", "array",  "chrono",  "fstream",
                "functional", "iomanip",   "iostream",  "memory", "numeric", "random",
                "sstream",    "stdexcept", "string",    "vector"});
  if (source.contains("<thrust/") || (source.contains("\"thrust/") && !setup.toolkit.empty()))
    text += includes({"thrust/device_vector.h", "thrust/host_vector.h", "thrust/copy.h",
                      "thrust/reduce.h", "thrust/scan.h", "thrust/sort.h"});
  if (source.contains("<cooperative_groups"))
    text += includes({"cooperative_groups.h", "cooperative_groups/reduce.h"});
  return {setup, text};
}

Prelude Prelude::narrow(const Setup &setup, StringRef source) {
  const bool hasTextures =
      mentions(source, "texture", "<", false) || mentions(source, "surface", "<", false);
  return {setup, (hasTextures ? "" : "#define CUVET_NO_TEXTURE_REFERENCES\n") + cudaHeaders(setup)};
}

std::string Prelude::cachePath() const {
  std::string key = programId() + text + llvm::join(setup.baseArguments(), "\n");
  for (const std::string &input : {setup.toolkit + "/include/cuda.h", setup.resources + "/stamp"})
    if (fs::file_status status; !fs::status(input, status))
      key += std::to_string(status.getLastModificationTime().time_since_epoch().count());
  return cacheEntry(setup.cache, key, ".pch");
}

bool Prelude::build(const std::string &path) const {
  std::vector<std::string> arguments = setup.baseArguments();
  arguments.emplace_back(SourceFiles::preludeFile);
  Compiler compiler(arguments, llvm::makeIntrusiveRefCnt<SourceFiles>(SourceFiles::Contents{
                                   .prelude = text, .hidesToolkit = setup.toolkit.empty()}));
  if (!compiler.invocation)
    return false;

  PrecompileAction action;
  compiler.run(action);
  const StringRef bytes(action.buffer->Data.data(), action.buffer->Data.size());
  const auto save = [](const std::string &file, StringRef contents) {
    return !llvm::errorToBool(writeWhole(file, [&](llvm::raw_ostream &out) { out << contents; }));
  };
  return compiler.errors.empty() && action.buffer->IsComplete && save(path, bytes) &&
         save(path + ".sum", digestOf(bytes));
}

std::optional<std::string> Prelude::precompiled() const {
  if (setup.cache.empty())
    return std::nullopt;
  std::string path = cachePath();
  if (provedSound.contains(path) || isSound(path))
    return *provedSound.insert(std::move(path)).first;

  // Building costs more than it saves one file.
  std::error_code error = fs::create_directories(setup.cache);
  const bool wasWanted = fs::exists(path + ".wanted");
  const llvm::raw_fd_ostream mark(path + ".wanted", error, fs::OF_Append);
  if (error || !wasWanted)
    return std::nullopt;
  const EntryLock lock(path);
  if (!isSound(path) && (hasFailed.contains(path) || !build(path))) {
    hasFailed.insert(path);
    return std::nullopt;
  }
  return path;
}

void Prelude::discardPrecompiled() const {
  provedSound.erase(cachePath());
  std::ignore = fs::remove(cachePath() + ".sum");
}

} // namespace cuvet::frontend
