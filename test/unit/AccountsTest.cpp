#include "tool/check/Accounts.h"
#include "tool/confirm/Verdicts.h"
#include "tool/report/Json.h"
#include "tool/report/Text.h"

#include <gtest/gtest.h>

namespace cuvet {
namespace {

using enum Assurance;
using Lines = std::vector<std::string>;

KernelAccount scale(Assurance bounds, Assurance races, Lines assumes = {},
                    std::vector<Note> reasons = {}) {
  return {"scale", {"/p/k.cuh", 3, 17, 5}, bounds, races, std::move(assumes), std::move(reasons)};
}

const Note fromData{{"/p/k.cuh", 7}, "the index comes from data"};
const Note largeGrid{{"/p/b.cu", 9}, "the grid is large"};

std::string textOf(const Report &report, bool showsKernels) {
  std::string text;
  llvm::raw_string_ostream out(text);
  writeText(out, report, {.showsKernels = showsKernels});
  return text;
}

TEST(Accounts, AKernelHasTheLowestOfAllFilesInAnyOrder) {
  std::vector<FileResult> files{
      {.path = "/p/a.cu", .kernels = {.own = {scale(Sampled, Proved, {"x", "y"}, {largeGrid})}}},
      {.path = "/p/b.cu", .kernels = {.own = {scale(Proved, Undecided, {"y", "z"}, {fromData})}}}};
  const auto kernels = gatherAccounts(files, {"/p/a.cu", "/p/b.cu"});
  EXPECT_EQ(
      fieldsAsText(kernels),
      fieldsAsText(std::vector{scale(Sampled, Undecided, {"y", "z", "x"}, {fromData, largeGrid})}));
  std::ranges::reverse(files);
  EXPECT_EQ(fieldsAsText(gatherAccounts(files, {"/p/a.cu", "/p/b.cu"})), fieldsAsText(kernels));
}

TEST(Accounts, LinkedAndUnnamedFilesOnlyLower) {
  const std::vector<FileResult> files{
      {.path = "/p/a.cu", .kernels = {.own = {scale(Proved, Proved)}}},
      {.path = "/p/b.cu", .kernels = {.linked = {scale(Sampled, Proved)}}},
      {.path = "/p/c.cu", .kernels = {.own = {scale(Proved, Faulty)}}}};
  EXPECT_EQ(fieldsAsText(gatherAccounts(files, {"/p/a.cu", "/p/b.cu"})),
            fieldsAsText(std::vector{scale(Sampled, Faulty)}));
  EXPECT_TRUE(gatherAccounts(files, {"/p/b.cu"}).empty());
}

TEST(Accounts, AnUnjudgedKernelYieldsToAJudgedOne) {
  const std::vector<FileResult> files{
      {.path = "/p/a.cu", .kernels = {.own = {scale(Proved, Proved)}}},
      {.path = "/p/b.cu", .kernels = {.unjudged = {scale(Undecided, Undecided)}}}};
  EXPECT_EQ(gatherAccounts(files, {"/p/a.cu", "/p/b.cu"}).at(0).lowest(), Proved);
  EXPECT_EQ(gatherAccounts(files, {"/p/b.cu"}).at(0).lowest(), Undecided);
}

TEST(Accounts, InstantiationsAreOneKernelButAMacrosKernelsAreNot) {
  FileResult file{.path = "/p/a.cu"};
  for (const char *name : {"gpu::scale<gpu::Half>", "gpu::scale<int>", "gpu::shift"})
    file.kernels.own.emplace_back(scale(Proved, Proved)).name = name;
  EXPECT_EQ(gatherAccounts(file, {file.path}).size(), 2U);
}

TEST(Accounts, APartialFileLeavesNoProof) {
  const std::vector<FileResult> files{
      {.path = "/p/a.cu", .kernels = {.own = {scale(Proved, Undecided)}}},
      {.path = "/p/b.cu",
       .status = FileStatus::Partial,
       .losses = {largeGrid},
       .kernels = {.unjudged = {scale(Undecided, Undecided)}}}};
  const KernelAccount kernel = gatherAccounts(files, {"/p/a.cu", "/p/b.cu"}).at(0);
  EXPECT_EQ(kernel.bounds, Sampled);
  EXPECT_EQ(kernel.races, Undecided);
  EXPECT_EQ(Report().reasonsOf(kernel),
            Lines{"/p/b.cu:9: code that was not analysed may launch this kernel in another way"});
}

TEST(Accounts, ARunMakesAKernelFaulty) {
  Report report{.kernels = {scale(Proved, Sampled), {"shift", {"/p/k.cuh", 20}}}};
  confirm::merge(report, {.findings = {{.check = CheckId::DataRace,
                                        .place = {"/p/k.cuh", 5},
                                        .message = "a race",
                                        .kernel = "scale"}}});
  EXPECT_EQ(report.kernels[0].bounds, Proved);
  EXPECT_EQ(report.kernels[0].races, Faulty);
  EXPECT_EQ(report.reasonsOf(report.kernels[0]), Lines{"line 5: seen at run time: a race"});
  EXPECT_EQ(report.kernels[1].lowest(), Proved);
}

TEST(Accounts, TheTextCountsListsAndRequires) {
  Report report{.files = {{"/p/a.cu"}},
                .kernels = {{"\x1b[2J", {"/p/a.cu", 1, 2}},
                            scale(Proved, Sampled, {"'x' holds n floats"}, {largeGrid})}};
  const std::string summary = "no findings; 1 file analysed; 2 kernels: 1 proved, 1 sampled";
  const std::string details =
      "  bounds: proved (no thread can go outside a buffer, with any input that the code admits)\n"
      "  races: sampled (no thread was seen to race with another, in the cases that were tried)\n"
      "  assumes: 'x' holds n floats\n"
      "  reason: /p/b.cu:9: the grid is large\n";
  EXPECT_EQ(textOf(report, false), summary + "\n");
  EXPECT_TRUE(textOf(report, true).starts_with("/p/a.cu:1:2: kernel: '?[2J'\n"));
  EXPECT_TRUE(textOf(report, true)
                  .ends_with("/p/k.cuh:3:17: kernel: 'scale'\n" + details + summary + "\n"));
  report.required = Sampled;
  EXPECT_EQ(textOf(report, false), summary + "\n");
  report.required = Proved;
  EXPECT_EQ(
      textOf(report, false),
      "/p/k.cuh:3:17: required: the kernel 'scale' is sampled, and --require asks for 'proved'\n" +
          details + summary + " (1 below --require)\n");
}

TEST(Accounts, TheJsonHasTheContractsKeys) {
  std::string text;
  llvm::raw_string_ostream out(text);
  llvm::json::OStream json(out);
  json.object(
      [&] { writeKernel(json, scale(Proved, Undecided, {"a"}, {fromData, largeGrid}), {}); });
  EXPECT_EQ(
      text,
      R"({"name":"scale","path":"/p/k.cuh","line":3,"bounds":"proved","races":"undecided",)"
      R"("assumes":["a"],"reasons":["line 7: the index comes from data","/p/b.cu:9: the grid is large"]})");
}

} // namespace
} // namespace cuvet
