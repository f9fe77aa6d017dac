#include "tool/report/Annotations.h"

#include "tool/project/CacheFolder.h"
#include "tool/report/Fingerprints.h"
#include "tool/report/Text.h"

namespace cuvet {

std::string cellPrefix(const Place &place) {
  const unsigned cell = splitCellPath(place.path).cell;
  return cell == 0 ? "" : join("cell ", cell, ", line ", place.line, ": ");
}

std::vector<std::string> explainShortfall(const KernelAccount &kernel, const Report &report) {
  std::vector texts{cellPrefix(kernel.place) + shortfallOf(kernel, report)};
  llvm::append_range(texts, report.reasonsOf(kernel));
  return texts;
}

std::vector<Annotation> annotationsOf(const Report &report) {
  const std::string base = report.base();
  SourceLines lines(report.texts);
  std::vector<Annotation> annotations;
  const auto shown = [&](const Place &place) {
    const std::string path = pathFrom(base, place.path);
    const auto [first, end] = lines.charactersOf(place);
    return isNotebook(path) ? Place{path} : Place{path, place.line, first, end - first};
  };
  for (const auto &[finding, fingerprint] : llvm::zip(report.findings, fingerprintsOf(report))) {
    std::vector texts{cellPrefix(finding.place) + finding.message};
    for (const auto &[at, message, isAnother, alone, isCaller] : finding.notes) {
      const std::string inCell = cellPrefix(at);
      texts.push_back(join("note: ", pathFrom(base, at.path),
                           inCell.empty() ? join(":", at.line, ": ") : ", " + inCell, message));
    }
    texts.push_back("help: " + finding.help);
    annotations.push_back(
        {nameOf(finding.check), finding.severity, shown(finding.place), texts, fingerprint});
  }
  for (const FileResult &file : report.files) {
    if (file.status == FileStatus::Analysed || file.isAccepted)
      continue;
    const std::string path = pathFrom(base, file.path);
    std::vector<std::string> texts{file.status == FileStatus::Partial
                                       ? "this file was only partly analysed"
                                       : "this file was not analysed"};
    llvm::append_range(texts, file.reasons);
    annotations.push_back({nameOf(file.status), std::nullopt, {path}, texts, digestOf(path)});
  }
  llvm::StringMap<unsigned> namesakes;
  for (const KernelAccount &kernel : report.kernels)
    if (report.fallsShort(kernel)) {
      const Place place = shown(kernel.place);
      const std::string key = join(place.path, "\n", kernel.name, "\n");
      annotations.push_back({"require", Severity::Error, place, explainShortfall(kernel, report),
                             digestOf(join(key, namesakes[key]++))});
    }
  for (Annotation &annotation : annotations)
    llvm::transform(annotation.lines, annotation.lines.begin(), printable);
  return annotations;
}

} // namespace cuvet
