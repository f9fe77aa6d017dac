#include "tool/confirm/Verdicts.h"

#include "runtime/journal/KernelName.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cuvet::confirm {
namespace {

using run::SeenCopy;
using run::Visit;

/// A program may have been built through a link to its sources, or in a folder that has since gone.
bool isSameFile(const std::string &checked, const std::string &built) {
  namespace sys = llvm::sys;
  return checked == built || (sys::path::filename(checked) == sys::path::filename(built) &&
                              (!sys::fs::exists(built) || sys::fs::equivalent(checked, built)));
}

/// What else a run may call a fault that the source shows.
constexpr std::array<std::pair<CheckId, CheckId>, 18> otherNames{
    {{CheckId::SameAddressWrite, CheckId::DataRace},
     {CheckId::DataRace, CheckId::SameAddressWrite},
     {CheckId::WarpSync, CheckId::DataRace},
     {CheckId::MissingSync, CheckId::UseAfterFree},
     {CheckId::UseAfterFree, CheckId::MissingSync},
     {CheckId::WrongStream, CheckId::MissingSync},
     {CheckId::DevicePointerOnHost, CheckId::SymbolMisuse},
     {CheckId::BarrierDivergence, CheckId::Deadlock},
     {CheckId::WarpSync, CheckId::SameAddressWrite},
     {CheckId::AllocSize, CheckId::MemcpySize},
     {CheckId::AllocSize, CheckId::OutOfBounds},
     {CheckId::OutOfBounds, CheckId::SharedMemorySize},
     {CheckId::SharedMemorySize, CheckId::OutOfBounds},
     {CheckId::LaunchConfig, CheckId::CallFailed},
     {CheckId::UncheckedCall, CheckId::CallFailed},
     {CheckId::SymbolMisuse, CheckId::CallFailed},
     {CheckId::SymbolMisuse, CheckId::HostPointerToKernel},
     {CheckId::SymbolMisuse, CheckId::MemcpyDirection}}};

bool isAboutKernelsCode(const Finding &finding) {
  return llvm::is_contained({CheckId::SameAddressWrite, CheckId::DataRace, CheckId::WarpSync,
                             CheckId::OutOfBounds, CheckId::UninitializedMemory,
                             CheckId::MisalignedAccess},
                            finding.check);
}

/// Whether a run that came to the fault would have shown it. The shim does not record each free,
/// nor each wait, barrier or access of the host that went well.
bool wouldShow(const Finding &finding) {
  const bool isMadeAtRunTime = infoOf(finding.check).where == CheckInfo::Both;
  return isMadeAtRunTime &&
         !llvm::is_contained({CheckId::Leak, CheckId::BadFree, CheckId::MissingSync,
                              CheckId::DevicePointerOnHost, CheckId::BarrierDivergence,
                              CheckId::WarpSync},
                             finding.check) &&
         (finding.sign != Sign::None || finding.check == CheckId::UncheckedLaunch);
}

class Judge {
public:
  explicit Judge(run::Observations &seen) : seen(seen) {}

  void judge(Finding &finding) {
    if (confirmBy(finding, seen.findings) || confirmBy(finding, seen.evidence))
      finding.verdict = Verdict::Confirmed;
    else if (seen.isBlind || !wouldShow(finding))
      finding.verdict = Verdict::NotObservable;
    else if (finding.kernel.empty() && finding.check != CheckId::UncheckedLaunch &&
             finding.check != CheckId::LaunchConfig)
      finding.verdict = judgeCopy(finding);
    else
      finding.verdict = judgeLaunch(finding);
  }

  std::set<const Finding *> used;

private:
  /// The compiler may give a statement of several lines any one of them.
  bool isAt(const Place &checked, const Place &built) {
    if (built.line == 0 || !isSameFile(checked.path, built.path))
      return false;
    const auto [first, last] = std::minmax(checked.line, built.line);
    for (unsigned line = first; line < last; ++line) {
      const llvm::StringRef text = lines.at({checked.path, line}).split("//").first;
      if (text.find_first_of(";{}") != llvm::StringRef::npos || last - first > 12)
        return false;
    }
    return true;
  }

