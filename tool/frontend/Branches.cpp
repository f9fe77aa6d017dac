#include "tool/frontend/Branches.h"

#include "tool/frontend/Syntax.h"

#include <llvm/Support/Regex.h>

namespace cuvet::frontend {
namespace {

using llvm::StringRef;

constexpr StringRef architectureMacro = "__CUDA_ARCH__";
constexpr unsigned firstWithClusters = 900;

/// What makes a branch worth reading. Work is a launch or a kernel, and a check fetches an error.
enum class Content : std::uint8_t { Work, LaunchMacro, DeviceCode, Call, Check };

/// One `#if`, `#elif` or `#else`, as the indices of its tokens.
struct Directive {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The directives of one conditional, up to that of the branch in hand.
using Conditional = std::vector<Directive>;

/// A value that makes `value COMPARISON number` come out as wanted.
std::int64_t valueFor(StringRef comparison, std::int64_t number, std::int64_t step, bool isWanted) {
  if (comparison.contains('=') == (isWanted != comparison.starts_with("!")))
    return number;
  return comparison.starts_with(">") == isWanted ? number + step : number - step;
}

class Finder {
public:
  Finder(Transcript &transcript, const Transcript::File &file, ir::Focus &focus,
         bool areMacrosGiven)
      : transcript(transcript), file(file), tokens(transcript.tokensOf(file.id)), focus(focus),
        areMacrosGiven(areMacrosGiven) {}

  void find(std::vector<LeftOut> &found) {
    std::vector<Conditional> open;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
      const StringRef keyword = tokens.directiveAt(index);
      if (keyword.starts_with("if"))
        open.emplace_back();
      if (open.empty())
        continue;
      if (keyword == "endif") {
        open.pop_back();
      } else if (keyword.starts_with("if") || keyword.starts_with("el")) {
        Directive &directive = open.back().emplace_back(index, index + 1);
        while (directive.end < tokens.size() && !tokens[directive.end].startsLine)
          ++directive.end;
        index = directive.end - 1;
      } else if (file.isSkipped(tokens[index].offset)) {
        const auto blocker = llvm::find_if(open, [&](const Conditional &conditional) {
          return file.isSkipped(tokens[conditional.back().end].offset - 1);
        });
        if (blocker != open.end())
          consider(index, *blocker, found);
      }
    }
  }

private:
  /// Programmatic dependent launch lets a grid start early and wait later. It touches no memory.
  [[nodiscard]] bool onlyOrdersGrids(Directive branch) const {
    for (std::size_t index = branch.end; index < tokens.size(); ++index) {
      const StringRef text = tokens[index].text;
      if (tokens[index].isInDirective)
        return tokens.directiveAt(index).starts_with("e");
      if (!llvm::is_contained({"cudaGridDependencySynchronize",
                               "cudaTriggerProgrammaticLaunchCompletion", "asm", "volatile", "(",
                               ")", ";", "::", ":", "\"memory\""},
                              text) &&
          !text.starts_with("\"griddepcontrol."))
        return false;
    }
    return false;
  }

  [[nodiscard]] std::optional<Content> contentAt(std::size_t index, Directive branch) const {
    const RawToken &token = tokens[index];
    if (token.isOnDevice && onlyOrdersGrids(branch))
      return std::nullopt;
    if (tokens.callsRuntime(index))
      return token.text.ends_with("LastError") ? Content::Check : Content::Call;
    if (tokens.opensLaunch(index))
      return token.isInDirective ? Content::LaunchMacro : Content::Work;
    if (tokens.definesKernel(index) && !token.isInDirective)
      return Content::Work;
    // An atomic of the program's own stands in for what older GPUs lack.
    const bool isAtomic = llvm::any_of(llvm::seq(index, index + 6), [&](std::size_t at) {
      return tokens[at].text.starts_with("atomic");
    });
    const bool isOnDevice = token.text == "__device__" ? !isAtomic && !token.isInDirective
                                                       : index == branch.end && token.isOnDevice;
    return isOnDevice ? std::optional(Content::DeviceCode) : std::nullopt;
  }

  void consider(std::size_t index, const Conditional &blocker, std::vector<LeftOut> &found) {
    const Directive branch = blocker.back();
    const std::optional<Content> content = contentAt(index, branch);
    const bool isCall = content == Content::Call || content == Content::Check;
    if (!content || (!isCall && !focus.isOn(file.path)))
      return;
    const unsigned offset = tokens[index].offset;
    LeftOut &left = found.emplace_back(
        placeAt(offset),
        std::pair(placeAt(tokens[branch.begin].offset).line, placeAt(endOf(offset)).line),
        std::string(tokens[branch.begin].text.begin(), tokens[branch.end - 1].text.end()));
    left.isLaunchMacro = content == Content::LaunchMacro;
    const bool isWork = content == Content::Work || left.isLaunchMacro;
    if (const auto use = lastUseOf(architectureMacro, blocker)) {
      left.way = isCall && !tokens[index].isOnDevice ? hostSide()
                                                     : otherSide(*use, branch, isWork || isCall);
      left.isOwed = focus.isOn(file.path);
    } else if (content == Content::Check) {
      // The header that is missing may well be what switches the check on.
      left.way = transcript.lacksOwnHeader() ? withMacros(blocker) : std::nullopt;
      if (left.way)
        left.way->decidesStatus = true;
    } else if ((!isCall || tokens[index].text.starts_with("cudaMem")) && focus.isOn(file.path)) {
      left.way = withMacros(blocker);
      left.isOwed = isWork && !areMacrosGiven;
    }
  }

