// Reports a launch whose threads, one to an element, stop short of the end of the data.
#include "checks/KernelCheck.h"
#include "checks/engine/symbolic/Proof.h"
#include "checks/launch/Halving.h"
#include "checks/launch/IdleCounter.h"
#include "checks/launch/IndexFormula.h"
#include "checks/launch/RepeatedBlocks.h"
#include "checks/launch/Shortfalls.h"

#include <cmath>

namespace cuvet {
namespace {

using namespace engine;

class IncompleteCoverage final : public KernelCheck {
public:
  using KernelCheck::KernelCheck;

  void launched(Path & /*path*/, const Launch &launch) override { shortfalls.launched(launch); }

  void testedIndex(const IndexTest &test) override {
    halving.tested(test);
    if (test.isEquality || !isWanted())
      return;
    Guard &guard = guards[{test.site, test.bound}];
    guard.formula.observe(*run, *test.thread, test.index);
    guard.highest = std::max(guard.highest, test.index);
  }

  void accessed(const Access &access) override {
    const ObjectId object = access.address.object;
    halving.accessed(access);
    repeatedBlocks.accessed(world, access);
    if (!isWanted() || !isGlobal(object))
      return;
    Use &use = uses[object];
    if (access.address.kind != Value::Kind::Integer || access.kind == Access::Kind::Library ||
        access.bytes <= 0 || std::abs(access.address.bits / 4) >= Interval::infinity / 4) {
      use.isUnbounded = true;
      return;
    }
    use.bytes = use.bytes == 0 ? access.bytes : std::min(use.bytes, access.bytes);
    use.end = std::max(use.end, access.address.bits + access.bytes);
    use.isPositional |= access.address.has(Value::Positional);
    use.isUnbounded |= access.address.marks != 0;
    if (access.isWrite())
      use.store = access.site;
    const std::uint64_t who = mix(access.thread->blockNumber, access.thread->number);
    Stream &stream = streams[{access.site, object}];
    stream.isStore = access.isWrite();
    stream.isRepeated |= access.kind == Access::Kind::Store && stream.latest == who &&
                         stream.offset == access.address.bits && stream.value.sameAs(access.value);
    stream.offset = access.address.bits;
    stream.value = access.value;
    if (std::exchange(stream.latest, who) != who && access.thread->blockPhase == 0 &&
        (!access.thread->hasSkippedRounds))
      stream.formula.observe(*run, *access.thread, access.address.bits / access.bytes);
    if (access.isWrite())
      shortfalls.wrote(*run, access.address);
  }

  void kernelEnded() override {
    if (isWanted() && run->isComplete && run->sawEverything && !judgeFormulas() &&
        !judgeIdleGuard() && !judgeGuards() && !judgeRepeats())
      for (const auto &[object, use] : uses)
        if (use.store && elementsLeft(object, use) &&
            (judgeUnusedAxis(object, use) || judgeRounding(object, use) ||
             judgeShares(object, use)))
          break;
    judgeHalving();
    judgeRepeatedBlocks();
    guards.clear();
    uses.clear();
    streams.clear();
  }

  void summarised(const Path &host, const Proof &proof) override {
    Questions &questions = *proof.questions();
    for (const EarlyReturn &exit : questions.walk.summary.earlyReturns) {
      if (!questions.ask(questions.about(exit.circumstances, {})).isPossible())
        continue;
      Finding result = finding(
          Severity::Warning, exit.test,
          "a thread that passes this test returns, and so leaves its later elements undone");
      addNote(result, exit.loop,
              "with more elements than threads, this loop gives each thread several");
      addCallNotes(result, host);
      result.kernel = questions.walk.launched.kernel->name;
      result.help = "use 'continue' in place of 'return'";
      report(std::move(result), {.likeness = mix(exit.test, 1)});
    }
    if (questions.emptyGrid) {
      const Launch &launch = questions.walk.launched;
      Finding result = finding(Severity::Warning, launch.site,
                               join("the grid of '", launch.kernel->name,
                                    "' is rounded down to no blocks, though there is work to do"));
      addNote(result, questions.emptyGrid->guard, "this loop is ready for any number of elements");
      addInputNotes(result, questions.emptyGrid->sizes);
      addCallNotes(result, host);
      result.kernel = launch.kernel->name;
      result.help =
          "round up, as in '(n + block - 1) / block': the GPU rejects a launch of no blocks";
      report(std::move(result),
             {.site = launch.site,
              .likeness = mix(program.sites[launch.site].place.line,
                              program.sites[launch.kernel->site].place.line, 2)});
    }
  }

