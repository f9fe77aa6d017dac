// Reports a launch or a copy that goes through a pointer which is null, or was never given a value.
#include "checks/PathCheck.h"

namespace cuvet {
namespace {

using namespace engine;

/// An address below this is a null pointer with an index added.
constexpr std::int64_t nearNull = 1 << 16;

class UnallocatedPointer final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void transferred(Path &path, const Transfer &transfer) override {
    for (const Buffer *side : transfer.sides()) {
      // A count that is out of sight may be zero for the very reason that there is no buffer.
      const Term *width = termOf(transfer.width);
      const bool mayBeEmpty =
          transfer.width.sameAs(Value::integer(0)) || (width->origins & Term::Lost) != 0 ||
          ((width->origins & Term::Opaque) != 0 && !side->pointer.object && !path.facts.empty());
      if (!isBad(side->pointer) || mayBeEmpty)
        continue;
      const Buffer &buffer = *side;
      blame(path, buffer.pointer, [&] {
        return finding(Severity::Error, transfer.site,
                       join(transfer.function, " is given '", buffer.name, "', which ",
                            stateOf(buffer.pointer)));
      });
      return;
    }
    acquit(path);
  }

  void accessed(const Access &access) override {
    if (world.objects[access.address.object].isUnset && access.kind != Access::Kind::Library)
      note(access);
  }

  void strayed(const Access &access, std::int64_t /*extent*/) override {
    if (isBad(access.address))
      note(access);
  }

  void kernelEnded() override {
    const std::optional<Touch> touch = std::exchange(first, std::nullopt);
    if (run->purpose != KernelRun::Purpose::Main)
      return;
    if (!touch) {
      acquit(*run->host);
      return;
    }
    blame(*run->host, touch->address, [&] {
      Finding result = finding(Severity::Error, run->site,
                               join("the kernel '", run->kernel->name, "' uses ", nameOf(*touch),
                                    ", which ", stateOf(touch->address)));
      addNote(result, touch->site, "the kernel follows it here");
      result.kernel = run->kernel->name;
      return result;
    });
  }

private:
  struct Touch {
    ir::SiteId site = 0;
    Value address;
  };

  [[nodiscard]] bool isBad(const Value &pointer) const {
    return world.objects[pointer.object].isUnset ||
           (pointer.isInteger() && pointer.bits >= 0 && pointer.bits < nearNull);
  }
  static const char *stateOf(const Value &pointer) {
    return pointer.object ? "was never given a value" : "is null";
  }

  /// A test that the walk cannot decide may be what keeps the kernel off the pointer.
  void note(const Access &access) {
    const bool isGuarded = llvm::any_of(access.guards, [](const Fact &guard) {
      return guard.marks != 0 || (guard.flags & Value::Lost) != 0 || !guard.isThreshold();
    });
    if (!first && !isGuarded)
      first = {access.site, access.address};
  }

  /// The argument, if just one can be meant.
  [[nodiscard]] std::string nameOf(const Touch &touch) const {
    llvm::SmallVector<ir::SiteId> fitting;
    for (const auto &[parameter, argument, site] :
         llvm::zip(run->kernel->parameters, run->launch->arguments, run->launch->argumentSites))
      if (program.types[parameter.type].kind == ir::Type::Kind::Pointer &&
          touch.address.marks == 0 &&
          (touch.address.object ? argument.has(Value::Unwritten)
                                : argument.sameAs(Value::integer(0)))) {
        if (llvm::StringRef(textAt(touch.site)).ltrim('*').starts_with(parameter.name))
          return "'" + textAt(site) + "'";
        fitting.push_back(site);
      }
    return fitting.size() == 1 ? "'" + textAt(fitting.front()) + "'" : "a pointer";
  }

  /// The allocations that nothing points to any more, as when a helper kept one to itself.
  [[nodiscard]] llvm::SmallVector<ObjectId> mislaid(const Path &path) const {
    const auto held = path.heldObjects(world.objects);
    llvm::SmallVector<ObjectId> lost;
    for (const auto &[id, contents] : path.memory.objects)
      if (isCudaMemory(world.objects[id].space) &&
          world.objects[id].allocator.starts_with("cuda") && !held.contains(id) &&
          contents->isReleased.sameAs(Value::integer(0)))
        lost.push_back(id);
    return lost;
  }

  void blame(const Path &path, const Value &pointer, llvm::function_ref<Finding()> begin) {
    const llvm::SmallVector<ObjectId> lost = mislaid(path);
    About about{{pointer.object}};
    about.objects.append(lost);
    suspect(
        path,
        [&] {
          Finding result = begin();
          result.help = "allocate the memory first, passing the pointer's address, as in "
                        "'cudaMalloc(&pointer, bytes)'";
          if (!lost.empty()) {
            addNote(result, world.objects[lost.front()].site,
                    "no variable holds this allocation any more; did it go into a copy of the "
                    "pointer?");
            result.help = "a function that allocates for its caller must take the pointer by "
                          "reference ('float *&p') or by address ('float **p'), or return it";
          }
          return result;
        },
        std::move(about));
  }

  std::optional<Touch> first;
};

} // namespace

std::unique_ptr<Check> createUnallocatedPointer(const CheckContext &context) {
  return std::make_unique<UnallocatedPointer>(context);
}

} // namespace cuvet
