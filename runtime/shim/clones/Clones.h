// Launches clones in place of their kernels, and keeps the memory that they need.
#pragma once

#include "runtime/shim/Flight.h"
#include "runtime/shim/Written.h"
#include "runtime/shim/clones/Stage.h"

namespace cuvet::runtime {

/// The launches of one flight. A graph's are posted here, since no call announces them.
struct Cast {
  std::vector<std::shared_ptr<Stage>> stages;
  std::shared_ptr<const Stack> stack;
  Footprints::Need need{};
  bool isGraph = false;
  /// For each stage, once all have ended.
  std::vector<std::vector<Span>> footprints;
};

class Clones {
public:
  explicit Clones(Written &written) : written(written) {}

  /// Null if the kernel has none.
  std::shared_ptr<Clone> find(const std::shared_ptr<Context> &context, CUfunction kernel,
                              const char *mangled);
  /// These need an idle GPU, and return null if it has no memory to spare. The first changes the
  /// call's arguments.
  std::shared_ptr<Flight> substitute(const Order &order, std::shared_ptr<Clone> clone,
                                     const Fit &fit);
  std::shared_ptr<Flight> prepare(const std::shared_ptr<Context> &context,
                                  std::shared_ptr<Cast> cast);

  /// Gives each stage of a flight its own, and the same in every flight. False if there is no room.
  bool seat(const std::shared_ptr<Context> &context, Stage &stage, std::size_t index);

  [[nodiscard]] bool holdMuch() const;
  void shrink();

private:
  struct Memory {
    explicit Memory(const std::shared_ptr<Context> &context)
        : cells(context), scratch(context), footprints(context) {}

    /// Cells of earlier flights stay here, whatever buffer they were for, until the serials run
    /// out.
    GpuMemory cells;
    std::uint64_t usedCellBytes = 0;
    std::uint64_t nextSerial = clone::serialStep;
    GpuMemory scratch;
    Footprints footprints;
    std::vector<Stage::Seat> seats;
  };

  static void number(Memory &memory, const Cast &cast);
  static std::uint64_t shadow(Memory &memory, const Cast &cast, std::vector<Region> &regions);
  void mapWritten(const std::shared_ptr<Context> &context, const Cast &cast,
                  std::vector<Region> &regions);
  static bool send(Memory &memory, const Cast &cast, const std::vector<Region> &regions);

  Written &written;
  std::map<std::shared_ptr<Context>, Memory> memories;
  /// With the module that the kernel is in, since its handle may be given out again after that.
  std::map<std::pair<Context *, CUfunction>,
           std::pair<std::shared_ptr<Module>, std::shared_ptr<Clone>>>
      known;
  /// What the changed call points to.
  CUlaunchConfig config{};
};

} // namespace cuvet::runtime