  void transferred(Path & /*path*/, const Transfer &transfer) override {
    shortfalls.transferred(transfer);
  }

  void hostAccessed(Path & /*path*/, const HostAccess &access) override {
    shortfalls.hostAccessed(access);
  }

  void rootEnded(bool /*complete*/) override {
    for (Fault &fault : shortfalls.takeWanted())
      report(std::move(fault.finding), std::move(fault.about));
  }

  void programEnded() override {
    for (const ir::Function &kernel : program.functions)
      if (kernel.unit == 0 && kernel.isKernel && !kernel.flaw)
        for (const ir::Loop &loop : llvm::drop_begin(kernel.loops))
          if (const auto idle = idleCounterOf(program, kernel, loop);
              idle && repeatedStores.insert(program.sites[idle->store].place).second) {
            Finding result =
                finding(Severity::Warning, idle->store,
                        join("each round of this loop writes the same '", textAt(idle->store),
                             "', and leaves the other elements undone"));
            addNote(result, idle->test, "the loop steps on, but nothing in it uses its counter");
            result.kernel = kernel.name;
            result.help = "index with the loop's variable, not with the thread's first index";
            report(std::move(result), {.likeness = mix(kernel.site, 3)});
          }
  }

private:
  struct Guard {
    IndexFormula formula;
    std::int64_t highest = 0;
  };
  /// What the run does with one object.
  struct Use {
    std::int64_t bytes = 0;
    std::int64_t end = 0;
    ir::SiteId store = 0;
    bool isPositional = false;
    bool isUnbounded = false;
  };
  /// Each thread's first access at one place.
  struct Stream {
    IndexFormula formula;
    std::uint64_t latest = 0;
    bool isStore = false;
    /// The last access, and whether a thread has stored the same there twice in a row.
    std::int64_t offset = 0;
    Value value;
    bool isRepeated = false;
  };
  using Held = Shortfalls::Held;

  [[nodiscard]] bool isWanted() const {
    return isGiven() && run->site && !run->hasFreeShape && !run->isForOneObject() &&
           run->purpose != KernelRun::Purpose::Example &&
           run->threads() < static_cast<double>(Interval::infinity);
  }

  /// The number of the object's elements, if the run certainly leaves some at its end alone.
  std::optional<std::int64_t> elementsLeft(ObjectId object, const Use &use) {
    const auto extent = world.extentIn(*run, object);
    if (use.isUnbounded || !use.isPositional || !extent || use.end + use.bytes > *extent ||
        world.objects[object].isSummary)
      return std::nullopt;
    return *extent / use.bytes;
  }

  [[nodiscard]] llvm::SmallVector<std::int64_t> numberArguments() const {
    llvm::SmallVector<std::int64_t> numbers;
    for (const Value &argument : run->launch->arguments)
      if (const auto number = argument.object || argument.kind == Value::Kind::Real
                                  ? std::nullopt
                                  : run->scenario->evaluate(termOf(argument));
          number && *number > 0)
        numbers.push_back(*number);
    return numbers;
  }

  Held &hold(Finding result, ObjectId object) {
    addInputNotes(result, run->sizeInputs);
    addCallNotes(result, *run->host);
    result.kernel = run->kernel->name;
    About about{{object}, run->site};
    for (const auto &[other, use] : uses)
      if (use.store)
        about.objects.push_back(other);
    return shortfalls.hold({{std::move(result), std::move(about)},
                            run->site,
                            mix(run->kernel->site, object),
                            Shortfalls::variantOf(*run->launch),
                            run->sizeInputs,
                            uses[object].end,
                            std::nullopt,
                            uses[object].store != 0});
  }

  [[nodiscard]] Finding begin(const std::string &problem) const {
    return finding(
        severityIf(run->sizeInputs.empty()), run->site,
        join("with ", spellLaunch(run->grid, run->block), ", '", run->kernel->name, "' ", problem));
  }

