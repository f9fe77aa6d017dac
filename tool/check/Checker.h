// Analyses a command line's files, each in a worker and under its own configuration.
#pragma once

#include "tool/check/DependentFiles.h"
#include "tool/config/Configs.h"
#include "tool/filter/Changes.h"
#include "tool/frontend/Setup.h"
#include "tool/report/Report.h"

namespace cuvet {

class Checker {
public:
  /// Fails if the toolkit or the flags cannot be used.
  static llvm::Expected<frontend::Setup> setUp(const Options &options);
  /// Fails if the files, the flags or a configuration cannot be used.
  static llvm::Expected<Checker> prepare(const Options &options, Texts given = {});

  /// Has the files checked too in which the named ones may cause a fault. `changed` has the
  /// canonical paths of the files that are known to have changed.
  llvm::Error addDependents(llvm::ArrayRef<std::string> changed);

  /// The findings that the configurations ask for, with `texts` standing in for their files.
  llvm::Expected<Report> check(const Texts &texts);
  /// The same for the revision that the changes start from, with the flags that it had. The files
  /// of the `present` findings are checked too.
  llvm::Expected<Report> checkEarlier(Changes &changes, const Report &present);

  /// The texts that stand in for files: the standard input, or an editor's buffers.
  Texts given;
  /// Where results, parses and walks are kept; nowhere if it is empty.
  std::string cacheFolder;

private:
  struct Settings {
    Options options;
    frontend::Setup setup;
  };
  struct Job {
    InputFile file;
    const Settings *settings = nullptr;
    /// Why it is checked, if it was not named.
    std::optional<DependentFile::Reason> reason;
  };

  Checker(const Options &options, frontend::Setup setup)
      : cacheFolder(options.traces || options.dumpsIr ? "" : setup.cache), options(options),
        setup(std::move(setup)), configs(options.configFile) {}
  /// Its flags and roles come from `builds`.
  llvm::Error add(InputFile file, Configs &builds,
                  std::optional<DependentFile::Reason> reason = {});
  std::vector<FileResult> analyse(Texts texts);
  [[nodiscard]] bool isReported(const Finding &finding, const Job &job) const;
  llvm::Error accountForKernels(std::vector<FileResult> &results, Report &report);
  llvm::Error applyConfigs(std::vector<Finding> &findings, unsigned &excluded);

  Options options;
  frontend::Setup setup;
  Inputs inputs;
  Configs configs;
  /// By the configurations' folders.
  std::map<std::string, Settings> settings;
  std::vector<Job> jobs;
  unsigned excludedFiles = 0;
};

} // namespace cuvet
