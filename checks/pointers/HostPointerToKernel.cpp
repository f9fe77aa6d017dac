// Reports a launch when one of its threads really touches pageable memory that the host gave it.
#include "checks/Check.h"

namespace cuvet {
namespace {

using namespace engine;

class HostPointerToKernel final : public Check {
public:
  using Check::Check;

  void kernelBegan(const KernelRun &started) override { run = &started; }

  void accessed(const Access &access) override {
    const Object &object = world.objects[access.address.object];
    if (!isPageable(object.space))
      return;
    // A condition that the walk lost may be the very one that keeps the kernel off the pointer.
    if (access.isBehindLostGuard())
      return;
    const auto [entry, isNew] =
        touches.try_emplace(object.example ? object.example : access.address.object);
    if (isNew || (entry->second.isGuarded && access.guards.empty()))
      entry->second = {access.site, access.kind == Access::Kind::Load, !access.guards.empty()};
  }

  void kernelEnded() override {
    if (touches.empty())
      return;
    const llvm::DenseMap<ObjectId, Route> routes = findRoutes();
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
    if (!sorted.empty())
      report(describe(llvm::to_vector(llvm::make_second_range(sorted))));
    touches.clear();
  }

private:
  struct Touch {
    ir::SiteId site = 0;
    bool isRead = false;
    bool isGuarded = false;
  };
  /// The argument or device variable through which the kernel comes by a pointer.
  struct Route {
    unsigned order = 0;
    std::string name;
    bool isInside = false;
  };

  [[nodiscard]] llvm::DenseMap<ObjectId, Route> findRoutes() const {
    llvm::DenseMap<ObjectId, Route> routes;
    std::vector<ObjectId> queue;
    const auto reach = [&](ObjectId object, const Route &route) {
      if (object && routes.try_emplace(object, route).second)
        queue.push_back(object);
    };
    unsigned order = 0;
    for (const auto &[parameter, argument] : llvm::zip(run->kernel->parameters, run->arguments)) {
      const bool isSpelt = order < run->argumentSites.size();
      reach(argument.object, {order, isSpelt ? textAt(run->argumentSites[order]) : parameter.name});
      ++order;
    }
    for (const ObjectId id : run->host->memory.objects.keys())
      if (const Object &object = world.objects[id];
          object.variable && object.space >= Space::Managed)
        reach(id, {order++, program.variables[object.variable].name});
    for (std::size_t next = 0; next < queue.size(); ++next) {
      Route onward = routes[queue[next]];
      onward.isInside = true;
      if (const Contents *contents = run->host->memory.find(queue[next]))
        contents->forEachPointer([&](std::int64_t, const Value &to) { reach(to.object, onward); });
    }
    return routes;
  }

  [[nodiscard]] Finding describe(llvm::ArrayRef<std::pair<Route, ObjectId>> faults) const {
    std::string names;
    bool isCertain = false;
    for (const auto &[index, fault] : llvm::enumerate(faults)) {
      if (index > 0)
        names += index + 1 == faults.size() ? " and " : ", ";
      names += llvm::formatv(fault.first.isInside ? "a pointer inside '{0}'" : "'{0}'",
                             fault.first.name);
      isCertain |= !touches.lookup(fault.second).isGuarded;
    }
    Finding result = finding(
        isCertain ? Severity::Error : Severity::Warning, run->site,
        llvm::formatv(
            "the kernel '{0}' is given {1}, which {2} to host memory that the GPU cannot reach",
            run->kernel->name, names, faults.size() == 1 ? "points" : "point"));
    for (const auto &[route, object] : faults) {
      addNote(result, world.objects[object].site,
              llvm::formatv("the host memory behind '{0}': {1}", route.name, originOf(object)));
    }
    const Touch touch = touches.lookup(faults.front().second);
    addNote(result, touch.site,
            llvm::formatv("the kernel {0} it here{1}", touch.isRead ? "reads" : "writes",
                          touch.isGuarded ? ", depending on its data" : ""));
    addCallNotes(result, *run->host);
    result.help =
        faults.front().first.isInside
            ? "copying a struct or a table copies its pointers, not what they point to: "
              "cudaMalloc and copy that data too, and store the device pointer instead"
            : "allocate a device buffer with cudaMalloc, copy the data with cudaMemcpy and "
              "pass that buffer; or allocate the memory with cudaMallocManaged";
    return result;
  }

  const KernelRun *run = nullptr;
  llvm::MapVector<ObjectId, Touch> touches;
};

} // namespace

std::unique_ptr<Check> createHostPointerToKernel(const CheckContext &context) {
  return std::make_unique<HostPointerToKernel>(context);
}

} // namespace cuvet