  bool isAmong(const Place &checked, llvm::ArrayRef<Place> built) {
    return llvm::any_of(built, [&](const Place &place) { return isAt(checked, place); });
  }

  bool isSameFault(const Finding &finding, const Finding &observed) {
    if (finding.check != observed.check &&
        !llvm::is_contained(otherNames, std::pair(finding.check, observed.check)))
      return false;
    // Only a race within a warp is a warning.
    if (finding.check == CheckId::WarpSync && observed.check == CheckId::DataRace &&
        observed.severity == Severity::Error)
      return false;
    // The host's own overrun may stand on the line of a launch.
    if (finding.check == CheckId::OutOfBounds && !finding.kernel.empty() && observed.kernel.empty())
      return false;
    // Without lines, all that a program tells of a place is its kernel.
    if (observed.place.line == 0 && !finding.kernel.empty() &&
        runtime::matchesKernel(finding.kernel, observed.kernel))
      return true;
    // A race has two places; and these findings list several, or put the cause before the effect.
    const bool isRace = finding.check == CheckId::DataRace ||
                        llvm::is_contained({CheckId::DataRace, CheckId::MissingSync,
                                            CheckId::BarrierDivergence, CheckId::Deadlock},
                                           observed.check);
    const bool isInNotes = llvm::is_contained(
        {CheckId::DataRace, CheckId::WarpSync, CheckId::AllocSize, CheckId::Leak,
         CheckId::UncheckedCall, CheckId::SharedMemorySize, CheckId::OutOfBounds,
         CheckId::UninitializedMemory, CheckId::UseAfterFree, CheckId::UnallocatedPointer,
         CheckId::SymbolMisuse, CheckId::MissingSync},
        finding.check);
    return isAt(finding.place, observed.place) ||
           (isInNotes &&
            llvm::any_of(finding.notes,
                         [&](const Note &note) { return isAt(note.place, observed.place); })) ||
           llvm::any_of(observed.notes, [&](const Note &note) {
             return (isRace || note.isCaller) && isAt(finding.place, note.place);
           });
  }

  bool confirmBy(Finding &finding, const std::vector<Finding> &candidates) {
    const Finding *evidence = nullptr;
    for (const Finding &observed : candidates)
      if (isSameFault(finding, observed)) {
        used.insert(&observed);
        evidence = evidence ? evidence : &observed;
      }
    if (!evidence)
      return false;
    finding.count = evidence->count;
    finding.notes.push_back({evidence->place.line ? evidence->place : finding.place,
                             "seen at run time: " + evidence->message});
    return true;
  }

  Verdict judgeCopy(Finding &finding) {
    bool hasRun = false;
    bool isSized = true;
    for (const SeenCopy &copy : seen.copies) {
      if (!isAmong(finding.place, copy.places))
        continue;
      hasRun = true;
      isSized &= copy.room.has_value() || finding.check != CheckId::MemcpySize;
      if (finding.sign == Sign::ShortCopy && copy.room && copy.bytes < *copy.room) {
        finding.notes.push_back(
            {finding.place, join("seen at run time: ", copy.call, " covered ", copy.bytes,
                                 " of the ", counted(*copy.room, "byte"), " of ", copy.buffer)});
        return Verdict::Confirmed;
      }
    }
    if (hasRun)
      return isSized ? Verdict::NotReproduced : Verdict::NotObservable;
    return llvm::any_of(seen.copies, lacksLines<SeenCopy>) ? Verdict::NotObservable
                                                           : Verdict::NotReached;
  }

