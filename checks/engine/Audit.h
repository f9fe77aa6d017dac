// What the walks of one launch judged and what they did not, until it goes into the account.
#pragma once

#include "checks/engine/World.h"

namespace cuvet::engine {

class Audit {
public:
  static constexpr const char *dataInSight =
      "this was walked only with the data that were in sight";
  static constexpr const char *someInputs =
      "the launch depends on sizes that are not fixed, and only some values were tried";
  static constexpr const char *unfollowed =
      "the kernel may also be launched from code that was not followed";
  static constexpr const char *someRuns =
      "only some of the many different runs of this launch were walked";
  static constexpr const char *handedToLibrary =
      "what this library call does with the memory that it is given is not known";

  Audit(World &world, const ir::Function &kernel);

  /// The reason must be a literal. It is cheap to give one again.
  void lower(Property property, Assurance assurance, ir::SiteId site, const char *reason);
  void lower(Property property, Assurance assurance, ir::SiteId site, std::string reason);
  /// The kernel knows the object by this name.
  void name(ObjectId object, const std::string &name) { names.try_emplace(object, name); }

  /// A thread has used the object, or written it.
  void used(ir::SiteId site, ObjectId object, bool writes);
  /// The access's offset was known, and it was compared with the object's length if that is known.
  void placed(ir::SiteId site, ObjectId object, bool hasLength);
  /// It was not, so the access was not judged.
  void unplaced(Property property, ir::SiteId site, const Value &address, const Thread &thread);
  /// A test of a thread's index came out this way. If it is `isMonotone`, threads between those
  /// that were walked cannot take another way than they did.
  void turned(const Path &path, bool holds, bool isMonotone);
  /// Only some threads were walked.
  void leftOutThreads(ir::SiteId launch, std::string reason);

  /// Whether nothing has been left out so far.
  [[nodiscard]] bool isClean() const;
  /// What is proved loses its reasons, but for the faults that were seen.
  void close(bool isInBounds, bool isRaceFree);

  /// The walk that is under way has a value for every size.
  bool hasAllSizes = false;
  /// A walk has seen a fault that no guess at the shape and no unknown test can explain, so that no
  /// proof is believed.
  bool isFaultCertain = false;

private:
  struct Judgement {
    bool isPlaced = false;
    bool isPlacedWithSizes = false;
    bool hasLength = false;
    /// Why its offset was not known at some time, for bounds and for races.
    std::array<const char *, 2> causes{};
  };
  struct Lowering {
    Property property;
    Assurance assurance;
    ir::SiteId site;
    std::string reason;
  };
  struct Use {
    ir::SiteId site = 0;
    bool isWritten = false;
  };
  struct Turn {
    const ir::Function *function = nullptr;
    std::array<bool, 2> isTaken{};
  };

  [[nodiscard]] std::string nameOf(ObjectId object, ir::SiteId site) const;
  void closeAccesses();
  void sumUp();
  void closeAliases();
  void closeTurns();

  World &world;
  const ir::Function &kernel;
  llvm::DenseSet<std::tuple<ir::SiteId, unsigned, const char *>> given;
  llvm::DenseMap<ObjectId, std::string> names;
  llvm::MapVector<std::pair<ir::SiteId, ObjectId>, Judgement> accesses;
  llvm::MapVector<ObjectId, Use> uses;
  llvm::MapVector<const ir::Instruction *, Turn> turns;
  std::vector<Lowering> lowerings;
  bool hasLeftOutThreads = false;
};

} // namespace cuvet::engine