  bool judgeFormulas() {
    for (const auto &[key, stream] : streams) {
      const auto slip = stream.formula.slip();
      if (!slip || (slip->hasFairUses && !stream.isStore))
        continue;
      // A row length that happens to equal the grid's is no slip.
      if (slip->hasFairUses && slip->text != "blockIdx.x + threadIdx.x" &&
          (llvm::is_contained(numberArguments(),
                              slip->text.contains("gridDim") ? run->grid[0] : run->block[0]) ||
           world.extentIn(*run, key.second).value_or(0) / uses[key.second].bytes >
               run->grid[0] * run->block[0] ||
           (slip->text.contains("gridDim") &&
            world.extentIn(*run, key.second) ==
                run->grid[0] * run->grid[0] * uses[key.second].bytes)))
        continue;
      Finding result = finding(severityIf(true), key.first,
                               join("the index of '", textAt(key.first), "' is '", slip->text,
                                    "', which leaves elements without a thread"));
      addNote(result, run->site, "launched here with " + spellLaunch(run->grid, run->block));
      result.help = "a thread's own index is 'blockIdx.x * blockDim.x + threadIdx.x'";
      Held &entry = hold(std::move(result), key.second);
      entry.series = 0;
      entry.fault.about.isRootCause = !slip->hasFairUses;
      return true;
    }
    return false;
  }

  /// The kernel is ready for indices up to a bound that no thread comes near.
  bool judgeGuards() {
    for (const auto &[key, guard] : guards) {
      const std::int64_t bound = key.second;
      const auto reach = guard.formula.reach(*run);
      if (!reach || reach->end >= bound)
        continue;
      const bool isAllSeen =
          static_cast<double>(run->sampled) == run->threads() && !run->suspectBlocks.empty();
      const bool isTakenFurther = !isAllSeen && llvm::any_of(guards, [&](const auto &other) {
        const auto itsReach = other.second.formula.reach(*run);
        return other.first.second == bound && other.second.highest >= reach->end &&
               (!itsReach || itsReach->axis == reach->axis);
      });
      // What is left unwritten matters more than what is left unread.
      auto candidates = llvm::to_vector(uses);
      std::ranges::stable_partition(candidates,
                                    [](const auto &entry) { return entry.second.store != 0; });
      for (const auto &[object, use] : candidates) {
        const auto elements = isTakenFurther ? std::nullopt : elementsLeft(object, use);
        if (!elements || !isSizedBy(*elements, bound))
          continue;
        Finding result = begin(join("reaches only ", reach->end, " of the ", bound, " ",
                                    *elements - bound > 2
                                        ? join("positions in ", std::string(1, "xyz"[reach->axis]))
                                        : "elements",
                                    " of ", nameInKernel(object)));
        addNote(
            result, key.first,
            join("the index stays below ", reach->end, ", though this allows up to ", bound - 1));
        result.help = helpFor(*reach, bound);
        Held &entry = hold(std::move(result), object);
        entry.reach = reach->end;
        // No other launch makes up for blocks that all do the same.
        if (run->grid[reach->axis] > 1 && !mayReadBlock(*run->kernel, reach->axis))
          entry.series = 0;
        entry.fault.about.isRootCause = reach->end == 1;
        return true;
      }
    }
    return false;
  }

  /// The guard is ready for a last, partial tile, to which the loop round it never comes.
  bool judgeIdleGuard() {
    const auto [site, loop] = run->idleGuard;
    const auto *found =
        llvm::find_if(guards, [&](const auto &entry) { return entry.first.first == site; });
    if (found == guards.end() || found->second.highest + 1 >= found->first.second)
      return false;
    Finding result = finding(Severity::Warning, loop,
                             join("this loop reaches only ", found->second.highest + 1, " of the ",
                                  found->first.second, " positions"));
    addNote(result, site, "this test is ready for a last, partial round, which never comes");
    addInputNotes(result, run->sizeInputs);
    result.kernel = run->kernel->name;
    result.help = "integer division rounds down: compute the rounds as '(n + tile - 1) / tile'";
    report(std::move(result), {.site = run->site, .likeness = mix(loop, 1)});
    return true;
  }

  void judgeHalving() {
    const std::optional<Halving::Loss> loss = std::exchange(halving, {}).loss(run->block[0]);
    if (!loss || !run->isComplete || !run->sawEverything || !run->hasWholeBlocks ||
        !isBlockGiven() || run->purpose == KernelRun::Purpose::Example ||
        (run->purpose != KernelRun::Purpose::Main && !run->launch->shape[3].isInteger()))
      return;
    Finding result = finding(
        severityIf(true), loss->test,
        join("this reduction halves ", loss->count, " elements, and drops the last of them"));
    addNote(result, loss->store,
            join("what is stored here in element ", loss->count - 1, " of ",
                 nameInKernel(loss->object), " is never read"));
    addLaunchNote(result, "halving works only from a power of two");
    result.help = "launch a power of two threads in each block, or round the half up and test that "
                  "the partner exists";
    report(std::move(result),
           {.objects = {loss->object}, .site = run->site, .likeness = mix(loss->test, 1)});
  }

