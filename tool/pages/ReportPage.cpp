#include "tool/pages/ReportPage.h"

#include "tool/pages/Listing.h"
#include "tool/pages/Templates.h"
#include "tool/pages/Views.h"
#include "tool/project/Files.h"
#include "tool/project/WriteWhole.h"
#include "tool/report/Output.h"
#include "tool/report/Text.h"

namespace cuvet {
namespace {

namespace json = llvm::json;

/// The same finding or account, with the paths that the user knows.
template <typename Item>
Item asShown(Item item, std::vector<Note> Item::*notes, const Report &report) {
  const auto respell = [&](std::string &path) {
    path.replace(0, splitCellPath(path).file.size(), report.shown(path));
  };
  respell(item.place.path);
  for (Note &note : item.*notes)
    respell(note.place.path);
  return item;
}

/// What was not checked, and why.
std::vector<std::string> remarksOf(const Report &report) {
  std::vector<std::string> remarks;
  const auto add = [&](const std::string &label, llvm::ArrayRef<std::string> texts) {
    for (const std::string &text : texts)
      remarks.push_back(join(label, ": ", text));
  };
  for (const FileResult &file : report.files)
    if (!file.isAccepted) {
      add(join(report.shown(file.path), " is ", nameOf(file.status)), file.reasons);
      add(report.shown(file.path), file.remarks);
    }
  for (const KernelAccount &kernel : report.kernels)
    if (report.fallsShort(kernel))
      remarks.push_back(shortfallOf(kernel, report));
  if (report.run) {
    add("needs a GPU", report.run->unsupported);
    add("not checked", report.run->unchecked);
  }
  return remarks;
}

json::Value runOf(const RunSummary &run) {
  const char *device = spellDevice(run.isOnCpu);
  std::vector<std::string> lines{
      run.lacksMain ? join("There is no 'main', so cuvet wrote ", counted(run.witnesses, "program"),
                           " to try its findings on ", device, ".")
                    : join("On ", device, ", the program ", run.end.describe(), ".")};
  for (const std::string &notice : run.notices)
    lines.push_back("Note: " + notice);
  return listOf(lines);
}

json::Object viewOf(const Report &report) {
  Texts texts = report.texts;
  std::set<CheckId> kinds;
  json::Array listings;
  json::Array unplaced;
  for (const auto [index, finding] : llvm::enumerate(report.findings)) {
    Placed placed{finding.place, findingView(asShown(finding, &Finding::notes, report), index + 1,
                                             kinds.insert(finding.check).second)};
    placed.view["device"] = spellDevice(report.run && report.run->isOnCpu);
    json::Object listing =
        listingOf(finding.place.path, texts.at(finding.place.path), {&placed}, Extent::Excerpts);
    if (placed.isListed)
      listings.push_back(std::move(listing));
    else
      unplaced.push_back(std::move(placed.view));
  }
  json::Array kernels;
  for (const KernelAccount &kernel : report.kernels)
    kernels.push_back(kernelView(asShown(kernel, &KernelAccount::reasons, report)));
  std::string summary;
  llvm::raw_string_ostream out(summary);
  writeSummary(out, report);
  return json::Object{{"summary", printable(llvm::StringRef(summary).rtrim())},
                      {"remarks", listOf(remarksOf(report))},
                      {"listings", std::move(listings)},
                      {"unplaced", std::move(unplaced)},
                      {"hasKernels", !kernels.empty()},
                      {"kernels", std::move(kernels)},
                      {"run", report.run ? runOf(*report.run) : nullptr}};
}

} // namespace

llvm::Error checkPage(const Options &options) {
  if (options.page.empty())
    return llvm::Error::success();
  if (!options.page.ends_with(".html"))
    return llvm::createStringError("--html takes a name that ends in '.html', not '" +
                                   options.page + "'");
  if (canonicalPath(options.page) == canonicalPath(options.output))
    return llvm::createStringError("--html and --output name the same file");
  Options asOutput = options;
  asOutput.output = options.page;
  return checkOutput(asOutput);
}

llvm::Error writePage(const Report &report, const Options &options) {
  if (options.page.empty())
    return llvm::Error::success();
  const auto write = [&](llvm::raw_ostream &out) {
    render(out, Template::ReportHtml, viewOf(report));
  };
  if (llvm::Error error = writeWhole(options.page, write, HardLinks::GetNewText))
    return llvm::createStringError("cannot write the page '" + options.page +
                                   "': " + llvm::toString(std::move(error)));
  return llvm::Error::success();
}

} // namespace cuvet
