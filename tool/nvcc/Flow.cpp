#include "tool/nvcc/Flow.h"

#include "runtime/clone/Layout.h"

#include <llvm/ADT/StringSet.h>

namespace cuvet::nvcc {
namespace {

using Kind = Access::Kind;
using Meeting = Effect::Meeting;

constexpr unsigned longestRun = (1U << runtime::clone::strideShift) - 1;
constexpr std::int64_t widestStride = 1 << 20;

class Study {
public:
  Study(const Function &function, llvm::ArrayRef<Effect> effects, Origins &origins)
      : loads(function.body.size()), body(function.body), effects(effects), origins(origins) {
    for (const auto &[at, effect] : llvm::enumerate(effects))
      if (!effect.accesses.empty())
        loads[at].offset = effect.accesses.front().address.offset;
  }

  void findTests() {
    llvm::StringSet<> tested;
    for (std::size_t at = body.size(); at-- > 0;) {
      const Statement &one = body[at];
      loads[at].isTested =
          llvm::any_of(one.targets(), [&](StringRef name) { return tested.contains(name); });
      if (one.is("setp") ||
          (loads[at].isTested && (one.is("cvt") || one.is("and") || one.is("mov"))))
        tested.insert(one.operands.begin() + 1, one.operands.end());
    }
  }

  void findAtomics() {
    const auto isAtomic = [&](std::size_t at) {
      return !effects[at].accesses.empty() && effects[at].accesses.front().kind == Kind::Atomic;
    };
    for (std::size_t at = 1; at < body.size(); ++at)
      loads[at].followsAtomic = loads[at - 1].followsAtomic || isAtomic(at - 1);
    for (std::size_t next = body.size(); next-- > 1;)
      loads[next - 1].leadsToAtomic = isAtomic(next) || (loads[next].leadsToAtomic &&
                                                         effects[next].meeting != Meeting::Barrier);
  }

  void findLonely() {
    for (const auto &[at, one] : llvm::enumerate(body)) {
      loads[at].isAlone = true;
      if (one.kind == Statement::Kind::Label)
        labels[one.words.front()].push_back(at);
    }
    studyPhase(0);
    for (const auto &[at, effect] : llvm::enumerate(effects))
      if (effect.meeting == Meeting::Barrier)
        studyPhase(at + 1);
  }

  /// An unrolled loop loads at even distances from one register.
  void findRuns() {
    for (const auto &[at, one] : llvm::enumerate(body)) {
      const Effect &effect = effects[at];
      const bool isPlainLoad = effect.accesses.size() == 1 && one.guard.empty() &&
                               effect.accesses[0].kind == Kind::Read && !effect.accesses[0].isFresh;
      if (isPlainLoad)
        open[keyOf(at)].push_back(at);
      else if (one.kind != Statement::Kind::Instruction || !effect.accesses.empty() ||
               effect.meeting != Meeting::None || effect.fencesBefore ||
               llvm::is_contained({"bra", "brx", "call", "ret", "exit", "trap", "cp"},
                                  one.words[0]))
        closeRuns([](StringRef) { return true; });
      const auto targets = one.targets();
      closeRuns([&](StringRef base) { return llvm::is_contained(targets, base); });
    }
  }

  std::vector<Load> loads;

private:
  using Key = std::tuple<StringRef, Space, unsigned, std::vector<Line>, bool>;

  [[nodiscard]] Key keyOf(std::size_t at) const {
    const Access &access = effects[at].accesses.front();
    return {access.address.base, access.space, access.size, body[at].lines, loads[at].isTested};
  }

  void closeRuns(auto &&isEnded) {
    std::erase_if(open, [&](const auto &entry) {
      if (!isEnded(std::get<StringRef>(entry.first)))
        return false;
      std::vector<std::size_t> members = entry.second;
      std::ranges::stable_sort(members, {}, [&](std::size_t at) { return loads[at].offset; });
      for (llvm::ArrayRef<std::size_t> rest = members; !rest.empty();)
        rest = rest.drop_front(takeRun(rest, std::get<unsigned>(entry.first)));
      return true;
    });
  }

  unsigned takeRun(llvm::ArrayRef<std::size_t> members, unsigned size) {
    const std::int64_t first = loads[members[0]].offset;
    const std::int64_t stride = members.size() > 1 ? loads[members[1]].offset - first : 0;
    if (stride == 0 || stride % size != 0 || stride > widestStride)
      return 1;
    unsigned count = 2;
    while (count < std::min<std::size_t>(members.size(), longestRun) &&
           loads[members[count]].offset == first + count * stride)
      ++count;
    for (const std::size_t at : members.take_front(count))
      loads[at].count = 0;
    Load &leader = loads[llvm::min_element(members.take_front(count))[0]];
    std::tie(leader.count, leader.offset, leader.stride) = std::tuple(count, first, stride);
    return count;
  }

  /// The statements that can run from here on before the next barrier.
  std::vector<std::size_t> phaseFrom(std::size_t start) {
    std::vector<bool> isSeen(body.size());
    std::vector<std::size_t> reached;
    for (std::vector<std::size_t> pending{start}; !pending.empty();) {
      const std::size_t at = pending.back();
      pending.pop_back();
      if (at == body.size() || isSeen[at])
        continue;
      isSeen[at] = true;
      reached.push_back(at);
      const Statement &one = body[at];
      if (one.is("bra"))
        llvm::append_range(pending, labels[one.operands[0]]);
      if (one.is("brx"))
        for (const auto &label : labels)
          llvm::append_range(pending, label.second);
      const bool isEnd = one.is("bra") || one.is("ret") || one.is("exit") ||
                         effects[at].meeting == Meeting::Barrier;
      if (!isEnd || !one.guard.empty())
        pending.push_back(at + 1);
    }
    return reached;
  }

  void studyPhase(std::size_t start) {
    const std::vector<std::size_t> phase = phaseFrom(start);
    const auto arrayOf = [&](const Access &access) {
      const Origin origin = origins.of(access.address.base);
      return origin.kind == Origin::Kind::Fixed ? std::optional(origin.root) : std::nullopt;
    };
    std::set<std::optional<std::uint32_t>> stored;
    for (const std::size_t at : phase)
      for (const Access &access : effects[at].accesses)
        if (access.kind != Kind::Read &&
            llvm::is_contained({Space::Shared, Space::Generic}, origins.spaceOf(access)))
          stored.insert(arrayOf(access));
    for (const std::size_t at : phase)
      if (!effects[at].accesses.empty() && !stored.empty())
        if (const auto array = arrayOf(effects[at].accesses.front());
            !array || stored.contains(array) || stored.contains(std::nullopt))
          loads[at].isAlone = false;
  }

  const std::vector<Statement> &body;
  llvm::ArrayRef<Effect> effects;
  Origins &origins;
  /// Inline assembly may use one label in several scopes.
  llvm::StringMap<std::vector<std::size_t>> labels;
  std::map<Key, std::vector<std::size_t>> open;
};

} // namespace

std::vector<Load> studyLoads(const Function &function, llvm::ArrayRef<Effect> effects,
                             Origins &origins, bool isWhole) {
  Study study(function, effects, origins);
  study.findTests();
  study.findAtomics();
  if (isWhole)
    study.findLonely();
  study.findRuns();
  return std::move(study.loads);
}

} // namespace cuvet::nvcc
