#include "runtime/journal/KernelName.h"
#include "runtime/journal/Records.h"

#include <gtest/gtest.h>

#include <sstream>

namespace cuvet::runtime {
namespace {

TEST(Records, SurviveAnyTextAndStopAtACut) {
  const Site site{7, {{"a \"b\" \\ \n\xff", ~0ULL, ""}}};
  std::ostringstream out;
  writeRecord(out, site);
  const std::string line = out.str();
  for (std::size_t kept = 1; kept <= line.size(); ++kept) {
    std::istringstream in(line + line.substr(0, kept));
    std::vector<Record> records;
    const bool isWhole = readRecords(in, std::type_identity<Record>{},
                                     [&](auto record) { records.emplace_back(record); });
    EXPECT_EQ(isWhole, kept == line.size());
    ASSERT_EQ(records.size(), isWhole ? 2U : 1U);
    EXPECT_EQ(std::get<Site>(records.back()).frames.at(0).fields(), site.frames[0].fields());
  }
}

TEST(KernelName, IsAsItsAuthorWroteIt) {
  EXPECT_EQ(kernelNameOf("plain"), "plain");
  EXPECT_EQ(kernelNameOf("_Z3addPfi"), "add");
  EXPECT_EQ(kernelNameOf("_ZN2ns4scanISt4pairIifELi4EEEvPT_"), "ns::scan");
  EXPECT_EQ(kernelNameOf("_ZN12_GLOBAL__N_14fillEv"), "fill");
  EXPECT_TRUE(matchesKernel("add, sc*", "ns::scan"));
  EXPECT_FALSE(matchesKernel("add,can", "ns::scan"));
}

} // namespace
} // namespace cuvet::runtime
