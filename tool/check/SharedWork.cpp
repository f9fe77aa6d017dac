#include "tool/check/SharedWork.h"

#include "tool/project/CacheFolder.h"
#include "tool/project/Installation.h"

namespace cuvet {
namespace {

/// The first to want a piece of work leaves it for all. Should it be particular to that subject,
/// the others share a second, unless they need one of their own. `make` gives an empty text if it
/// fails.
template <typename Work>
std::optional<Work> share(const SharedWork &job, Cache::Key key, std::string &digest,
                          llvm::function_ref<std::string()> make) {
  const std::string &subject = job.project.file;
  const std::string common = key.name;
  for (std::string users = "first";;) {
    key.name = common + users;
    std::string text = job.cache.share(key, make);
    if (text.empty())
      return std::nullopt;
    digest = digestOf(text);
    // Fresh work is read back too, so a member that is not kept shows in every test.
    Work work = fieldsFromText<Work>(std::move(text));
    if (work.focus.serves(subject))
      return work;
    users = work.focus.asked.contains(subject) || users == "others" ? subject : "others";
  }
}

} // namespace

llvm::Expected<SharedWork::Unit>
SharedWork::parse(const std::string &path, const frontend::Configuration &configuration) const {
  // One that has yet to read anything shows all that the unit rests on.
  Project own = project.seenFrom(path);
  std::string failure;
  std::string digest;
  auto unit = share<frontend::Unit>(
      *this,
      cache.keyOf(own, setup, fieldsAsText(configuration.flags, configuration.edits), ".unit"),
      digest, [&] {
        auto parsed = frontend::parse(path, project.file, setup, own, configuration);
        failure = llvm::toString(parsed.takeError());
        return parsed ? fieldsAsText(*parsed) : "";
      });
  if (!unit)
    return llvm::createStringError(failure);
  unit->program.subject = project.file;
  unit->program.roles = options.roles;
  unit->program.gpu = options.gpu;
  return Unit{std::move(*unit), digest};
}

CheckResult SharedWork::runChecks(const Unit &unit) const {
  Cache::Key key{programId() + unit.digest + options.walkKey(), ".walk"};
  for (const ir::Function &function : unit.program.functions)
    key.name += function.doubt + "\n";
  std::string digest;
  return share<CheckResult>(*this, key, digest,
                            [&] {
                              return fieldsAsText(cuvet::runChecks(
                                  unit.program, options.checks, options.stated, solverProgram(),
                                  options.traces ? &llvm::errs() : nullptr));
                            })
      .value_or(CheckResult{});
}

} // namespace cuvet
