#include "tool/report/Fingerprints.h"

#include "tool/frontend/text/Tokens.h"
#include "tool/project/CacheFolder.h"

#include <llvm/ADT/Sequence.h>

namespace cuvet {

std::string fingerprintOf(llvm::StringRef check, llvm::StringRef line) {
  std::string key = cuvet::join(check, "\n");
  const std::string text = line.str();
  const frontend::Tokens tokens(text);
  for (const std::size_t index : llvm::seq(tokens.size()))
    key += tokens[index].text;
  return digestOf(key);
}

std::vector<std::string> fingerprintsOf(const Report &report) {
  const std::string base = report.base();
  SourceLines lines(report.texts);
  llvm::StringMap<unsigned> seen;
  std::vector<std::string> fingerprints;
  for (const Finding &finding : report.findings) {
    const std::string key = fingerprintOf(nameOf(finding.check), lines.at(finding.place)) +
                            pathFrom(base, finding.place.path);
    fingerprints.push_back(digestOf(join(key, "\n", seen[key]++)));
  }
  return fingerprints;
}

} // namespace cuvet
