// Looks through the code, reached or not, for what newer toolkits no longer compile.
#include "checks/Check.h"

namespace cuvet {
namespace {

using namespace engine;

struct Removal {
  /// A name that ends in `*` matches by prefix.
  llvm::StringRef name;
  int version = 0;
  llvm::StringRef help;
  /// If the name lives on: the most arguments that its removed form takes, or the position at
  /// which that takes a number, such as a device's.
  std::size_t mostArguments = 0;
  std::size_t deviceArgument = 0;
  /// The new name of the same function, which then stands for the help.
  llvm::StringRef successor;
};

constexpr Removal renamed(llvm::StringRef name, llvm::StringRef successor) {
  return {.name = name, .version = 13, .successor = successor};
}

constexpr llvm::StringRef textureHelp =
    "create a cudaTextureObject_t with cudaCreateTextureObject and pass it to the kernel; for a "
    "plain array, a const __restrict__ pointer does as well";
constexpr llvm::StringRef surfaceHelp =
    "create a cudaSurfaceObject_t with cudaCreateSurfaceObject and pass it to the kernel";
constexpr llvm::StringRef edgeHelp = "pass the edge data too, which may be nullptr";

constexpr std::array functions{
    renamed("cudaThreadSynchronize", "cudaDeviceSynchronize"),
    renamed("cudaThreadExit", "cudaDeviceReset"),
    renamed("cudaThreadGetLimit", "cudaDeviceGetLimit"),
    renamed("cudaThreadSetLimit", "cudaDeviceSetLimit"),
    renamed("cudaThreadGetCacheConfig", "cudaDeviceGetCacheConfig"),
    renamed("cudaThreadSetCacheConfig", "cudaDeviceSetCacheConfig"),
    Removal{"__shfl", 13, "call __shfl_sync, with the mask of the lanes that take part"},
    Removal{"__shfl_up", 13, "call __shfl_up_sync, with the mask of the lanes that take part"},
    Removal{"__shfl_down", 13, "call __shfl_down_sync, with the mask of the lanes that take part"},
    Removal{"__shfl_xor", 13, "call __shfl_xor_sync, with the mask of the lanes that take part"},
    Removal{"__any", 13, "call __any_sync, with the mask of the lanes that take part"},
    Removal{"__all", 13, "call __all_sync, with the mask of the lanes that take part"},
    Removal{"__ballot", 13, "call __ballot_sync, with the mask of the lanes that take part"},
    Removal{
        .name = "cudaMemPrefetchAsync",
        .version = 13,
        .help =
            "pass a location and flags, as in 'cudaMemPrefetchAsync(p, bytes, "
            "{cudaMemLocationTypeDevice, device}, 0, stream)'; the host is cudaMemLocationTypeHost",
        .deviceArgument = 2},
    Removal{.name = "cudaMemAdvise",
            .version = 13,
            .help = "pass a location, as in 'cudaMemAdvise(p, bytes, advice, "
                    "{cudaMemLocationTypeDevice, device})'",
            .deviceArgument = 3},
    Removal{
        "cuCtxCreate*", 13,
        "pass nullptr for the parameters, as in 'cuCtxCreate(&context, nullptr, flags, device)'",
        3},
    Removal{"cudaGraphAddDependencies", 13, edgeHelp, 4},
    Removal{"cudaGraphAddNode", 13, edgeHelp, 5},
    Removal{"cudaGraphGetEdges", 13, edgeHelp, 4},
    Removal{"cudaGraphRemoveDependencies", 13, edgeHelp, 4},
    Removal{"cudaGraphNodeGetDependencies", 13, edgeHelp, 3},
    Removal{"cudaGraphNodeGetDependentNodes", 13, edgeHelp, 3},
    Removal{.name = "cudaStreamUpdateCaptureDependencies",
            .version = 13,
            .help = edgeHelp,
            .deviceArgument = 2},
    Removal{"cudaStreamGetCaptureInfo", 13, edgeHelp, 6},
    Removal{.name = "cuMemPrefetchAsync",
            .version = 13,
            .help = "pass a CUmemLocation and flags in place of the device",
            .deviceArgument = 2},
    Removal{.name = "cuMemAdvise",
            .version = 13,
            .help = "pass a CUmemLocation in place of the device",
            .deviceArgument = 3},
    Removal{"cudaSetDoubleForDevice", 13, "leave the call out: every GPU has doubles"},
    Removal{"cudaSetDoubleForHost", 13, "leave the call out: every GPU has doubles"},
    Removal{"cudaLaunchCooperativeKernelMultiDevice", 13,
            "launch on each device with cudaLaunchCooperativeKernel"},
};

constexpr std::array properties{
    Removal{"clockRate", 13, "call cudaDeviceGetAttribute with cudaDevAttrClockRate"},
    Removal{"memoryClockRate", 13, "call cudaDeviceGetAttribute with cudaDevAttrMemoryClockRate"},
    Removal{"computeMode", 13, "call cudaDeviceGetAttribute with cudaDevAttrComputeMode"},
    Removal{"deviceOverlap", 13, "test whether 'asyncEngineCount' is above 0"},
    Removal{"kernelExecTimeoutEnabled", 13,
            "call cudaDeviceGetAttribute with cudaDevAttrKernelExecTimeout"},
    Removal{"maxTexture1DLinear", 13, "call cudaDeviceGetTexture1DLinearMaxWidth"},
    Removal{"singleToDoublePrecisionPerfRatio", 13,
            "call cudaDeviceGetAttribute with cudaDevAttrSingleToDoublePrecisionPerfRatio"},
    Removal{"cooperativeMultiDeviceLaunch", 13,
            "launch on each device with cudaLaunchCooperativeKernel"},
};

constexpr llvm::StringRef baseHelp = "derive from nothing; a functor needs only its operator()";

/// Of CCCL 3, which comes with CUDA 13.
constexpr std::array templates{
    Removal{"cub::Max", 13, "use cuda::maximum<>, from <cuda/functional>"},
    Removal{"cub::Min", 13, "use cuda::minimum<>, from <cuda/functional>"},
    Removal{"cub::Sum", 13, "use cuda::std::plus<>"},
    Removal{"cub::Difference", 13, "use cuda::std::minus<>"},
    Removal{"cub::Division", 13, "use cuda::std::divides<>"},
    Removal{"cub::Equality", 13, "use cuda::std::equal_to<>"},
    Removal{"cub::Inequality", 13, "use cuda::std::not_equal_to<>"},
    Removal{"cub::ConstantInputIterator", 13, "use thrust::constant_iterator"},
    Removal{"cub::CountingInputIterator", 13, "use thrust::counting_iterator"},
    Removal{"cub::DiscardOutputIterator", 13, "use thrust::discard_iterator"},
    Removal{"cub::TransformInputIterator", 13, "use thrust::transform_iterator"},
    Removal{"cub::GridBarrier", 13, "use a cooperative launch and grid.sync()"},
    Removal{"cub::DeviceSpmv", 13, "use cuSPARSE"},
    Removal{"cub::LaneId", 13, "use cuda::ptx::get_sreg_laneid()"},
    Removal{"cub::CTA_SYNC", 13, "call __syncthreads"},
    Removal{"cub::WARP_SYNC", 13, "call __syncwarp"},
    Removal{"thrust::unary_function", 13, baseHelp},
    Removal{"thrust::binary_function", 13, baseHelp},
    Removal{"thrust::identity", 13, "use cuda::std::identity"},
    Removal{"thrust::not1", 13, "use thrust::not_fn"},
    Removal{"thrust::not2", 13, "use thrust::not_fn"},
    Removal{"thrust::optional", 13, "use cuda::std::optional"},
};

constexpr Removal waitInKernel{
    "", 12, "launch the work that needs the results into the stream cudaStreamTailLaunch"};
constexpr Removal textureReference{"", 12, textureHelp};
constexpr Removal surfaceReference{"", 12, surfaceHelp};

class RemovedApi final : public Check {
public:
  using Check::Check;

