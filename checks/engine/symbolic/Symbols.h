// The unknowns of one symbolic walk, and what each of them stands for.
#pragma once

#include "checks/engine/World.h"
#include "checks/engine/solver/Elimination.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>

namespace cuvet::engine {

struct Symbol {
  enum class Kind : std::uint8_t {
    /// A value of the host's, which all threads share.
    Size,
    Thread,
    Block,
    /// The number of a loop's rounds before the one that the walk is in.
    Round,
    /// What a variable without a fixed step holds as that round begins.
    Carried,
    /// What is read from a buffer that the kernel does not write.
    Data,
    /// Anything else.
    Private,
  };

  Kind kind = Kind::Private;
  /// Higher for those that are made later; 0 for a size.
  std::uint32_t rank = UINT32_MAX;
  /// It is the same for all threads of a block if these are. Without any it need not be.
  llvm::SmallVector<const Term *, 2> sources;
  /// For a carried value: the rounds of its loop and of those round that.
  llvm::SmallVector<const Term *, 2> rounds;
  /// For data: the buffer. The source is the offset.
  ObjectId object = 0;
};

class Symbols {
public:
  /// Sizes with a name are taken not to be negative, but for those in `signedSizes`.
  Symbols(const World &world, const llvm::DenseSet<std::uint64_t> &signedSizes)
      : world(world), signedSizes(signedSizes) {
    terms.isExact = true;
  }
  Symbols(const Symbols &) = delete;
  Symbols &operator=(const Symbols &) = delete;

  /// From now on, a size that one of the host's equations settles is imported as what it equals.
  void define(llvm::ArrayRef<Fact> facts, Terms &hostTerms);
  const Term *make(Symbol symbol, Interval range = {});
  /// The host's term, with an unrelated size for each part that it has lost or that is a fraction.
  const Term *import(const Term *term);

  /// An atom that stands for a term which has grown too large is a private one.
  [[nodiscard]] const Symbol &of(const Term *atom) const;
  Symbol &edit(const Term *atom) { return symbols[atom->hash]; }
  [[nodiscard]] std::uint32_t nextRank() const { return made + 1; }
  [[nodiscard]] bool has(const Term *term, Symbol::Kind kind) const;
  [[nodiscard]] bool hasRankFrom(const Term *term, std::uint32_t rank) const;
  [[nodiscard]] bool isOfSizes(const Term *term) const { return !hasRankFrom(term, 1); }
  /// Whether all threads of a block get one value, given that they are in the same rounds.
  [[nodiscard]] bool isUniform(const Term *term) const;

  /// The term with a twin in place of each atom that `isOwn` accepts. `salt` tells sets of twins
  /// apart.
  const Term *twinOf(const Term *term, std::uint64_t salt,
                     llvm::function_ref<bool(const Symbol &)> isOwn);

  [[nodiscard]] Elimination eliminationWith(llvm::ArrayRef<const Term *> facts) {
    return {terms, facts, rankOf};
  }

  Terms terms;
  /// What holds of the sizes in any run of the launch.
  llvm::SmallVector<const Term *, 4> given;
  /// Some size was rounded in a `float`.
  bool hasRoundedInFloat = false;
  /// The host's own atom for each size that has one.
  llvm::MapVector<std::uint64_t, const Term *> hostAtoms;

private:
  const Term *importRounded(const Term *fraction, ir::Arithmetic rounding);
  bool isUniform(const Term *term, llvm::DenseSet<std::uint64_t> &seen) const;

  const World &world;
  const llvm::DenseSet<std::uint64_t> &signedSizes;
  std::unordered_map<std::uint64_t, Symbol> symbols;
  std::function<std::uint32_t(const Term *)> rankOf = [this](const Term *atom) {
    return of(atom).rank;
  };
  llvm::DenseMap<std::uint64_t, const Term *> definitions;
  std::uint32_t made = 0;
};

} // namespace cuvet::engine
