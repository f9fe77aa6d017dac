// A check of each launch is pending on its path until a status that would show its error is looked
// at.
#include "checks/Check.h"
#include "checks/engine/solver/Scenario.h"
#include "checks/ir/Link.h"
#include "checks/status/PendingLaunchChecks.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace cuvet {
namespace {

using namespace engine;

/// Whether some run of the program takes this path, as far as the walk can be sure.
bool isCertain(const Path &path) {
  const auto scenario = Scenario::meeting(path.facts);
  return scenario && llvm::all_of(path.facts, [&](const Fact &fact) {
           return fact.reason != Fact::Reason::Branch || scenario->evaluate(fact.condition) == 1;
         });
}

class UncheckedLaunch final : public Check {
public:
  using Check::Check;

  void rootBegan(const Root &start) override { root = start; }

  void launched(Path &path, const Launch &launch) override {
    // A launch that is being recorded fails when the recording ends.
    if (path.isCapturing)
      return;
    const auto [entry, isNew] =
        records.try_emplace(mix(path.frame().context, launch.site), Record{.launch = launch});
    if (isNew) {
      entry->second.calls = finding(Severity::Warning, launch.site, "");
      addCallNotes(entry->second.calls, path);
      entry->second.function = path.frame().function;
      // Nothing may be thrown through a destructor.
      if (llvm::any_of(path.frames, [](const Frame &frame) {
            return frame.function->name.ends_with("(delete)");
          }))
        incurable.insert(program.sites[launch.site].place);
    }
    PendingLaunchChecks &mine = path.edit(pending);
    mine.areDoubtful &= mine.isPending();
    mine.checks.insert(
        {static_cast<std::uint32_t>(entry - records.begin()), {launch.status}, true});
  }

  void statusReturned(Path &path, const StatusCall &call) override {
    if (llvm::none_of(path[pending].checks, std::mem_fn(&PendingLaunchCheck::isOpen)))
      return;
    std::set<PendingLaunchCheck> &checks = path.edit(pending).checks;
    for (PendingLaunchCheck check : std::exchange(checks, {})) {
      if (check.isOpen && call.kind != StatusCall::Kind::Synchronize) {
        check.statuses.insert(call.status);
        check.isOpen = call.kind == StatusCall::Kind::PeekAtLastError;
        recordOf(check).fetch = call;
      } else if (check.isOpen && !call.isDiscarded) {
        recordOf(check).latestSync = call;
      }
      checks.insert(std::move(check));
    }
  }

  void statusUsed(Path &path, std::uint32_t marks) override {
    const auto isSeen = [&](const PendingLaunchCheck &check) {
      return isAnyIn(check.statuses, marks);
    };
    for (const PendingLaunchCheck &check : path[pending].checks) {
      Record &record = recordOf(check);
      if (!record.checkedSync.site && record.latestSync.status.isIn(marks))
        record.checkedSync = record.latestSync;
      record.isChecked |= isSeen(check);
    }
    if (llvm::any_of(path[pending].checks, isSeen))
      std::erase_if(path.edit(pending).checks, isSeen);
  }

  void calledUnseen(Path &path, const ir::Function &function) override {
    // Code that did not parse may also have looked at a status that was fetched before it.
    for (const PendingLaunchCheck &check : path[pending].checks)
      if ((check.isOpen || function.name.empty()) && !recordOf(check).unseen)
        recordOf(check).unseen = &function;
  }

  void pathEnded(Path &path, Ending ending) override {
    std::optional<bool> certain;
    for (const PendingLaunchCheck &check : path[pending].checks) {
      Record &record = recordOf(check);
      (ending == Ending::Normal ? record.endsNormally : record.endsInError) = true;
      if (ending == Ending::Error || record.escapesForCertain)
        continue;
      if (!certain)
        certain = !path[pending].areDoubtful && isCertain(path);
      record.escapesForCertain = *certain;
      for (const Fact &fact : path.facts)
        if (fact.reason == Fact::Reason::Branch)
          record.turn = fact.site;
    }
  }

  void rootEnded(bool complete) override {
    const bool fetchesAnywhere = llvm::any_of(
        program.functions, [](const ir::Function &f) { return f.traits & ir::FetchesStatus; });
    for (const auto &[key, record] : records) {
      // A new check would take the error away from one that the program has, for any caller.
      if (record.isChecked || record.fetch.site || record.unseen)
        incurable.insert(program.sites[record.launch.site].place);
      // Without a certain path, only a launch that no path checks is reported; and not one that
      // the program always fails after, since its check may lie beyond that failure.
      const bool isNeverChecked =
          !record.isChecked &&
          (!fetchesAnywhere || (complete && (record.endsNormally || !record.endsInError)));
      const bool escapes = isNeverChecked || record.escapesForCertain;
      if (!root.isLastResort || (!escapes && (complete || record.isChecked)))
        continue;
      if (const auto doubt =
              escapes ? doubtAbout(record) : "the program was not followed to its end")
        world.noteGap(record.launch.site, "cannot tell whether this launch is checked: " + *doubt);
      else
        held.emplace_back(describe(record), record.function);
    }
    records.clear();
  }

  void programEnded() override {
    judgeChildLaunches();
    const auto bound = held.empty() ? Functions{} : boundByCallers();
    for (auto &[result, function] : held) {
      if (incurable.contains(result.place) || bound.contains(function))
        result.cures.clear();
      report(std::move(result));
    }
  }

private:
  using Functions = llvm::DenseSet<const ir::Function *>;

