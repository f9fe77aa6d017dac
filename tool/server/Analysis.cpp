#include "tool/server/Analysis.h"

#include "tool/check/CheckCommand.h"
#include "tool/check/Inputs.h"

namespace cuvet::server {
namespace {

std::string accountOf(const KernelAccount &kernel, const Report &report) {
  std::string text = join("kernel '", kernel.name, "'\nbounds: ", nameOf(kernel.bounds),
                          "\nraces: ", nameOf(kernel.races));
  for (const std::string &assumption : kernel.assumes)
    text += "\nassumes: " + assumption;
  for (const std::string &reason : report.reasonsOf(kernel))
    text += "\nreason: " + reason;
  return text;
}

} // namespace

Analysis Analysis::of(const std::string &path, const Texts &buffers, Options options) {
  if (isNotebook(path) || !seemsCuda(path, buffers))
    return {};
  options.paths = {path};
  auto report = runCheck(options, buffers);
  if (!report)
    return {.failure = llvm::toString(report.takeError())};
  Analysis analysis{.findings = std::move(report->findings)};
  for (const KernelAccount &kernel : report->kernels)
    analysis.kernels.push_back({kernel.name, kernel.place, accountOf(kernel, *report)});
  for (const FileResult &file : report->files) {
    if (file.path != path || file.isAccepted)
      continue;
    if (file.status == FileStatus::Skipped)
      analysis.failure = file.reasons.front();
    analysis.losses = file.losses;
    analysis.remarks = file.remarks;
  }
  return analysis;
}

} // namespace cuvet::server