  [[nodiscard]] Place placeAt(unsigned offset) const {
    const clang::SourceManager &sources = transcript.preprocessor.getSourceManager();
    return placeOf(sources, sources.getComposedLoc(file.id, offset));
  }

  [[nodiscard]] unsigned endOf(unsigned offset) const {
    return llvm::find_if(file.skipped, [&](const auto &range) { return offset < range.second; })
        ->second;
  }

  [[nodiscard]] std::optional<std::size_t> lastUseOf(StringRef name,
                                                     const Conditional &conditional) const {
    for (const Directive &directive : llvm::reverse(conditional))
      for (std::size_t index = directive.end - 1; index > directive.begin; --index)
        if (tokens[index].text == name)
          return index;
    return std::nullopt;
  }

  /// The value that takes in the branch, if the macro at an index is compared with a number.
  [[nodiscard]] std::optional<std::int64_t> valueAt(std::size_t use, Directive branch,
                                                    std::int64_t step) const {
    const std::size_t comparison = use + (tokens[use + 1].text == ")" ? 2 : 1);
    std::int64_t number = 0;
    if (tokens[comparison].text.find_first_of("<>=") == StringRef::npos ||
        tokens[comparison + 1].text.getAsInteger(0, number))
      return std::nullopt;
    return valueFor(tokens[comparison].text, number, step, use > branch.begin);
  }

  /// The system's headers must not see a reserved macro change, so in the user's files it takes
  /// another name. Gives that name.
  std::string detach(Configuration &way, StringRef name) const {
    if (!name.starts_with("_"))
      return name.str();
    for (const Transcript::File &each : transcript.files) {
      const Tokens &written = transcript.tokensOf(each.id);
      for (std::size_t index = 0; index < written.size(); ++index)
        if (written[index].text == name)
          way.edits[each.path][written[index].offset] = "Q";
    }
    return "Q" + name.drop_front().str();
  }

  [[nodiscard]] Configuration hostSide() const {
    Configuration way{
        .isHostSide = true, .decidesStatus = true, .description = "as the host's compiler sees it"};
    detach(way, architectureMacro);
    return way;
  }

  [[nodiscard]] std::optional<Configuration> otherSide(std::size_t use, Directive branch,
                                                       bool isWork) const {
    const std::optional<std::int64_t> value = valueAt(use, branch, 10);
    if (!value || *value < 100)
      return isWork ? std::optional(hostSide()) : std::nullopt;
    Configuration way{.description = join("with ", architectureMacro, " at ", *value)};
    way.flags.preprocessor = {"-D", join(detach(way, architectureMacro), "=", *value)};
    way.architecture = *value;
    if (*value >= firstWithClusters)
      way.flags.architecture = "sm_90";
    return way;
  }

  /// A macro that the program leaves to its build.
  [[nodiscard]] bool isFree(const RawToken &token) const {
    static const llvm::Regex otherLanguage("HIP|ROCM|SYCL|OPENCL");
    return token.isWord &&
           !llvm::is_contained({"defined", "true", "false", "and", "or", "not"}, token.text) &&
           !transcript.preprocessor.getIdentifierInfo(token.text)->hadMacroDefinition() &&
           !otherLanguage.match(token.text);
  }

  [[nodiscard]] std::optional<Configuration> withMacros(const Conditional &conditional) const {
    Configuration way;
    std::vector<std::string> definitions;
    const Directive branch = conditional.back();
    for (const Directive &directive : conditional) {
      bool isNegated = tokens[directive.begin + 1].text.ends_with("ndef");
      for (std::size_t index = directive.begin + 2; index < directive.end; ++index) {
        const StringRef text = tokens[index].text;
        isNegated = text == "!" || (isNegated && text != "&&" && text != "||");
        const std::optional<std::int64_t> value = valueAt(index, branch, 1);
        // The branch's own condition must come true, and those before it false.
        const bool helps = value ? *value != 0 : (directive.begin == branch.begin) != isNegated;
        // The parser defines this one, and nvcc does not.
        if (text == "__clang__" && !helps) {
          detach(way, text);
          definitions.push_back(cuvet::join("-U", text));
        }
        if (!isFree(tokens[index]) || !helps)
          continue;
        definitions.push_back(join("-D", text, value ? join("=", *value) : ""));
        way.flags.preprocessor.insert(way.flags.preprocessor.end(),
                                      {"-D", join(detach(way, text), "=", value.value_or(1))});
      }
    }
    way.description = "with " + llvm::join(definitions, " ");
    return definitions.empty() ? std::nullopt : std::optional(way);
  }

  Transcript &transcript;
  const Transcript::File &file;
  const Tokens &tokens;
  ir::Focus &focus;
  bool areMacrosGiven;
};

} // namespace

std::vector<LeftOut> findLeftOut(Transcript &transcript, ir::Focus &focus, bool areMacrosGiven) {
  std::vector<LeftOut> found;
  for (const Transcript::File &file : transcript.files) {
    // A file's second inclusion is cut short by its guard, and loses nothing.
    const bool isFirst =
        &*std::ranges::find(transcript.files, file.path, &Transcript::File::path) == &file;
    if (isFirst && !file.skipped.empty())
      Finder(transcript, file, focus, areMacrosGiven).find(found);
  }
  return found;
}

} // namespace cuvet::frontend