  Verdict judgeLaunch(const Finding &finding) {
    bool hasCome = false;
    std::uint64_t ran = 0;
    std::uint64_t patched = 0;
    for (const Visit &visit : seen.visits) {
      const bool isHere = isAmong(finding.place, visit.places);
      const bool isInKernel = isAboutKernelsCode(finding);
      // Of the code in a kernel, only the stores are recorded.
      const bool isStore = finding.check == CheckId::SameAddressWrite;
      if (visit.isStore
              ? isStore && isHere
              : isHere || (isInKernel && runtime::matchesKernel(finding.kernel, visit.kernel))) {
        hasCome |= visit.isStore == isStore;
        ran += visit.ran;
        patched += visit.patched;
      }
    }
    if (finding.check == CheckId::UncheckedLaunch && hasCome)
      return finding.sign == Sign::None ? Verdict::NotObservable : Verdict::NotReproduced;
    if (finding.check == CheckId::LaunchConfig && hasCome)
      return Verdict::NotReproduced;
    // Any launch that was not watched may have written the memory, which ends that check.
    const bool hasLostTrack =
        ran > 0 && finding.check == CheckId::UninitializedMemory && seen.hasUnwatchedLaunches;
    const bool isPartlySeen =
        patched < ran || seen.hasUntracedLaunches || hasLostTrack ||
        (ran > 0 && llvm::any_of(
                        seen.partlyChecked,
                        [&](const std::string &kernel) {
                          return runtime::matchesKernel(finding.kernel, kernel);
                        }));
    if (isPartlySeen)
      return Verdict::NotObservable;
    if (hasCome && ran > 0)
      return Verdict::NotReproduced;
    return llvm::any_of(seen.visits, lacksLines<Visit>) ? Verdict::NotObservable
                                                        : Verdict::NotReached;
  }

  template <typename Seen> static bool lacksLines(const Seen &thing) {
    return thing.places.front().line == 0;
  }

  run::Observations &seen;
  SourceLines lines;
};

} // namespace

std::set<std::string> suspectsIn(llvm::ArrayRef<Finding> findings) {
  std::set<std::string> suspects;
  for (const Finding &finding : findings)
    if (!finding.kernel.empty() && finding.check != CheckId::UncheckedLaunch &&
        finding.severity != Severity::Hint)
      suspects.insert(finding.kernel);
  return suspects;
}

bool canBeConfirmed(const Finding &finding) {
  const CheckInfo &info = infoOf(finding.check);
  return (info.where != CheckInfo::Source ||
          llvm::is_contained(llvm::make_first_range(otherNames), finding.check)) &&
         info.group != CheckGroup::Status && finding.check != CheckId::Leak &&
         finding.sign != Sign::ShortCopy;
}

void markFaulty(std::vector<KernelAccount> &kernels, const Finding &observed) {
  const bool isRace =
      observed.check == CheckId::DataRace || observed.check == CheckId::SameAddressWrite;
  if (!isRace && observed.check != CheckId::OutOfBounds &&
      observed.check != CheckId::SharedMemorySize)
    return;
  // A run knows a kernel only by its name, so the file must choose among several.
  const auto isNamed = [&](const KernelAccount &kernel) {
    return runtime::matchesKernel(kernel.name, observed.kernel);
  };
  const auto isThere = [&](const KernelAccount &kernel) {
    return isNamed(kernel) && isSameFile(kernel.place.path, observed.place.path);
  };
  const bool isPlaced = llvm::any_of(kernels, isThere);
  for (KernelAccount &kernel : kernels)
    if (Assurance &assurance = isRace ? kernel.races : kernel.bounds;
        (isPlaced ? isThere(kernel) : isNamed(kernel)) &&
        std::exchange(assurance, Assurance::Faulty) != Assurance::Faulty)
      kernel.reasons.insert(kernel.reasons.begin(),
                            {observed.place, "seen at run time: " + observed.message});
}

void merge(Report &report, run::Observations seen) {
  Judge judge(seen);
  for (Finding &finding : report.findings)
    judge.judge(finding);
  for (const Finding &observed : seen.findings)
    markFaulty(report.kernels, observed);
  for (Finding &observed : seen.findings)
    if (!judge.used.contains(&observed)) {
      observed.verdict = Verdict::Confirmed;
      report.findings.push_back(std::move(observed));
    }
  report.run = std::move(seen.summary);
}

} // namespace cuvet::confirm