  void judgeRepeatedBlocks() {
    const auto slip = std::exchange(repeatedBlocks, {}).slip(world, *run);
    if (!slip)
      return;
    const std::string axis(1, "xyz"[slip->axis]);
    Finding result = finding(Severity::Warning, run->site,
                             join("the grid's ", axis, " is computed from a size, but '",
                                  run->kernel->name, "' never uses blockIdx.", axis));
    addNote(result, slip->store,
            join("so blocks that differ only in ", axis,
                 " write the same elements here, and the rest have no thread"));
    addCallNotes(result, *run->host);
    result.kernel = run->kernel->name;
    result.help =
        join("use 'blockIdx.", axis, " * blockDim.", axis, " + threadIdx.", axis, "' as the index");
    shortfalls.hold({.fault = {std::move(result), {{slip->object}, run->site}},
                     .launch = run->site,
                     .isLastResort = true});
  }

  /// A loop goes on to the end of the buffer, but each round stores what the first did.
  bool judgeRepeats() {
    for (const auto &[key, stream] : streams) {
      const auto [site, object] = key;
      const auto elements = stream.isRepeated ? elementsLeft(object, uses[object]) : std::nullopt;
      const auto *guard = llvm::find_if(guards, [&](const auto &entry) {
        return entry.first.second == elements &&
               entry.second.highest >= uses[object].end / uses[object].bytes;
      });
      if (guard == guards.end())
        continue;
      Finding result = begin(join("writes only ", uses[object].end / uses[object].bytes, " of the ",
                                  elements.value_or(0), " elements of ", nameInKernel(object)));
      addNote(result, guard->first.first, "this loop goes on to the last element");
      addNote(result, site, "but each of its rounds writes the same element here");
      repeatedStores.insert(program.sites[site].place);
      result.help = "index with the loop's variable, not with the thread's first index";
      hold(std::move(result), object);
      return true;
    }
    return false;
  }

  /// Whether the bound is the buffer's length, or one of its sides.
  [[nodiscard]] bool isSizedBy(std::int64_t elements, std::int64_t bound) const {
    if (elements >= bound && elements - bound <= 2)
      return true;
    const auto isSide = [&](const auto &other) {
      return other.first.second > 0 && elements / bound == other.first.second;
    };
    return elements % bound == 0 &&
           (llvm::is_contained(numberArguments(), bound) || llvm::any_of(guards, isSide));
  }

  [[nodiscard]] std::string helpFor(const IndexFormula::Reach &reach, std::int64_t bound) const {
    const std::size_t axis = reach.axis;
    const std::string name(1, "xyz"[axis]);
    if (reach.end == 1 && run->threads() > 1)
      return "the kernel's index does not use the axis or the level that the launch varies: "
             "compare the two, as '<<<n, 1>>>' needs blockIdx.x";
    if ((reach.lacksBlock && run->grid[axis] > 1) || (reach.lacksThread && run->block[axis] > 1))
      return join("use 'blockIdx.", name, " * blockDim.", name, " + threadIdx.", name,
                  "' as the index, or let each thread loop over several elements");
    if (bound - reach.end < run->block[axis])
      return "integer division rounds down, even inside ceil: compute the blocks as '(n + block - "
             "1) / block'";
    if (run->grid[1] > 1 || run->block[1] > 1)
      return "compute each axis of the grid from the size that the kernel compares that axis with; "
             "x and y may be swapped";
    return "launch '(n + block - 1) / block' blocks, or let each thread go on in steps of "
           "'gridDim.x * blockDim.x'";
  }