  void programEnded() override {
    for (const ir::Function &function : program.functions)
      if (function.unit == 0 && !function.isLibrary)
        scan(function);
    for (const auto &[name, site] : program.mentions)
      if (const auto *removal = std::ranges::find(templates, name, &Removal::name);
          removal != templates.end())
        add(name, *removal, site);
    for (const ir::Variable &variable : program.variables)
      if (const std::string &type = program.types[variable.type].library;
          variable.storage != ir::Variable::Storage::Automatic &&
          (type == "texture" || type == "surface"))
        add(join("a ", type, " reference"), type == "texture" ? textureReference : surfaceReference,
            variable.site);
    for (auto &[key, use] : uses) {
      const auto &[first, others] = std::pair(*use.places.begin(), llvm::drop_begin(use.places));
      Finding result = finding(Severity::Warning, first.second,
                               join(key.second, " was removed in CUDA ", use.removal->version));
      for (const auto &[place, site] : others)
        addNote(result, site, "here too", result.message);
      const llvm::StringRef successor = use.removal->successor;
      result.help = successor.empty() ? use.removal->help.str() : cuvet::join("call ", successor);
      for (const auto &[place, site] : use.places)
        if (!successor.empty())
          result.cures.push_back(
              {Cure::Kind::Replace, place, use.removal->name.str(), successor.str()});
      report(std::move(result));
    }
  }

private:
  struct Use {
    const Removal *removal = nullptr;
    std::map<Place, ir::SiteId> places;
  };

