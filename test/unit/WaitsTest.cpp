#include "checks/engine/host/Waits.h"

#include <gtest/gtest.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cuvet::engine {
namespace {

/// The functions that return a status, in the headers that lie directly in a folder.
std::set<std::string> functionsIn(const std::string &folder) {
  const llvm::Regex declaration("(cudaError_t|CUresult|cublasStatus_t|cufftResult|curandStatus_t) "
                                "+([A-Z]+API +)?(cu[a-z]*[A-Z][A-Za-z0-9_]*)\\(");
  std::set<std::string> names;
  std::error_code error;
  for (llvm::sys::fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (const auto text = llvm::MemoryBuffer::getFile(entry->path()))
      for (const llvm::StringRef line : llvm::split((*text)->getBuffer(), '\n'))
        if (llvm::SmallVector<llvm::StringRef> parts;
            line.contains('(') && line.contains(" cu") && declaration.match(line, &parts))
          names.insert(parts.back().str());
  return names;
}

void expectListed(const std::set<std::string> &functions) {
  EXPECT_GT(functions.size(), 100U);
  for (const std::string &name : functions)
    EXPECT_TRUE(waitsOf(name)) << name;
}

TEST(Waits, ListsEachFunctionOfOurOwnHeaders) {
  std::set<std::string> functions = functionsIn(CUVET_OWN_HEADERS);
  functions.merge(functionsIn(CUVET_OWN_HEADERS "/cuvet"));
  expectListed(functions);
}

TEST(Waits, ListsEachFunctionOfTheToolkit) {
  if (!llvm::sys::fs::exists(CUVET_TOOLKIT_HEADERS "/cuda.h"))
    GTEST_SKIP() << "there is no toolkit";
  expectListed(functionsIn(CUVET_TOOLKIT_HEADERS));
}

TEST(Waits, TakesTheFirstPatternThatFits) {
  EXPECT_EQ(waitsOf("cudaDeviceGetAttribute"), Waits::Nothing);
  EXPECT_EQ(waitsOf("cudaDeviceSynchronize"), Waits::Everything);
  EXPECT_EQ(waitsOf("cuMemcpyHtoDAsync_v2"), Waits::Queues);
  EXPECT_EQ(waitsOf("cuMemcpyDtoH_v2"), Waits::Stream);
  EXPECT_EQ(waitsOf("cublasSgemm_v2"), Waits::Queues);
  EXPECT_EQ(waitsOf("cublasSdot_v2"), Waits::Stream);
  EXPECT_EQ(waitsOf("printf"), std::nullopt);
}

} // namespace
} // namespace cuvet::engine
