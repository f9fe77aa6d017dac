#include "tool/check/Configurations.h"

#include <llvm/ADT/STLExtras.h>

namespace cuvet {
namespace {

using frontend::Configuration;
using frontend::LeftOut;

constexpr std::size_t mostConfigurations = 8;

Configuration combined(Configuration base, const Configuration &more) {
  base.flags.append(more.flags);
  for (const auto &[file, edits] : more.edits)
    base.edits[file].insert(edits.begin(), edits.end());
  base.isHostSide |= more.isHostSide;
  base.decidesStatus |= more.decidesStatus;
  base.description += (base.description.empty() ? "" : " and ") + more.description;
  return base;
}

bool isAboutStatus(const Finding &finding) {
  return finding.check == CheckId::UncheckedLaunch || finding.check == CheckId::UncheckedCall;
}

bool isAboutThreads(const Finding &finding) {
  const CheckGroup group = infoOf(finding.check).group;
  return group == CheckGroup::Kernel || group == CheckGroup::Performance;
}

class Ways {
public:
  explicit Ways(const UnitAnalyser &analyser) : analyser(analyser) {}

  llvm::Expected<Outcome> run() {
    auto plain = analyser.analyse({});
    if (!plain)
      return plain.takeError();
    outcome = std::move(plain->outcome);
    for (LeftOut &branch : plain->leftOut)
      if (branch.way && !isRuledOut(*branch.way))
        pending.push_back(std::move(branch));
    std::ranges::stable_sort(pending, std::greater{}, [](const LeftOut &branch) {
      // The newest GPU often takes in the branches for older ones too.
      return std::tuple(branch.way->decidesStatus, branch.isOwed, branch.way->architecture);
    });
    for (std::set<std::string> tried; tried.size() + 1 < mostConfigurations;) {
      const auto next = llvm::find_if(pending, [&](const LeftOut &branch) {
        return tried.insert(branch.way->description).second;
      });
      if (next == pending.end())
        break;
      follow(next->way.value_or(Configuration{}));
    }
    for (const LeftOut &branch : pending)
      if (branch.place.path == analyser.subject.path)
        (branch.isOwed ? outcome.gaps : outcome.remarks)
            .push_back({{branch.place.path, branch.lines.first},
                        "'" + branch.condition +
                            "' leaves out CUDA code; give the macros "
                            "that take it in, as in '-- -DNAME'"});
    return std::move(outcome);
  }

private:
  /// The user has said with -U that one of its macros is not defined.
  [[nodiscard]] bool isRuledOut(const Configuration &way) const {
    const std::vector<std::string> &given = analyser.work.setup.flags.preprocessor;
    return llvm::any_of(way.flags.preprocessor, [&](llvm::StringRef definition) {
      const std::array<llvm::StringRef, 2> undefining{"-U", definition.split('=').first};
      return !std::ranges::search(given, undefining).empty();
    });
  }

  void follow(const Configuration &way) {
    auto result = llvm::expectedToOptional(analyser.analyse(way));
    if (!result)
      return;
    std::vector<LeftOut> taken;
    std::erase_if(pending, [&](LeftOut &branch) {
      const bool isAim = branch.way->description == way.description;
      // The program says that it cannot be built this way.
      if (result->isRefused)
        return isAim;
      const auto still = std::ranges::find(result->leftOut, branch.place, &LeftOut::place);
      if (still == result->leftOut.end()) {
        taken.push_back(branch);
        return true;
      }
      if (!isAim || still->lines.first == branch.lines.first)
        return false;
      // Another condition stands behind the first, or the program's own switch does.
      if (still->way) {
        branch = *still;
        branch.way = combined(way, *still->way);
      }
      return !still->way;
    });
    if (!taken.empty())
      merge(std::move(result->outcome), way, taken);
  }

