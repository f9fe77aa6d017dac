// Reports kernels, copies and host code that use CUDA memory, a stream or an event that is gone.
#include "checks/PathCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class UseAfterFree final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void hostAccessed(Path &path, const HostAccess &access) override {
    const Space space = world.objects[access.address.object].space;
    if (space == Space::Pinned || space == Space::Managed)
      judge(path, access.address.object, access.site, 0, [&] {
        return join("the host ", access.isWrite ? "writes" : "reads",
                    " memory that has been freed");
      });
    else if (space == Space::Unknown)
      acquit(path);
  }

  void transferred(Path &path, const Transfer &transfer) override {
    if (transfer.width.sameAs(Value::integer(0)))
      return;
    for (const auto &[side, part] :
         {std::pair(&transfer.destination, 0U), std::pair(&transfer.source, 1U)})
      if (*side)
        judge(path, (*side)->pointer.object, transfer.site, part, [&] {
          return join(transfer.function, part == 0 ? " writes to '" : " reads from '",
                      (*side)->name, "', which has been freed");
        });
    if (transfer.stream)
      judgeHandle(path, *transfer.stream, 2);
  }

  void handedToLibrary(Path &path, const LibraryPointer &argument) override {
    judge(path, argument.pointer.object, argument.site, argument.position, [&] {
      return join(argument.function, " is given '", textAt(argument.pointerSite),
                  "', which has been freed");
    });
  }

  void launched(Path &path, const Launch &launch) override { judgeHandle(path, launch.stream, 2); }

  void ordered(Path &path, const Ordering &ordering) override {
    if (ordering.kind == Ordering::Kind::Everything || ordering.kind == Ordering::Kind::Device)
      return;
    judgeHandle(path, ordering.source, 2);
    judgeHandle(path, ordering.target, 3);
  }

  void accessed(const Access &access) override {
    const ObjectId object = access.address.object;
    if (!touch && isCudaMemory(world.objects[object].space) && isFreed(*run->host, object) &&
        !access.isBehindLostGuard())
      touch = {object, access.site};
  }

  void kernelEnded() override {
    const auto found = std::exchange(touch, std::nullopt);
    if (run->purpose != KernelRun::Purpose::Main)
      return;
    if (!found) {
      acquit(*run->host);
      return;
    }
    const auto [object, site] = *found;
    suspect(*run->host,
            [&] {
              Finding result = describe(*run->host, object, run->site,
                                        join("the kernel '", run->kernel->name, "' uses ",
                                             nameInKernel(object), ", which has been freed"));
              addNote(result, site, "the kernel uses it here");
              result.kernel = run->kernel->name;
              return result;
            },
            {{object}});
  }

private:
  void judge(const Path &path, ObjectId object, ir::SiteId site, unsigned part,
             llvm::function_ref<std::string()> message) {
    if (isFreed(path, object))
      suspect(path, [&] { return describe(path, object, site, message()); }, {{object}}, part);
    else
      acquit(path, part);
  }

  void judgeHandle(const Path &path, const Value &handle, unsigned part) {
    judge(path, handle.object, path.instruction().site, part, [&] {
      return join("this uses ", world.objects[handle.object].isStream() ? "a stream" : "an event",
                  " that has been destroyed");
    });
  }

  [[nodiscard]] Finding describe(const Path &path, ObjectId object, ir::SiteId site,
                                 std::string message) const {
    const bool isHandle = world.objects[object].space == Space::Handle;
    const ir::SiteId release = path.memory.find(object)->releaseSite;
    Finding result = finding(Severity::Error, site, std::move(message));
    addNote(result, release, isHandle ? "it is destroyed here" : "it is freed here");
    if (!isHandle)
      addOriginNote(result, object, "it was");
    // The shim sees neither the host's own accesses nor streams.
    if (isHandle || path.instruction().op != ir::Op::Call)
      result.sign = Sign::None;
    if (path.memory.find(object)->wasReset)
      result.help = "cudaDeviceReset frees everything that the runtime has allocated: call it "
                    "last, if at all";
    else if (world.objects[object].allocator.contains("::"))
      result.help = "a vector frees its elements when it goes out of scope: keep the vector for as "
                    "long as the pointer is used";
    else if (isInDestructor(program, release))
      result.help = "that destructor ran too early: give a temporary a name, and pass the object "
                    "by reference, since a copy runs the destructor too";
    else
      result.help = "release it only after its last use";
    return result;
  }

  std::optional<std::pair<ObjectId, ir::SiteId>> touch;
};

} // namespace

std::unique_ptr<Check> createUseAfterFree(const CheckContext &context) {
  return std::make_unique<UseAfterFree>(context);
}

} // namespace cuvet