  /// The launch has a thread for each element, but on an axis that the kernel never looks at.
  bool judgeUnusedAxis(ObjectId object, const Use &use) {
    const std::int64_t elements = elementsLeft(object, use).value_or(0);
    double used = 1;
    std::string unused;
    for (std::size_t axis = 0; axis < 6; ++axis) {
      const std::int64_t extent = (axis < 3 ? run->block : run->grid)[axis % 3];
      if ((run->kernel->traits & (ir::ReadsThreadX << axis)) != 0)
        used *= static_cast<double>(extent);
      else if (extent > 1 && unused.empty() && (run->kernel->traits & ir::AsksItsPlace) == 0)
        unused = join(axis < 3 ? "threadIdx." : "blockIdx.", std::string(1, "xyz"[axis % 3]));
    }
    const std::int64_t covered = use.end / use.bytes;
    const double ways = run->threads() / used;
    const bool hasThreadForEach =
        static_cast<double>(covered) <= used && static_cast<double>(elements) <= run->threads();
    const bool wouldFit =
        std::ceil(static_cast<double>(elements) /
                  static_cast<double>(std::max<std::int64_t>(covered, 1))) == ways;
    if (unused.empty() || (!hasThreadForEach && !wouldFit) || elements < covered + 2)
      return false;
    Finding result = begin(join("writes only ", covered, " of the ", elements, " elements of ",
                                nameInKernel(object), ", since it never uses ", unused));
    addNote(result, use.store,
            join("threads that differ only in ", unused, " write the same element here"));
    result.help = "use 'blockIdx.x * blockDim.x + threadIdx.x' as the index, and likewise for each "
                  "further axis of the launch";
    Held &entry = hold(std::move(result), object);
    entry.series = wouldFit ? 0 : entry.series;
    entry.fault.about.isRootCause = covered == 1;
    return true;
  }

  /// The kernel has no guard, and the grid is the buffer's size divided by the block's.
  bool judgeRounding(ObjectId object, const Use &use) {
    const std::int64_t elements = elementsLeft(object, use).value_or(0);
    const auto threads = static_cast<std::int64_t>(run->threads());
    const auto isRoundedDown = [&](std::int64_t width) {
      return width > 0 && elements % width == 0 && width / run->block[0] == run->grid[0] &&
             elements / width / run->block[1] == run->grid[1];
    };
    auto widths = numberArguments();
    widths.push_back(static_cast<std::int64_t>(std::sqrt(elements)));
    // One element more is commonly a total or an end mark.
    const bool isFlat = run->grid[1] * run->block[1] == 1;
    if (!guards.empty() || run->grid[2] * run->block[2] != 1 || elements < threads + 2 ||
        use.end / use.bytes < threads ||
        (isFlat ? !isRoundedDown(elements) || use.end / use.bytes != threads
                : llvm::none_of(widths, isRoundedDown)))
      return false;
    Finding result = begin(
        join("writes only ", threads, " of the ", elements, " elements of ", nameInKernel(object)));
    addNote(result, use.store, "each thread writes one element here");
    result.severity = Severity::Warning;
    result.help = "integer division rounds down: compute the blocks as '(n + block - 1) / block', "
                  "and let the kernel test its index against n";
    hold(std::move(result), object).isWanted = false;
    return true;
  }

  /// Each thread has an equal share of the buffer, and the remainder is nobody's.
  bool judgeShares(ObjectId object, const Use &use) {
    const std::int64_t elements = elementsLeft(object, use).value_or(0);
    const auto threads = static_cast<std::int64_t>(run->threads());
    const std::int64_t share = elements / threads;
    if (share < 2 || elements % threads < 2 || use.end / use.bytes != share * threads ||
        !llvm::is_contained(numberArguments(), elements))
      return false;
    Finding result = begin(join("writes only ", share * threads, " of the ", elements,
                                " elements of ", nameInKernel(object)));
    addNote(result, use.store, join("each thread writes ", share, " elements here"));
    result.severity = Severity::Warning;
    result.help =
        "integer division rounds down: round each thread's share up, and test the index against n";
    hold(std::move(result), object).isWanted = false;
    return true;
  }

  /// By the test's place and its bound.
  llvm::MapVector<std::pair<ir::SiteId, std::int64_t>, Guard> guards;
  llvm::MapVector<ObjectId, Use> uses;
  llvm::MapVector<std::pair<ir::SiteId, ObjectId>, Stream> streams;
  Shortfalls shortfalls;
  Halving halving;
  std::set<Place> repeatedStores;
  RepeatedBlocks repeatedBlocks;
};

} // namespace

std::unique_ptr<Check> createIncompleteCoverage(const CheckContext &context) {
  return std::make_unique<IncompleteCoverage>(context);
}

} // namespace cuvet
