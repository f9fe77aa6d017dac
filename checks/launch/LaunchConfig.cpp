// Compares each launch's grid and block with what a GPU, and the kernel, allow.
#include "checks/engine/models/Invocation.h"
#include "checks/finding/DeviceLimits.h"
#include "checks/launch/RejectionCheck.h"

namespace cuvet {
namespace {

using namespace engine;

class LaunchConfig final : public RejectionCheck {
public:
  using RejectionCheck::RejectionCheck;

  void launched(Path &path, const Launch &launch) override {
    if (!isNew(path, launch))
      return;
    Terms &terms = world.calculator.terms;
    llvm::SmallVector<const Term *, 6> shape;
    for (const Value &extent : launch.shape)
      shape.push_back(termOf(extent));
    const Term *threads = terms.multiply(shape[3], terms.multiply(shape[4], shape[5]));
    const auto above = [&](const Term *term, std::int64_t limit) {
      return terms.within(term, {.low = limit + 1});
    };
    Triple grid{};
    Triple block{};
    std::optional<Witness> witness;
    const auto holds = [&](const Term *condition, bool isLimit = true) {
      witness = isLimit ? witnessPastLimit(path, launch, condition, shape)
                        : witnessFor(path, launch, condition, shape);
      for (std::size_t axis = 0; witness && axis < shape.size(); ++axis)
        (axis < 3 ? grid : block)[axis % 3] = witness->scenario.evaluate(shape[axis]).value_or(1);
      return witness.has_value();
    };
    const auto fail = [&](const std::string &problem, std::string help) {
      if (witness)
        reject(path, launch, *witness, shape, problem, std::move(help));
    };
    const auto spellBlock = [&] {
      const std::string count = llvm::formatv("{0:F0} threads", volumeOf(block));
      return block[1] * block[2] == 1
                 ? count
                 : join(block[0], "x", block[1], block[2] == 1 ? "" : join("x", block[2]), " = ",
                        count);
    };

    const std::int64_t bound = launch.kernel ? launch.kernel->mostThreads : 0;
    if (holds(above(threads, limits::threadsPerBlock))) {
      const bool looksSwapped =
          volumeOf(grid) <= limits::threadsPerBlock &&
          static_cast<std::int64_t>(volumeOf(grid)) % limits::threadsPerWarp == 0;
      return fail(
          join("its blocks have ", spellBlock(), ", and the limit is ", limits::threadsPerBlock),
          looksSwapped ? "the grid and the block look swapped: the number of blocks comes first, "
                         "as in '<<<blocks, threads>>>'"
                       : "use a fixed block, such as 256 or 16x16 threads, and as many blocks as "
                         "the data needs");
    }
    if (bound > 0 && holds(above(threads, bound)))
      return fail(
          join("its blocks have ", spellBlock(), ", and its __launch_bounds__ allow ", bound),
          "launch smaller blocks, or raise the bound");
    if (holds(above(shape[5], limits::blockDepth)))
      return fail(join("its blocks are ", block[2], " threads deep in z, and the limit is ",
                       limits::blockDepth),
                  "put the long side of the block on x");
    for (const auto [axis, name] : llvm::enumerate(llvm::StringRef("xyzxyz"))) {
      const std::string onAxis = join(" in ", std::string(1, name));
      if (holds(terms.within(shape[axis], {.high = 0}), false))
        return fail(
            join(axis < 3 ? "its grid has no blocks" : "its blocks have no threads", onAxis),
            "integer division rounds down: round up, as in '(n + block - 1) / block', and skip the "
            "launch when there is nothing to do");
      const std::int64_t limit = axis == 0 ? limits::gridWidth : limits::gridHeight;
      if (axis < 3 && holds(above(shape[axis], limit)))
        return fail(
            join("its grid has ", grid[axis], " blocks", onAxis, ", and the limit is ", limit),
            axis == 0
                ? "check that the count is not negative; a grid-stride loop lets a smaller grid do "
                  "the work"
                : "put the long side of the grid on x, or let a loop in the kernel cover the rest");
    }
    for (const auto [axis, extent] : llvm::enumerate(launch.cluster))
      if (extent.isInteger() && extent.bits > 1 &&
          holds(terms.isTrue(terms.compute(ir::Arithmetic::Remainder, ir::longScalar, shape[axis],
                                           termOf(extent))),
                false))
        return fail(join("its grid has ", grid[axis], " blocks in ", std::string(1, "xyz"[axis]),
                         ", which is no multiple of its clusters' ", extent.bits),
                    "round the grid up to whole clusters");
    if (launch.function.contains("Cooperative") && threads->isConstant() &&
        holds(above(terms.multiply(shape[0], terms.multiply(shape[1], shape[2])),
                    limits::residentBlocks(threads->constant))))
      return fail(
          join("a cooperative launch needs all its blocks at once, and no GPU holds more than ",
               limits::residentBlocks(threads->constant), " of them"),
          "launch as many as cudaOccupancyMaxActiveBlocksPerMultiprocessor allows on each "
          "multiprocessor, and let each thread loop");
    acquit(path);
  }

  void callingFromKernel(Invocation &call) override {
    if (!run->site || run->launch->mayBeCooperative || !call.function.name.ends_with("::sync") ||
        !call.typeOf(0).library.ends_with("::grid_group") || !call.path.facts.empty() ||
        !waitsForGrid.insert(run->site).second)
      return;
    Finding result = finding(Severity::Error, run->site,
                             join("'", run->kernel->name,
                                  "' waits for its whole grid, but this is no cooperative launch"));
    addNote(result, call.site, "the GPU stops the kernel here");
    result.kernel = run->kernel->name;
    result.help = "launch it with cudaLaunchCooperativeKernel, and with no more blocks than the "
                  "GPU holds at once";
    report(std::move(result), {.site = run->site});
  }

private:
  llvm::DenseSet<ir::SiteId> waitsForGrid;
};

} // namespace

std::unique_ptr<Check> createLaunchConfig(const CheckContext &context) {
  return std::make_unique<LaunchConfig>(context);
}

} // namespace cuvet
