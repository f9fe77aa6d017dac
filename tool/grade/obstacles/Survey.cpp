#include "tool/grade/obstacles/Survey.h"

#include "tool/check/Checker.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/grade/obstacles/CompileErrors.h"
#include "tool/grade/obstacles/Linking.h"

namespace cuvet::grade {
namespace {

using frontend::Configuration;

constexpr std::size_t mostOtherWays = 8;
constexpr unsigned filesWorthOfTime = 4;

/// The other ways to settle the `#if`s: with the macros that its makefile or the like gives, and
/// with those that take in CUDA code.
std::vector<Configuration> otherWaysOf(Units &units) {
  std::map<std::string, Configuration> ways;
  for (const Units::Unit &unit : units.parsed) {
    Project project = units.projectOf(unit);
    for (const std::string &file : unit.files) {
      const frontend::Tokens tokens(units.texts.at(file));
      bool isCondition = false;
      for (std::size_t index = 0; index < tokens.size(); ++index) {
        const frontend::RawToken &token = tokens[index];
        if (token.startsLine)
          isCondition = tokens.directiveAt(index).contains("if");
        else if (isCondition && token.isWord && tokens[index - 1].text != "#" &&
                 project.isDefinedByBuild(token.text))
          ways[token.text.str()].flags.preprocessor = {"-D", token.text.str()};
      }
    }
    for (const frontend::LeftOut &branch : unit.leftOut)
      if (branch.way)
        ways[branch.way->description] = *branch.way;
  }
  std::vector<Configuration> list;
  llvm::append_range(list, llvm::make_second_range(ways));
  list.resize(std::min(list.size(), mostOtherWays));
  return list;
}

std::vector<Obstacle> survey(Bench &bench, const Options &options, const frontend::Setup &setup) {
  Units units(bench, options, setup);
  // This comes first, since it parses the files that the programs need.
  std::vector<Obstacle> ofPrograms = obstaclesToPrograms(units);
  std::vector<Obstacle> obstacles;
  for (const Units::Unit &unit : units.parsed)
    for (Obstacle &obstacle : compileErrorsOf(unit, units))
      if (!llvm::is_contained(obstacles, obstacle))
        obstacles.push_back(std::move(obstacle));

  // An error may have swallowed a definition or a launch.
  const bool isInDoubt = llvm::any_of(obstacles, [&](const Obstacle &obstacle) {
    return obstacle.kind == Obstacle::Kind::Compile && units.isOwn(obstacle.place.path);
  });
  const bool seemsWhole = llvm::any_of(units.parsed, [&](const Units::Unit &unit) {
    return seemsProgram(units.texts.at(unit.path));
  });
  if (isInDoubt)
    std::erase_if(ofPrograms, [&](const Obstacle &obstacle) {
      return obstacle.kind != Obstacle::Kind::NoMain || seemsWhole;
    });
  if (ofPrograms.empty())
    return obstacles;
  for (const Configuration &way : otherWaysOf(units)) {
    Units others(bench, options, setup, way);
    if (std::vector<Obstacle> left = obstaclesToPrograms(others); left.size() < ofPrograms.size())
      ofPrograms = std::move(left);
    if (ofPrograms.empty())
      break;
  }
  llvm::append_range(obstacles, ofPrograms);
  return obstacles;
}

} // namespace

llvm::Expected<std::vector<Obstacle>> surveyObstacles(Bench &bench, const Options &options) {
  auto setup = Checker::setUp(options);
  if (!setup)
    return setup.takeError();
  WorkerResult result;
  runIsolated(
      1, {.seconds = filesWorthOfTime * options.limits.seconds},
      [&](std::size_t) { return fieldsAsText(survey(bench, options, *setup)); },
      [&](std::size_t, WorkerResult given) { result = std::move(given); });
  if (!result.failure.empty())
    return llvm::createStringError("cannot tell whether it builds: " + result.failure);
  auto obstacles = fieldsFromText<std::vector<Obstacle>>(std::move(result.output));
  for (Obstacle &obstacle : obstacles) {
    makeRelative(obstacle.place.path, bench.root);
    makeRelative(obstacle.message, bench.root);
  }
  return obstacles;
}

} // namespace cuvet::grade
