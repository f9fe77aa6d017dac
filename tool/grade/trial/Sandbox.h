// The bubblewrap command that shows a submission the system and the GPU, and nothing else.
#pragma once

#include "tool/grade/trial/Job.h"
#include "tool/run/Process.h"

namespace cuvet::grade {

class Sandbox {
public:
  /// The path of bubblewrap.
  static llvm::Expected<std::string> find();
  /// `secrets` stay out of sight even if they lie in a folder that is shown.
  static llvm::Expected<Sandbox> prepare(const Job &job, std::vector<std::string> secrets);
  /// What to do, if bubblewrap's complaint is that the system restricts namespaces. Else empty.
  static std::string cureFor(llvm::StringRef failure);

  /// Where the job finds its submission.
  static constexpr llvm::StringLiteral submissionFolder = "/submission";

  [[nodiscard]] run::Invocation invocation(const std::string &submission,
                                           const std::string &jobFile) const;
  /// No limit on processes binds root, so root's sandboxes each get a user of their own. 0 for
  /// anyone else.
  static unsigned user();

private:
  std::vector<std::string> command;
  std::map<std::string, std::string> environment;
};

} // namespace cuvet::grade
