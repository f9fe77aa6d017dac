#include "tool/frontend/Prelude.h"

#include "tool/frontend/Compiler.h"
#include "tool/frontend/SourceFiles.h"
#include "tool/frontend/StandIns.h"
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

/// By their paths in the cache. A file may be parsed many times, and neither a checksum nor a build
/// need be repeated.
std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>> inHand;

constexpr std::size_t digestLength = 16;

/// Clang trusts a precompiled header's bytes, so damage must be caught before it reads them.
std::unique_ptr<llvm::MemoryBuffer> readIfSound(const std::string &path) {
  auto contents = llvm::MemoryBuffer::getFile(path, false, false);
  const StringRef bytes = contents ? (*contents)->getBuffer() : "";
  return bytes.size() > digestLength && bytes.ends_with(digestOf(bytes.drop_back(digestLength)))
             ? std::move(*contents)
             : nullptr;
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
  if (seemsToUseTorch(source))
    text += includes({"cuvet_torch.h"});
  return {setup, text};
}

Prelude Prelude::narrow(const Setup &setup, StringRef source) {
  const bool hasTextures =
      mentions(source, "texture", "<", false) || mentions(source, "surface", "<", false);
  return {setup, (hasTextures ? "" : "#define CUVET_NO_TEXTURE_REFERENCES\n") + cudaHeaders(setup)};
}

std::string Prelude::cachePath() const {
  std::string key =
      programId() + text + llvm::join(setup.baseArguments(), "\n") + Setup::includeVariables();
  for (const std::string &input : {setup.toolkit + "/include/cuda.h", setup.resources + "/stamp"})
    if (fs::file_status status; !fs::status(input, status))
      key += std::to_string(status.getLastModificationTime().time_since_epoch().count());
  return cacheEntry(setup.cache, key, ".pch");
}

std::string Prelude::build() const {
  std::vector<std::string> arguments = setup.baseArguments();
  arguments.emplace_back(SourceFiles::preludeFile);
  Compiler compiler(arguments, llvm::makeIntrusiveRefCnt<SourceFiles>(SourceFiles::Contents{
                                   .prelude = text, .hidesToolkit = setup.toolkit.empty()}));
  if (!compiler.invocation)
    return "";

  PrecompileAction action;
  compiler.run(action);
  const StringRef bytes(action.buffer->Data.data(), action.buffer->Data.size());
  return compiler.errors.empty() && action.buffer->IsComplete ? bytes.str() + digestOf(bytes) : "";
}

std::unique_ptr<llvm::MemoryBuffer> Prelude::findOrBuild() const {
  if (setup.cache.empty())
    return llvm::MemoryBuffer::getMemBufferCopy(build());
  const std::string path = cachePath();
  if (auto kept = readIfSound(path))
    return kept;
  const EntryLock lock(path);
  if (auto kept = readIfSound(path))
    return kept;
  const std::string bytes = build();
  if (!bytes.empty()) {
    llvm::consumeError(writeWhole(path, [&](llvm::raw_ostream &out) { out << bytes; }));
    trimCache(setup.cache, Trim::Now);
  }
  return llvm::MemoryBuffer::getMemBufferCopy(bytes);
}

StringRef Prelude::precompiled() const {
  std::unique_ptr<llvm::MemoryBuffer> &buffer = inHand[cachePath()];
  if (!buffer)
    buffer = findOrBuild();
  return buffer->getBufferSize() == 0 ? "" : buffer->getBuffer().drop_back(digestLength);
}

void Prelude::discardPrecompiled() const {
  inHand.erase(cachePath());
  if (!setup.cache.empty())
    std::ignore = fs::remove(cachePath());
}

} // namespace cuvet::frontend