  /// The error of a launch from a kernel stays with its thread, and never reaches the host.
  void judgeChildLaunches() {
    for (const ir::Function &kernel : program.functions) {
      if (!kernel.isKernel || kernel.unit != 0 || (kernel.traits & ir::FetchesStatus) != 0)
        continue;
      std::optional<Finding> result;
      for (const ir::Instruction &step : kernel.code) {
        if (step.op != ir::Op::Call || kernel.calls[step.index].kind != ir::Call::Kind::Launch)
          continue;
        const std::string message =
            "this launch from a kernel is never checked, so it can fail silently";
        if (result)
          addNote(*result, step.site, "nor is this one", message);
        else
          result = finding(Severity::Warning, step.site, message);
      }
      if (!result)
        continue;
      result->help = "test cudaGetLastError() right here, in the kernel: the host never hears of "
                     "this error, and by default only 2048 such launches may be pending";
      result->sign = Sign::None;
      report(std::move(*result));
    }
  }

  /// What has become of one launch, reached through one chain of calls, on any path.
  struct Record {
    Launch launch;
    const ir::Function *function = nullptr;
    Finding calls;
    StatusCall fetch;
    StatusCall latestSync;
    StatusCall checkedSync;
    /// The last branch on a path that ends unchecked.
    ir::SiteId turn = 0;
    const ir::Function *unseen = nullptr;
    bool isChecked = false;
    bool endsNormally = false;
    bool endsInError = false;
    bool escapesForCertain = false;
  };

  Record &recordOf(const PendingLaunchCheck &check) { return records.begin()[check.launch].second; }

  /// The functions whose status some caller drops, and with it any error that they would return.
  [[nodiscard]] Functions withStatusDropped() const {
    llvm::SetVector<const ir::Function *> dropped;
    const auto addCallee = [&](const ir::Call &call) {
      if (const ir::Type &type = program.types[call.type];
          type.kind == ir::Type::Kind::Scalar && !type.scalar.isReal())
        dropped.insert(&program.definitionOf(call.function));
    };
    for (const ir::Function &caller : program.functions)
      for (const auto &[instruction, next] :
           llvm::zip(caller.code, llvm::drop_begin(caller.code, caller.hasBody() ? 1 : 0)))
        if (instruction.op == ir::Op::Call &&
            (caller.calls[instruction.index].isDiscarded || next.live <= instruction.result))
          addCallee(caller.calls[instruction.index]);
    // They may be handing on their callees' statuses.
    for (std::size_t next = 0; next < dropped.size();)
      llvm::for_each(dropped[next++]->calls, addCallee);
    return {dropped.begin(), dropped.end()};
  }

  /// The functions in which a new check would hide an error from a caller.
  [[nodiscard]] Functions boundByCallers() const {
    std::vector<const ir::Function *> fetchingUnwalked;
    for (const ir::Function &caller : program.functions)
      if ((caller.traits & ir::FetchesStatus) != 0 && !world.entered.contains(&caller))
        fetchingUnwalked.push_back(&caller);
    Functions bound = withStatusDropped();
    bound.insert_range(ir::reachableFrom(program, fetchingUnwalked, ir::targetsOf));
    return bound;
  }

  [[nodiscard]] std::optional<std::string> doubtAbout(const Record &record) const {
    if (!root.doubt.empty())
      return root.doubt;
    if (!record.unseen)
      return std::nullopt;
    if (record.unseen->name.empty())
      return "code that was not understood runs after it";
    return "the body of '" + record.unseen->name + "', called after it, was not followed";
  }

  [[nodiscard]] Finding describe(const Record &record) const {
    const Launch &launch = record.launch;
    const std::string &kernel = launch.name.empty() ? textAt(launch.site) : launch.name;
    Finding result = record.calls;
    result.kernel = launch.name;
    result.help = "right after the launch, test what cudaGetLastError() returns; unless that is "
                  "cudaSuccess, print its cudaGetErrorString and stop, or return it";
    if (record.isChecked) {
      result.message =
          llvm::formatv("the launch of '{0}' is checked for errors on some paths only", kernel);
      addNote(result, record.fetch.site, "its error is fetched here");
      addNote(result, record.turn, "this condition can lead past the check");
    } else if (!launch.function.empty()) {
      result.message = llvm::formatv("the status that {0} returns for '{1}' is never looked at",
                                     launch.function, kernel);
      result.help = llvm::formatv("compare the result of {0} with cudaSuccess", launch.function);
      result.sign = Sign::None;
    } else if (record.fetch.site) {
      result.message =
          llvm::formatv("the error from launching '{0}' is fetched but never looked at", kernel);
      addNote(result, record.fetch.site,
              llvm::formatv("nothing tests or prints the result of this {0} before it is dropped "
                            "or overwritten, here or in a caller",
                            record.fetch.function));
      result.help = "compare that result with cudaSuccess before it is dropped or replaced";
      result.sign = Sign::None;
    } else if (record.checkedSync.site) {
      result.message =
          llvm::formatv("after the launch of '{0}' only {1} is checked, which does not "
                        "report a rejected launch",
                        kernel, record.checkedSync.function);
      addNote(
          result, record.checkedSync.site,
          "this returns cudaSuccess even if the kernel never started, as with too many threads");
    } else {
      result.message =
          llvm::formatv("the launch of '{0}' is never checked, so it can fail silently", kernel);
    }
    if (launch.function.empty())
      result.cures.push_back({Cure::Kind::CheckLaunch, result.place});
    return result;
  }

  Slot<PendingLaunchChecks> pending = world.attach<PendingLaunchChecks>();
  Root root;
  llvm::MapVector<std::uint64_t, Record> records;
  /// Whether a finding has a cure depends on all the ways to its launch.
  std::vector<std::pair<Finding, const ir::Function *>> held;
  std::set<Place> incurable;
};

} // namespace

std::unique_ptr<Check> createUncheckedLaunch(const CheckContext &context) {
  return std::make_unique<UncheckedLaunch>(context);
}

} // namespace cuvet
