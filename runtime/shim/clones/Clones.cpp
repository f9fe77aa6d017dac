#include "runtime/shim/clones/Clones.h"

#include "runtime/host/Session.h"
#include "runtime/shim/Settings.h"
#include "runtime/shim/clones/CloneFlight.h"

#include <algorithm>

namespace cuvet::runtime {
namespace {

constexpr std::size_t seatsAtOnce = 64;
/// For the cells of shared memory that do not fit there.
constexpr std::uint64_t bytesForShared = 1ULL << 30;

std::uint64_t cellBytesOf(const Region &region) {
  return roundUp(region.words() * clone::cellBytesPerWord, 256);
}

std::uint64_t serialsOf(const Stage &stage) {
  return stage.clone->seeksRaces && stage.blocks() <= clone::serialCount >> stage.plan.threadBits
             ? roundUp(stage.blocks() << stage.plan.threadBits, clone::serialStep)
             : 0;
}

} // namespace

std::shared_ptr<Clone> Clones::find(const std::shared_ptr<Context> &context, CUfunction kernel,
                                    const char *mangled) {
  auto &[module, clone] = known[{context.get(), kernel}];
  if (!module || module->isUnloaded || (clone && clone->context != context)) {
    const KernelInfo info = lasting<Inventory>().inspect(*context, kernel);
    module = info.module;
    clone = module ? Clone::load(context, info, mangled) : nullptr;
  }
  return clone;
}

bool Clones::seat(const std::shared_ptr<Context> &context, Stage &stage, std::size_t index) {
  std::vector<Stage::Seat> &seats = memories.try_emplace(context, context).first->second.seats;
  while (seats.size() <= index) {
    GpuMemory plans(context);
    if (!plans.reserve(seatsAtOnce * 2 * sizeof(clone::Plan)))
      return false;
    auto *results =
        static_cast<clone::Results *>(pinnedMemory(context, seatsAtOnce * sizeof(clone::Results)));
    if (!results) {
      plans.release();
      return false;
    }
    for (std::size_t place = 0; place < seatsAtOnce; ++place) {
      results[place].hasReports = 1;
      seats.push_back({reinterpret_cast<clone::Plan *>(plans.data()) + 2 * place, results + place});
    }
  }
  stage.seat = seats[index];
  return true;
}

std::shared_ptr<Flight> Clones::substitute(const Order &order, std::shared_ptr<Clone> clone,
                                           const Fit &fit) {
  const auto stage = std::make_shared<Stage>();
  stage->arguments = Arguments(clone->parameters, order.request);
  stage->clone = std::move(clone);
  stage->fit = fit;
  stage->launch = order.launch;

  if (stage->arguments.values.size() != stage->clone->parameters.size() ||
      !seat(order.context, *stage, 0))
    return nullptr;
  std::shared_ptr<Flight> flight =
      prepare(order.context, std::make_shared<Cast>(Cast{{stage}, order.stack, order.need}));
  if (!flight)
    return nullptr;

  const Request::Places &places = order.request.places;
  *places.function = stage->clone->function;
  *places.arguments = stage->cloneArguments();
  if (places.packedArguments)
    *places.packedArguments = nullptr;
  if (places.config) {
    config = **places.config;
    config.sharedMemBytes = fit.sharedBytes;
    *places.config = &config;
  } else {
    *places.sharedBytes = fit.sharedBytes;
  }
  return flight;
}

void Clones::number(Memory &memory, const Cast &cast) {
  std::uint64_t wanted = 0;
  for (const auto &stage : cast.stages)
    wanted += serialsOf(*stage);
  if (memory.nextSerial + wanted > clone::serialCount) {
    fillOnGpu(memory.cells.data(), 0, std::exchange(memory.usedCellBytes, 0));
    memory.nextSerial = clone::serialStep;
  }
  for (const auto &stage : cast.stages) {
    const std::uint64_t serials = serialsOf(*stage);
    if (serials == 0 || memory.nextSerial + serials > clone::serialCount)
      continue;
    stage->plan.firstSerial = std::exchange(memory.nextSerial, memory.nextSerial + serials);
    stage->plan.serials = serials;
  }
}

/// Gives cells to the regions that may be written, as far as they go, and returns their bytes.
std::uint64_t Clones::shadow(Memory &memory, const Cast &cast, std::vector<Region> &regions) {
  const std::uint64_t limit = lasting<Settings>().shadowLimit;
  std::vector<std::pair<bool, std::size_t>> wanted;
  for (std::size_t index = 0; index < regions.size(); ++index)
    if (std::ranges::any_of(cast.stages,
                            [&](const auto &s) { return s->plan.serials && s->writes(index); }))
      wanted.emplace_back(std::ranges::none_of(
                              cast.stages, [&](const auto &s) { return s->given.contains(index); }),
                          index);
  std::ranges::sort(
      wanted, {}, [&](const auto &one) { return std::pair(one.first, regions[one.second].size); });

  std::map<std::size_t, std::uint64_t> offsets;
  const auto arrange = [&](std::uint64_t budget) {
    offsets.clear();
    std::uint64_t end = 0;
    std::uint64_t others = 0;
    for (const auto &[isOther, index] : wanted) {
      const std::uint64_t bytes = cellBytesOf(regions[index]);
      others += isOther && !limit ? bytes : 0;
      if (end + bytes <= budget && others <= bytesForOthers)
        offsets[index] = std::exchange(end, end + bytes);
    }
    return end;
  };
  std::uint64_t bytes = arrange(limit ? limit : ~0ULL);
  if (bytes > memory.cells.size())
    bytes = arrange(memory.cells.budget(limit));
  if (bytes > memory.cells.size() &&
      (!memory.cells.reserve(bytes) || !fillOnGpu(memory.cells.data(), 0, memory.cells.size()))) {
    memory.usedCellBytes = 0;
    return 0;
  }
  memory.usedCellBytes = std::max(memory.usedCellBytes, bytes);
  for (const auto &[index, offset] : offsets)
    regions[index].cells = reinterpret_cast<clone::Cell *>(memory.cells.data() + offset);
  return bytes;
}

void Clones::mapWritten(const std::shared_ptr<Context> &context, const Cast &cast,
                        std::vector<Region> &regions) {
  if (!lasting<Settings>().seeksUnwritten || std::ranges::any_of(cast.stages, [](const auto &s) {
        return s->clone->manifest.hasUnknownSync;
      }))
    written.forgetAll();
  std::vector<Address> reached;
  for (std::size_t index = 0; index < regions.size(); ++index)
    if (std::ranges::any_of(cast.stages, [&](const auto &s) { return s->reaches(index); }))
      reached.push_back(regions[index].start);
  auto maps = written.prepare(reached, true, context);
  for (Region &region : regions)
    region.written = maps[region.start];
}

bool Clones::send(Memory &memory, const Cast &cast, const std::vector<Region> &regions) {
  std::uint64_t bytes = 0;
  for (const auto &stage : cast.stages) {
    if (const std::uint64_t each = stage->sharedCellBytes())
      stage->plan.sharedBlocks =
          std::min(stage->blocks(), bytesForShared / cast.stages.size() / each);
    bytes += stage->tableBytes(regions.size()) + stage->signalBytes() +
             roundUp(stage->plan.sharedBlocks * stage->sharedCellBytes(), 256);
  }
  if (!memory.scratch.reserve(bytes))
    return false;
  std::uint8_t *next = memory.scratch.data();
  const auto take = [&](std::uint64_t size) { return std::exchange(next, next + size); };
  bool isSent = true;
  for (const auto &stage : cast.stages) {
    clone::Plan &plan = stage->plan;
    if (stage->signalBytes())
      plan.signals = reinterpret_cast<clone::Signals *>(take(stage->signalBytes()));
    if (stage->sharedCellBytes())
      plan.sharedCells = reinterpret_cast<clone::Cell *>(
          take(roundUp(plan.sharedBlocks * stage->sharedCellBytes(), 256)));
    isSent &= fillOnGpu(plan.signals, 0, stage->signalBytes()) &&
              stage->send(regions, memory.footprints, take(stage->tableBytes(regions.size())));
  }
  return finishTransfers() && isSent;
}

std::shared_ptr<Flight> Clones::prepare(const std::shared_ptr<Context> &context,
                                        std::shared_ptr<Cast> cast) {
  Memory &memory = memories.try_emplace(context, context).first->second;
  // The search for an address needs a region to end at.
  std::vector<Region> regions(1);
  session().read([&](const Allocations &allocations) {
    for (const auto &[start, allocation] : allocations.all())
      regions.push_back(
          {start, allocation.size,
           allocation.space != Space::Mapping && allocation.space != Space::Registered});
  });
  memory.footprints.forget();
  for (const auto &stage : cast->stages) {
    stage->survey(regions);
    // Kernels that fence may be ordering themselves.
    if (!stage->clone->manifest.hasFences)
      for (const auto &[index, isWritten] : stage->given)
        memory.footprints.add(stage->maps, regions[index].start, cast->need);
  }
  memory.footprints.install();
  number(memory, *cast);
  const std::uint64_t cellBytes = shadow(memory, *cast, regions);
  mapWritten(context, *cast, regions);
  if (!send(memory, *cast, regions))
    return nullptr;
  session().post(Tallied{ShadowBytes, cellBytes + memory.scratch.size()});
  return std::make_shared<CloneFlight>(context, std::move(cast), written, memory.footprints);
}

bool Clones::holdMuch() const {
  return std::ranges::any_of(memories, [](const auto &entry) {
    return entry.second.cells.isLarge() || entry.second.scratch.isLarge();
  });
}

void Clones::shrink() {
  for (auto &[context, memory] : memories) {
    if (memory.cells.isLarge()) {
      memory.cells.release();
      memory.usedCellBytes = 0;
    }
    if (memory.scratch.isLarge())
      memory.scratch.release();
  }
}

} // namespace cuvet::runtime
