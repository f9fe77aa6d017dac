#include "tool/project/Ignores.h"

#include <gtest/gtest.h>

namespace cuvet {
namespace {

bool excludes(llvm::StringRef rules, const std::string &path, bool isFolder = false) {
  Ignores ignores;
  ignores.add("/top", rules);
  return ignores.excludes("/top/" + path, isFolder);
}

TEST(Ignores, MatchesANameAtAnyDepthUnlessItHasASlash) {
  EXPECT_TRUE(excludes("*.cu", "a/b/c.cu"));
  EXPECT_TRUE(excludes("/c.cu", "c.cu"));
  EXPECT_FALSE(excludes("/c.cu", "a/c.cu"));
  EXPECT_FALSE(excludes("b/c.cu", "a/b/c.cu"));
  EXPECT_FALSE(excludes("a/*.cu", "a/b/c.cu"));
}

TEST(Ignores, TakesTwoStarsForAnyFolders) {
  EXPECT_TRUE(excludes("a/**/c.cu", "a/c.cu"));
  EXPECT_TRUE(excludes("a/**/c.cu", "a/x/y/c.cu"));
  EXPECT_TRUE(excludes("a/**", "a/x/y"));
  EXPECT_FALSE(excludes("a/**", "a", true));
}

TEST(Ignores, LetsTheLastRuleWin) {
  EXPECT_FALSE(excludes("*\n!*.cu", "a.cu"));
  EXPECT_TRUE(excludes("!*.cu\n*", "a.cu"));
}

TEST(Ignores, ReadsRulesAsEditorsSaveThem) {
  EXPECT_TRUE(excludes("\xEF\xBB\xBF[Dd]ebug/ \r\n", "Debug", true));
  EXPECT_FALSE(excludes("[Dd]ebug/", "Debug"));
  EXPECT_FALSE(excludes("#a.cu", "#a.cu"));
  EXPECT_TRUE(excludes("\\#a.cu", "#a.cu"));
}

} // namespace
} // namespace cuvet
