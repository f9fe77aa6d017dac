// Reports a launch when one of its threads really touches pageable memory that the host gave it.
#include "checks/PathCheck.h"
#include "checks/pointers/Routes.h"

namespace cuvet {
namespace {

using namespace engine;

class HostPointerToKernel final : public Check {
public:
  using Check::Check;

  void accessed(const Access &access) override {
    const Object &object = world.objects[access.address.object];
    if (!isPageable(object.space))
      return;
    bool isGuarded = false;
    for (const Fact &guard : access.guards) {
      isGuarded |= (guard.flags & Value::Lost) != 0 || !guard.isThreshold() || guard.marks != 0;
    }
    const auto [entry, isNew] =
        touches.try_emplace(object.example ? object.example : access.address.object);
    if (isNew || (entry->second.isGuarded && !isGuarded))
      entry->second = {access.site, access.kind == Access::Kind::Load, isGuarded};
  }

  void queued(Path &path, const LibraryWork &work) override {
    for (const LibraryWork::Operand &operand : work.operands) {
      const ObjectId object = operand.pointer.object;
      if (!isPageable(world, path, object) || !reported.insert(work.site).second)
        continue;
      Finding result = finding(path.facts.empty() ? Severity::Error : Severity::Warning, work.site,
                               join(work.function, " works on the GPU, but '", textAt(operand.site),
                                    "' points to host memory that the GPU cannot reach"));
      addOriginNote(result, object, "it is");
      addCallNotes(result, path);
      result.help = helpFor(Route::Kind::Argument);
      report(std::move(result), {{object}});
    }
  }

  void kernelEnded() override {
    if (touches.empty())
      return;
    const llvm::DenseMap<ObjectId, Route> routes = findRoutes(world, *run);
    // One fault for each way in, however many rows a table has.
    llvm::MapVector<unsigned, std::pair<Route, ObjectId>> faults;
    for (const auto &[object, touch] : touches) {
      const Contents *contents = run->host->memory.find(object);
      // With no route, it is a constant that the kernel names itself, and that the compiler copies.
      if (const auto route = routes.find(object);
          route != routes.end() && !(contents && contents->isRegistered))
        faults.try_emplace(route->second.order, route->second, object);
    }
    auto sorted = faults.takeVector();
    llvm::sort(sorted, llvm::less_first());
    if (!sorted.empty() && run->purpose == KernelRun::Purpose::Main)
      report(describe(llvm::to_vector(llvm::make_second_range(sorted))),
             {llvm::to_vector<2>(llvm::make_first_range(touches))});
    touches.clear();
  }

private:
  struct Touch {
    ir::SiteId site = 0;
    bool isRead = false;
    bool isGuarded = false;
  };

  static const char *helpFor(Route::Kind kind) {
    switch (kind) {
    case Route::Kind::Reference:
      return "a reference parameter is a pointer to the host's variable: let the kernel take it by "
             "value, or through a pointer to device memory";
    case Route::Kind::CapturedThis:
      return "a lambda that names a member captures 'this', even with '[=]': copy the members to "
             "local variables first, or capture '[*this]'";
    case Route::Kind::Stored:
      return "copying a struct or a table copies its pointers, not what they point to: cudaMalloc "
             "and copy that data too, and store the device pointer instead";
    case Route::Kind::Argument:
      break;
    }
    return "allocate a device buffer with cudaMalloc, copy the data with cudaMemcpy and pass that "
           "buffer; or allocate the memory with cudaMallocManaged";
  }

  [[nodiscard]] Finding describe(llvm::ArrayRef<std::pair<Route, ObjectId>> faults) const {
    std::string names;
    bool isCertain = false;
    for (const auto &[index, fault] : llvm::enumerate(faults)) {
      if (index > 0)
        names += index + 1 == faults.size() ? " and " : ", ";
      names += "'" + fault.first.name + "'";
      isCertain |= !touches.lookup(fault.second).isGuarded;
    }
    Finding result =
        finding(isCertain ? Severity::Error : Severity::Warning, run->site,
                llvm::formatv(
                    "the kernel '{0}' uses {1}, which {2} to host memory that the GPU cannot reach",
                    run->kernel->name, names, faults.size() == 1 ? "points" : "point"));
    result.kernel = run->kernel->name;
    for (const auto &[route, object] : faults) {
      addNote(result, world.objects[object].site,
              llvm::formatv("the host memory behind '{0}': {1}", route.name, originOf(object)));
    }
    const Touch touch = touches.lookup(faults.front().second);
    addNote(result, touch.site,
            llvm::formatv("the kernel {0} it here{1}", touch.isRead ? "reads" : "writes",
                          touch.isGuarded ? ", depending on its data" : ""));
    addCallNotes(result, *run->host);
    result.help = world.objects[faults.front().second].isOfTensor
                      ? "a tensor is on the CPU unless its options say otherwise: make it with "
                        "another tensor's options, as in 'torch::empty({n}, x.options())'"
                      : helpFor(faults.front().first.kind);
    return result;
  }

  llvm::MapVector<ObjectId, Touch> touches;
  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createHostPointerToKernel(const CheckContext &context) {
  return std::make_unique<HostPointerToKernel>(context);
}

} // namespace cuvet
