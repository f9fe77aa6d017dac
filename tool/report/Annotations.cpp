#include "tool/report/Annotations.h"

#include "tool/project/CacheFolder.h"
#include "tool/report/Fingerprints.h"
#include "tool/report/Text.h"

namespace cuvet {

std::string cellPrefix(const Place &place) {
  const unsigned cell = splitCellPath(place.path).cell;
  return cell == 0 ? "" : join("cell ", cell, ", line ", place.line, ": ");
}

std::vector<Annotation> annotationsOf(const Report &report) {
  const std::string base = report.base();
  SourceLines lines(report.texts);
  std::vector<Annotation> annotations;
  for (const auto &[finding, fingerprint] : llvm::zip(report.findings, fingerprintsOf(report))) {
    Place place{pathFrom(base, finding.place.path)};
    if (const auto [first, end] = lines.charactersOf(finding.place); !isNotebook(place.path))
      place = {place.path, finding.place.line, first, end - first};
    std::vector texts{cellPrefix(finding.place) + finding.message};
    for (const auto &[at, message, isAnother, alone, isCaller] : finding.notes) {
      const std::string inCell = cellPrefix(at);
      texts.push_back(join("note: ", pathFrom(base, at.path),
                           inCell.empty() ? join(":", at.line, ": ") : ", " + inCell, message));
    }
    texts.push_back("help: " + finding.help);
    annotations.push_back({nameOf(finding.check), finding.severity, place, texts, fingerprint});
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
  for (Annotation &annotation : annotations)
    llvm::transform(annotation.lines, annotation.lines.begin(), printable);
  return annotations;
}

} // namespace cuvet