  void add(std::string subject, const Removal &removal, ir::SiteId site) {
    const Place &place = program.sites[site].place;
    if (place.line == 0)
      return;
    Use &use = uses[{place.path, std::move(subject)}];
    use.removal = &removal;
    use.places.emplace(place, site);
  }

  void scan(const ir::Function &function) {
    for (const auto &[name, site] : function.properties)
      if (const auto *removal = std::ranges::find(properties, name, &Removal::name);
          removal != properties.end())
        add("cudaDeviceProp's '" + name + "'", *removal, site);
    for (const ir::Instruction &instruction : function.code) {
      if (instruction.op != ir::Op::Call)
        continue;
      const ir::Call &call = function.calls[instruction.index];
      const ir::Function &callee = program.functions[call.function];
      if (!callee.isLibrary)
        continue;
      if (callee.name == "cudaDeviceSynchronize" && (function.isKernel || function.isDeviceOnly))
        add("cudaDeviceSynchronize in device code", waitInKernel, instruction.site);
      for (const Removal &removal : functions)
        if (matches(removal, callee.name, call))
          add(join(removal.mostArguments + removal.deviceArgument != 0 ? "this form of " : "",
                   removal.name.rtrim('*')),
              removal, instruction.site);
    }
  }

  [[nodiscard]] bool matches(const Removal &removal, llvm::StringRef name,
                             const ir::Call &call) const {
    if (removal.name.ends_with("*") ? !name.starts_with(removal.name.drop_back())
                                    : name != removal.name)
      return false;
    if (removal.deviceArgument != 0)
      return removal.deviceArgument < call.arguments.size() &&
             program.types[call.arguments[removal.deviceArgument].type].kind ==
                 ir::Type::Kind::Scalar;
    return removal.mostArguments == 0 || call.arguments.size() <= removal.mostArguments;
  }

  /// By file and subject.
  std::map<std::pair<std::string, std::string>, Use> uses;
};

} // namespace

std::unique_ptr<Check> createRemovedApi(const CheckContext &context) {
  return std::make_unique<RemovedApi>(context);
}

} // namespace cuvet
