// Reports the calls whose status is not looked at on any path, together for each function.
#include "checks/Check.h"

namespace cuvet {
namespace {

using namespace engine;

bool isSynchronisation(llvm::StringRef function) {
  return function.ends_with("Synchronize") && function != "cudaEventSynchronize";
}

/// The calls whose failure leaves the program working on wrong data. Queries, timers and hints
/// are not among them.
bool mustSucceed(llvm::StringRef function) {
  constexpr std::array prefixes{"cudaMalloc",      "cudaHostAlloc",       "cudaHostRegister",
                                "cudaMemcpy",      "cudaMemset",          "cudaStreamCreate",
                                "cudaGraphLaunch", "cudaGraphInstantiate"};
  return isSynchronisation(function) || llvm::any_of(prefixes, [&](llvm::StringRef prefix) {
           return function.starts_with(prefix);
         });
}

class UncheckedCall final : public Check {
public:
  using Check::Check;

  void rootBegan(const Root &start) override { root = start; }

  void calledRuntime(Path &path, const RuntimeCall &call) override {
    // A kernel's fault is returned by every later call, so any of them stands in for the wait.
    if (!call.isDiscarded)
      for (auto &[site, record] : records)
        if (isSynchronisation(record.name) && !record.isChecked)
          record.statuses.insert(call.status);
    if (!mustSucceed(call.function) || !call.site)
      return;
    const auto [entry, isNew] =
        records.try_emplace(call.site, Record{call.function, path.frame().function});
    if (!call.isDiscarded)
      entry->second.statuses.insert(call.status);
    // A status that is kept may be handed to a caller that drops it.
    if (isNew && !call.isDiscarded)
      entry->second.callers = callersOf(path);
  }

  void statusReturned(Path & /*path*/, const StatusCall &call) override {
    if (call.kind != StatusCall::Kind::Synchronize)
      for (auto &[site, record] : records)
        if (!record.isChecked)
          record.statuses.insert(call.status);
  }

  void statusUsed(Path & /*path*/, std::uint32_t marks) override {
    for (auto &[site, record] : records)
      record.isChecked = record.isChecked || isAnyIn(record.statuses, marks);
  }

  void calledUnseen(Path & /*path*/, const ir::Function & /*function*/) override { excuseAll(); }

  void rootEnded(bool complete) override {
    if (!complete || !root.isLastResort || !root.doubt.empty())
      excuseAll();
    for (const auto &[site, record] : records)
      if (record.isChecked)
        checked.insert(site);
      else
        unchecked.insert({site, record});
    records.clear();
  }

  void programEnded() override {
    llvm::MapVector<ir::SiteId, std::vector<ir::SiteId>> byFunction;
    for (const auto &[site, record] : unchecked)
      if (!checked.contains(site))
        byFunction[record.function->site].push_back(site);
    for (auto &[function, sites] : byFunction) {
      std::ranges::sort(sites, {}, [&](ir::SiteId site) { return program.sites[site].place; });
      report(describe(sites));
    }
  }

private:
  struct Record {
    llvm::StringRef name;
    const ir::Function *function = nullptr;
    /// The statuses that would show its error.
    std::set<Status> statuses;
    bool isChecked = false;
    Callers callers;
  };

  /// Code that is out of sight may call cudaGetLastError.
  void excuseAll() {
    for (auto &[site, record] : records)
      record.isChecked = true;
  }

  [[nodiscard]] Finding describe(llvm::ArrayRef<ir::SiteId> sites) const {
    const Record first = unchecked.lookup(sites.front());
    const auto alone = [&](ir::SiteId site) {
      return join("the status of ", unchecked.lookup(site).name,
                  " is never looked at, so it can fail silently");
    };
    Finding result =
        finding(Severity::Warning, sites.front(),
                sites.size() == 1 ? alone(sites.front())
                                  : join("the statuses of ", sites.size(), " CUDA calls in '",
                                         first.function->name,
                                         "' are never looked at, so they can fail silently"));
    result.alone = alone(sites.front());
    for (const ir::SiteId site : sites.drop_front())
      addNote(result, site, join("nor is this ", unchecked.lookup(site).name, " checked"),
              alone(site));
    addCallNotes(result, first.callers);
    result.help = "compare each result with cudaSuccess, usually in a macro that prints "
                  "cudaGetErrorString and stops";
    return result;
  }

  Root root;
  llvm::MapVector<ir::SiteId, Record> records;
  llvm::MapVector<ir::SiteId, Record> unchecked;
  llvm::DenseSet<ir::SiteId> checked;
};

} // namespace

std::unique_ptr<Check> createUncheckedCall(const CheckContext &context) {
  return std::make_unique<UncheckedCall>(context);
}

} // namespace cuvet
