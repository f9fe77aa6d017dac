// The folder of results: a student's files are written as each is graded, and the overview from
// those.
#pragma once

#include "tool/grade/Keeper.h"
#include "tool/grade/Shards.h"

namespace cuvet::grade {

/// Refuses an output that would be written among the inputs.
llvm::Error keepOutOf(const std::string &output, llvm::ArrayRef<std::string> inputs);

class OutputFolder {
public:
  /// Refuses to write over files that cuvet did not write.
  static llvm::Expected<OutputFolder> open(const std::string &path);

  /// Whether `cuvet grade` has written a class there.
  static bool isAt(const std::string &path);

  /// Refuses a folder that has the pages of other submissions than these.
  llvm::Error admit(const llvm::StringSet<> &keys) const;
  [[nodiscard]] std::string recordOf(llvm::StringRef key) const;
  /// Withdraws the overview, the shard's earlier manifest, and those that do not go with it.
  void begin(const Manifest &manifest) const;
  llvm::Error publish(const Result &result, bool hasHintsOnly) const;
  llvm::Error finish(const Manifest &manifest) const;

  /// Takes in the shards, which may be here already, and writes the overview.
  [[nodiscard]] llvm::Expected<std::vector<Row>> merge(llvm::ArrayRef<Shard> shards) const;

  Keeper keeper;

private:
  explicit OutputFolder(std::string path) : keeper(path), path(std::move(path)) {}
  llvm::Error write(const llvm::Twine &name,
                    llvm::function_ref<void(llvm::raw_ostream &)> contents) const;
  [[nodiscard]] llvm::Expected<Row> takeIn(const std::string &folder, const std::string &key) const;
  /// The pages and the entry, as `filesOf` has them.
  llvm::Error place(const std::string &key, llvm::StringRef digest,
                    const std::array<std::string, 3> &texts) const;
  llvm::Error keepOverview() const;
  [[nodiscard]] std::vector<std::string> keysBeside(const llvm::StringSet<> &keys) const;
  llvm::Error tidy(const llvm::StringSet<> &keys) const;

  std::string path;
};

} // namespace cuvet::grade
