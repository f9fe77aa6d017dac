// The shim reads machine code, so each generation of GPU is tried, with or without a GPU at hand.
#include "runtime/shim/Cubin.h"
#include "tool/run/symbols/DeviceCode.h"

#include <gtest/gtest.h>
#include <llvm/Support/MemoryBuffer.h>

#include <set>

namespace cuvet::runtime {
namespace {

using Lines = std::set<unsigned>;

class EachGpu : public testing::TestWithParam<unsigned> {};

TEST_P(EachGpu, HasItsCodeUnderstood) {
  const std::string path = join(CUVET_CUBINS, "/", GetParam(), ".cubin");
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    GTEST_SKIP() << "the build had no nvcc";
  const Cubin cubin((*file)->getBuffer().str());
  EXPECT_EQ(cubin.variables(), std::vector<std::string>{"variable"});
  const std::vector<Parameter> parameters = cubin.parametersOf("kernel");
  ASSERT_EQ(parameters.size(), 4U);
  EXPECT_EQ(parameters[1].size, 1U);
  EXPECT_EQ(parameters[2].offset, 16U);

  const run::DeviceCode table(path);
  const auto linesWhere = [&](const std::string &function, auto holds) {
    const Code code(cubin.functions().at(function), GetParam());
    Lines lines;
    for (std::uint64_t at = 0; at < code.size(); at += 16)
      if ((code.*holds)(at))
        lines.insert(table.framesAt(function, at).back().line);
    return lines;
  };
  EXPECT_EQ(linesWhere("kernel", &Code::isStrong), Lines{8});
  EXPECT_EQ(linesWhere("kernel", &Code::isExchange), Lines{10});

  EXPECT_TRUE(linesWhere("kernel", &Code::isCompared).contains(11));

  EXPECT_EQ(linesWhere("update", &Code::isCompared), Lines{});
  for (const std::string name : {"kernel", "update"}) {
    const Code code(cubin.functions().at(name), GetParam());
    EXPECT_EQ(code.hasFence(), name == "kernel");
    EXPECT_EQ(code.hasShuffle(), name == "kernel");
    EXPECT_EQ(code.storesToShared(), name == "kernel");
  }
}

INSTANTIATE_TEST_SUITE_P(Cubin, EachGpu, testing::Values(75, 86, 90, 120));

} // namespace
} // namespace cuvet::runtime
