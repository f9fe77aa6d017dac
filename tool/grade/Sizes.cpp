#include "tool/grade/Sizes.h"

namespace cuvet::grade {
namespace {

bool isOneLine(const Place &first, const Place &second) {
  return first.path == second.path && first.line == second.line;
}

bool isOneFault(const Finding &first, const Finding &second) {
  return first.check == second.check && (isOneLine(first.place, second.place) ||
                                         (!first.kernel.empty() && first.kernel == second.kernel) ||
                                         llvm::any_of(first.notes, [&](const Note &note) {
                                           return note.isAnother &&
                                                  isOneLine(note.place, second.place);
                                         }));
}

/// Other sizes may make another of a slip's faults the one that is shown.
bool isOneSlip(const Finding &known, const Finding &added) {
  const auto isAmong = [](const Finding &fault, const Finding &finding) {
    return isOneFault(finding, fault) || llvm::any_of(finding.merged, [&](const Finding &hidden) {
             return isOneFault(hidden, fault);
           });
  };
  return isAmong(added, known) || isAmong(known, added);
}

} // namespace

llvm::Error checkWithArguments(Report &report, const Bench &bench,
                               llvm::ArrayRef<std::string> subjects, Options options,
                               const Rubric &rubric) {
  for (const std::vector<std::string> &arguments : rubric.argumentLists()) {
    options.statedArguments = arguments;
    auto sized = bench.check(subjects, options);
    if (!sized)
      return sized.takeError();
    const std::size_t known = report.findings.size();
    for (Finding &finding : sized->findings) {
      if (finding.severity == Severity::Hint ||
          llvm::any_of(llvm::ArrayRef(report.findings).take_front(known),
                       [&](const Finding &other) { return isOneSlip(other, finding); }))
        continue;
      finding.notes.push_back({finding.place, "with the arguments " + spellArguments(arguments)});
      report.findings.push_back(std::move(finding));
    }
    for (const KernelAccount &account : sized->kernels)
      for (KernelAccount &kernel : report.kernels)
        for (const auto property : {&KernelAccount::bounds, &KernelAccount::races})
          if (kernel.place == account.place && account.*property == Assurance::Faulty)
            kernel.*property = Assurance::Faulty;
  }
  return llvm::Error::success();
}

} // namespace cuvet::grade
