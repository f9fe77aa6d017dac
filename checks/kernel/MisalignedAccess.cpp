// Reports an access at an address that is no multiple of what its type needs.
#include "checks/KernelCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class MisalignedAccess final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void accessed(const Access &access) override {
    if (access.address.kind != Value::Kind::Integer ||
        access.address.bits % access.alignment == 0 || !access.site || access.isBehindLostGuard() ||
        !areSizesMeant() || isPacked(access) || reported.contains(access.site) ||
        !isBorneOut(access.site))
      return;
    reported.insert(access.site);
    const ObjectId object = access.address.object;
    const bool isCallers = world.objects[object].space == Space::Unknown;
    Finding result =
        finding(severityIf(!isCallers && access.guards.empty()), access.site,
                join("'", textAt(access.site), "' ",
                     access.kind == Access::Kind::Load ? "reads " : "writes ", access.bytes,
                     " bytes at an address that is no multiple of ", access.alignment));
    addLaunchNote(result, join(spellThread(*access.thread), " is at byte ", access.address.bits,
                               " of ", nameInKernel(object)));
    result.kernel = run->kernel->name;
    result.help = "the GPU stops the kernel here: cast to a wider type only where the offset is a "
                  "multiple of its size, also for each row, or use memcpy";
    report(std::move(result),
           {.objects = {object}, .site = run->site, .likeness = mix(run->kernel->site, object)});
  }

private:
  /// Sizes that were guessed, or chosen for another fault, may break what the code takes for
  /// granted.
  [[nodiscard]] bool areSizesMeant() const {
    return run->isForAlignment || (!run->hasFreeShape && run->suspectBlocks.empty() &&
                                   llvm::all_of(run->sizeInputs, [](const auto &input) {
                                     return input.first->origins == Term::Input;
                                   }));
  }

  /// The compiler takes the members of a packed struct apart.
  [[nodiscard]] bool isPacked(const Access &access) const {
    return llvm::any_of(program.types, [&](const ir::Type &type) {
      return type.kind == ir::Type::Kind::Record &&
             llvm::any_of(type.scalars, [&](const ir::Type::Field &field) {
               return field.scalar.bytes > type.alignment && field.scalar.bytes == access.bytes;
             });
    });
  }

  llvm::DenseSet<ir::SiteId> reported;
};

} // namespace

std::unique_ptr<Check> createMisalignedAccess(const CheckContext &context) {
  return std::make_unique<MisalignedAccess>(context);
}

} // namespace cuvet
