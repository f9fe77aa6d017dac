// Compares a launch's third argument with what the GPU allows, and with what the kernel uses.
#include "checks/finding/DeviceLimits.h"
#include "checks/launch/RejectionCheck.h"
#include "checks/launch/SharedAliases.h"

namespace cuvet {
namespace {

using namespace engine;

using Storage = ir::Variable::Storage;

class SharedMemorySize final : public RejectionCheck {
public:
  using RejectionCheck::RejectionCheck;

  void launched(Path &path, const Launch &launch) override {
    if (launch.sharedBytes.sameAs(Value::integer(0)) || !isNew(path, launch))
      return;
    Terms &terms = world.calculator.terms;
    const Term *bytes = termOf(launch.sharedBytes);
    const std::int64_t own = launch.kernel ? staticBytesOf(*launch.kernel) : 0;
    const auto exceeds = [&](const Term *limit, const std::string &why, std::string help) {
      const std::array shown{bytes, limit};
      const auto witness = witnessPastLimit(
          path, launch, terms.compute(ir::Arithmetic::Less, ir::longScalar, limit, bytes), shown);
      if (witness)
        reject(path, launch, *witness, shown,
               join("it asks for ", witness->scenario.evaluate(bytes).value_or(0),
                    " bytes of shared memory, and ", why, " ",
                    witness->scenario.evaluate(limit).value_or(0),
                    own > 0 ? " beside its own arrays" : ""),
               std::move(help));
      return witness.has_value();
    };
    if (exceeds(terms.constant(limits::sharedBytesAtMost(program.gpu) - own),
                program.gpu != 0 ? join("sm_", program.gpu, " has only") : "no GPU has more than",
                "the size is for one block, not for the whole grid; if one block does need so "
                "much, work in tiles"))
      return;
    if (const auto allowance = world.sharedAllowances.find(launch.kernel);
        allowance != world.sharedAllowances.end())
      exceeds(termOf(allowance->second), "cudaFuncSetAttribute allowed it",
              "give cudaFuncSetAttribute the launch's size");
    else if (!mayBeAllowedElsewhere(path, launch))
      exceeds(terms.constant(limits::sharedBytesByDefault - own), "without opting in a kernel gets",
              "use less, or first call 'cudaFuncSetAttribute(kernel, "
              "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)' for this very kernel");
  }

  void strayed(const Access &access, std::int64_t extent) override {
    const Object &object = world.objects[access.address.object];
    // If only reads go too far, it is their index that is wrong.
    if (program.variables[object.variable].storage != Storage::DynamicShared ||
        (extent > 0 && (access.address.bits < 0 || access.kind == Access::Kind::Load ||
                        access.mayBeKeptInBounds() || run->hasFreeShape)) ||
        access.isBehindLostGuard())
      return;
    if (!overrun || access.address.bits + access.bytes > overrun->end)
      overrun = {access.site, access.address.object, extent, access.address.bits + access.bytes,
                 !access.guards.empty()};
  }

  void accessed(const Access &access) override {
    aliases.accessed(world, access);
    // With no memory at all, even an index that is not known is too large.
    if (!overrun && access.address.kind != Value::Kind::Integer &&
        run->launch->sharedBytes.sameAs(Value::integer(0)))
      strayed({.kind = access.kind,
               .site = access.site,
               .address = Value::pointer(access.address.object),
               .bytes = access.bytes,
               .guards = access.guards},
              0);
  }

  void kernelEnded() override {
    judgeAliases();
    const std::optional<Overrun> found = std::exchange(overrun, std::nullopt);
    if (!found || !run->site || run->purpose == KernelRun::Purpose::Example || !isBorneOut(0))
      return;
    const bool isMissing = found->extent == 0;
    Finding result = finding(
        isMissing ? Severity::Error : severityIf(!found->isBehindData), run->site,
        join("'", run->kernel->name, "' uses an extern __shared__ array, but this launch gives it ",
             isMissing ? "no shared memory" : join("only ", counted(found->extent, "byte"))));
    addNote(result, found->site,
            isMissing ? "the array is used here"
                      : join("with ", spellLaunch(run->grid, run->block),
                             ", it is written up to byte ", found->end, " here"));
    addInputNotes(result, run->inputs);
    addInputNotes(result, run->scenario->inputsBehind(termOf(run->launch->sharedBytes)));
    addCallNotes(result, *run->host);
    addReplay(result);
    result.kernel = run->kernel->name;
    result.touches = {.buffer = "the shared memory",
                      .unit = "byte",
                      .length = found->extent,
                      .list = {{"a thread uses", std::max<std::int64_t>(found->end - 1, 0)}}};
    if (isMissing)
      result.help = "give the array's size in bytes as the launch's third argument, as in "
                    "'<<<blocks, threads, threads * sizeof(float)>>>'";
    else if (run->launch->sharedBytes.unit == 0 && found->end >= 2 * found->extent)
      result.help = "the launch's third argument counts bytes: multiply the number of elements by "
                    "their sizeof";
    else
      result.help = "make the launch's third argument the size in bytes of all that one block "
                    "keeps there, halos and further arrays included";
    report(std::move(result), {{found->object}, run->site});
  }

private:
  struct Overrun {
    ir::SiteId site = 0;
    ObjectId object = 0;
    std::int64_t extent = 0;
    std::int64_t end = 0;
    bool isBehindData = false;
  };

  void judgeAliases() {
    const std::optional<SharedAliases::Clash> clash = std::exchange(aliases, {}).clash;
    if (!clash)
      return;
    Finding result = finding(Severity::Error, clash->overwrite,
                             join("'", textAt(clash->overwrite), "' overwrites '", clash->first,
                                  "': all extern __shared__ arrays start at one address"));
    addNote(result, clash->store, "what is stored here is lost");
    addNote(result, clash->load, "and this reads the other array's value");
    result.kernel = run->kernel->name;
    result.help = join("declare one array, and let '", clash->second,
                       "' be a pointer to just past the elements of '", clash->first, "'");
    world.accounts.lower(*run->kernel, Property::Bounds, Assurance::Undecided, clash->overwrite,
                         seenStray);
    report(std::move(result), {{clash->object}, run->site});
  }

  [[nodiscard]] std::int64_t staticBytesOf(const ir::Function &kernel) const {
    llvm::SmallDenseSet<ir::VariableId> seen;
    std::int64_t bytes = 0;
    for (const ir::Instruction &instruction : kernel.code)
      if (instruction.op == ir::Op::Global &&
          program.variables[instruction.index].storage == Storage::Shared &&
          seen.insert(instruction.index).second)
        bytes += program.types[program.variables[instruction.index].type].size;
    return bytes;
  }

  [[nodiscard]] bool mayBeAllowedElsewhere(const Path &path, const Launch &launch) const {
    return !launch.kernel || launch.mayOptIn || world.sharedAllowances.contains(nullptr) ||
           (!path.frames.front().function->isMain() &&
            llvm::any_of(program.functions,
                         [](const ir::Function &f) { return f.name == "cudaFuncSetAttribute"; }));
  }

  std::optional<Overrun> overrun;
  SharedAliases aliases;
};

} // namespace

std::unique_ptr<Check> createSharedMemorySize(const CheckContext &context) {
  return std::make_unique<SharedMemorySize>(context);
}

} // namespace cuvet
