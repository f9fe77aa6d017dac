// On the host, the name of a `__device__` or `__constant__` variable is only a handle for the
// symbol functions. Reports any other use of it, and anything else that those functions are given.
#include "checks/PathCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class SymbolMisuse final : public PathCheck {
public:
  using PathCheck::PathCheck;

  void hostAccessed(Path &path, const HostAccess &access) override {
    // The host has a good copy of a constant; and code for both sides may choose by __CUDA_ARCH__.
    if (!access.address.has(Value::Shadow) || world.objects[access.address.object].isConst ||
        path.frame().function->isForBothSides)
      return;
    suspect(path,
            [&] {
              Finding result = begin(access.site, access.address.object,
                                     join("the host ", access.isWrite ? "writes " : "reads ",
                                          spell(access.address.object),
                                          " directly, which never reaches the GPU's copy"));
              result.help = access.isWrite
                                ? "set it with cudaMemcpyToSymbol, or declare it __managed__"
                                : "fetch it with cudaMemcpyFromSymbol, or declare it __managed__";
              return result;
            },
            {{access.address.object}});
  }

  void transferred(Path &path, const Transfer &transfer) override {
    About about{.site = transfer.site};
    for (const Buffer *side : transfer.sides())
      about.objects.push_back(side->pointer.object);
    for (const Buffer *side : transfer.sides()) {
      if (side->isSymbol && judgeSymbol(path, {transfer.site, transfer.function}, *side, about))
        return;
      const bool isSource = transfer.source && side == &*transfer.source;
      if (side->isSymbol || !side->pointer.has(Value::Shadow) ||
          (isSource && world.objects[side->pointer.object].isConst))
        continue;
      const ObjectId object = side->pointer.object;
      suspect(
          path,
          [&] {
            Finding result = begin(transfer.site, object,
                                   join(transfer.function, " is given the host's address for ",
                                        spell(object), ", which is not a device pointer"));
            result.help =
                !transfer.source
                    ? "get its device address with cudaGetSymbolAddress"
                    : join("use ", isSource ? "cudaMemcpyFromSymbol" : "cudaMemcpyToSymbol",
                           ", or get its device address with cudaGetSymbolAddress");
            return result;
          },
          about);
      return;
    }
    acquit(path);
  }

  void namedSymbol(Path &path, const RuntimeCall &call, const Buffer &symbol) override {
    judgeSymbol(path, call, symbol, {});
  }

  void accessed(const Access &access) override {
    if (!access.address.has(Value::Shadow) || !world.objects[access.address.object].variable ||
        !launches.insert(run->site).second)
      return;
    const ObjectId object = access.address.object;
    suspect(*run->host,
            [&] {
              Finding result = begin(run->site, object,
                                     join("the kernel '", run->kernel->name,
                                          "' is given the host's address for ", spell(object),
                                          ", which is not a device pointer"));
              addNote(result, access.site, "the kernel follows it here");
              result.help = "let the kernel name the variable itself, or pass the address from "
                            "cudaGetSymbolAddress";
              result.kernel = run->kernel->name;
              return result;
            },
            {{object}});
  }

private:
  [[nodiscard]] std::string spell(ObjectId id) const {
    const Object &object = world.objects[id];
    return join("the ", object.space == Space::Constant ? "__constant__" : "__device__",
                " variable '", program.variables[object.variable].name, "'");
  }

  [[nodiscard]] Finding begin(ir::SiteId site, ObjectId object, std::string message) const {
    Finding result = finding(Severity::Error, site, std::move(message));
    addOriginNote(result, object, "it is");
    return result;
  }

  bool judgeSymbol(const Path &path, const RuntimeCall &call, const Buffer &symbol, About about) {
    const Object &object = world.objects[symbol.pointer.object];
    const ir::Variable &variable = program.variables[object.variable];
    const bool isVariable =
        object.variable && (object.space >= Space::Managed || !variable.isDefined);
    if (!symbol.isNamedByText && (isVariable || object.space == Space::Unknown))
      return false;
    // The symbol is taken by reference, so a pointer to it arrives as the place where that is kept.
    const Value held = path.memory.read(symbol.pointer.object, 0, ir::pointerScalar);
    // A wrapper from before CUDA 5 takes the variable's name. It is at fault only if it is used.
    const ir::Type &given = program.types[object.element];
    if (!symbol.isNamedByText && !held.object && given.kind == ir::Type::Kind::Pointer &&
        program.types[given.element].name == "char")
      return false;
    about.objects.push_back(held.object);
    suspect(
        path,
        [&] {
          Finding result = finding(Severity::Error, call.site, "");
          if (symbol.isNamedByText) {
            result.message =
                join(call.function,
                     " is given a variable's name as a string, which has failed since CUDA 5");
            result.help = "pass the variable itself, without quotes";
          } else if (held.has(Value::Shadow) && world.objects[held.object].variable) {
            result.message = join(call.function, " is given a pointer to ", spell(held.object),
                                  ", not the variable itself");
            result.help =
                join("pass just '", program.variables[world.objects[held.object].variable].name,
                     "', with no '&' or cast; an offset has a parameter of its own");
          } else {
            result.message = join(call.function, " is given '", symbol.name,
                                  "', which is not a __device__ or __constant__ variable");
            result.help = "use cudaMemcpy for memory from cudaMalloc; otherwise check the order of "
                          "the arguments, and that a helper takes the variable by reference";
          }
          return result;
        },
        std::move(about));
    return true;
  }

  llvm::DenseSet<ir::SiteId> launches;
};

} // namespace

std::unique_ptr<Check> createSymbolMisuse(const CheckContext &context) {
  return std::make_unique<SymbolMisuse>(context);
}

} // namespace cuvet
