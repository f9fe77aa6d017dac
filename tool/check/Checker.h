// Analyses a command line's files, each in a worker and under its own configuration.
#pragma once

#include "tool/check/Inputs.h"
#include "tool/config/Configs.h"
#include "tool/frontend/Setup.h"
#include "tool/report/Report.h"

namespace cuvet {

class Checker {
public:
  /// Fails if the toolkit or the flags cannot be used.
  static llvm::Expected<frontend::Setup> setUp(const Options &options);
  /// Fails if the files, the flags or a configuration cannot be used.
  static llvm::Expected<Checker> prepare(const Options &options);

  /// The findings that the configurations ask for, with `texts` standing in for their files.
  llvm::Expected<Report> check(const Texts &texts);

  /// What the standard input stands for, if anything.
  Texts given;

private:
  struct Settings {
    Options options;
    frontend::Setup setup;
  };
  struct Job {
    InputFile file;
    const Settings *settings = nullptr;
  };

  explicit Checker(const Options &options) : options(options), configs(options.configFile) {}
  llvm::Error add(InputFile file, const frontend::Setup &setup);
  std::vector<FileResult> analyse(Texts texts);
  [[nodiscard]] bool isAskedFor(llvm::StringRef path, const Texts &texts) const;
  llvm::Error applyConfigs(std::vector<Finding> &findings, unsigned &excluded);

  Options options;
  Configs configs;
  /// By the configuration's folder.
  std::map<std::string, Settings> settings;
  std::vector<Job> jobs;
  std::string cacheFolder;
  unsigned excludedFiles = 0;
};

} // namespace cuvet