  void merge(Outcome other, const Configuration &way, llvm::ArrayRef<LeftOut> taken) {
    const auto isNew = [&](const Place &place) {
      return llvm::any_of(taken, [&](const LeftOut &branch) {
        return place.path == branch.place.path && place.line >= branch.lines.first &&
               place.line <= branch.lines.second;
      });
    };
    if (way.decidesStatus)
      std::erase_if(outcome.findings,
                    [](const Finding &finding) { return isAboutStatus(finding); });
    const bool hasLaunchMacro = llvm::any_of(taken, std::mem_fn(&LeftOut::isLaunchMacro));
    const auto isWanted = [&](Finding &finding) {
      const bool isThere =
          hasLaunchMacro || isNew(finding.place) ||
          llvm::any_of(finding.notes, [&](const Note &note) { return isNew(note.place); });
      const bool isDecided =
          way.isHostSide ? !isAboutThreads(finding) : way.decidesStatus && isAboutStatus(finding);
      // Code for older toolkits is often kept behind a condition.
      if (finding.check == CheckId::RemovedApi || (!isDecided && (way.isHostSide || !isThere)))
        return false;
      if (!isDecided)
        finding.notes.push_back({finding.place, "this is " + way.description});
      return true;
    };
    for (Finding &finding : other.findings) {
      const auto known = llvm::find_if(outcome.findings, [&](const Finding &plain) {
        return plain.check == finding.check && plain.place == finding.place;
      });
      if (known == outcome.findings.end()) {
        if (isWanted(finding))
          outcome.findings.push_back(std::move(finding));
        continue;
      }
      for (Finding &fault : std::exchange(finding.merged, {}))
        if (isWanted(fault))
          known->absorb(std::move(fault));
      if (isWanted(finding))
        known->absorb(std::move(finding));
    }
    mergeKernels(std::move(other.kernels), way);
    const bool isOwed = way.decidesStatus || llvm::any_of(taken, std::mem_fn(&LeftOut::isOwed));
    for (const Note &gap : other.gaps)
      if (!llvm::is_contained(outcome.gaps, gap))
        (isOwed ? outcome.gaps : outcome.remarks)
            .push_back({gap.place, way.description + ", " + gap.message, gap.isAnother});
  }

  /// The findings must have been merged.
  void mergeKernels(FileKernels other, const Configuration &way) {
    for (KernelAccount &kernel : llvm::concat<KernelAccount>(other.own, other.linked)) {
      std::vector<Note> known;
      bool isKnownFaulty = false;
      for (const KernelAccount &earlier :
           llvm::concat<KernelAccount>(outcome.kernels.own, outcome.kernels.linked))
        if (earlier.place == kernel.place) {
          llvm::append_range(known, earlier.reasons);
          isKnownFaulty |= earlier.lowest() == Assurance::Faulty;
        }
      // Not all that another configuration finds is reported.
      const auto isAboutIt = [&](const Finding &finding) {
        return !isAboutStatus(finding) && finding.kernel == kernel.name;
      };
      if (kernel.lowest() == Assurance::Faulty && !isKnownFaulty &&
          llvm::none_of(outcome.findings, [&](const Finding &finding) {
            return isAboutIt(finding) || llvm::any_of(finding.merged, isAboutIt);
          })) {
        kernel.bounds = std::max(kernel.bounds, Assurance::Undecided);
        kernel.races = std::max(kernel.races, Assurance::Undecided);
        kernel.reasons.insert(
            kernel.reasons.begin(),
            {kernel.place, "it may have a fault, which a check with just those flags would show"});
      }
      for (Note &reason : kernel.reasons)
        if (!llvm::is_contained(known, reason))
          reason.message = way.description + ", " + reason.message;
    }
    outcome.kernels.append(other);
  }

  const UnitAnalyser &analyser;
  Outcome outcome;
  /// The branches that no configuration has taken in yet.
  std::vector<LeftOut> pending;
};

} // namespace

llvm::Error analyseEachWay(const UnitAnalyser &analyser, Outcome &outcome) {
  auto own = Ways(analyser).run();
  if (!own)
    return own.takeError();
  llvm::append_range(outcome.findings, own->findings);
  llvm::append_range(outcome.elsewhere, own->elsewhere);
  llvm::append_range(outcome.gaps, own->gaps);
  llvm::append_range(outcome.remarks, own->remarks);
  outcome.kernels.append(own->kernels);
  return llvm::Error::success();
}

} // namespace cuvet
