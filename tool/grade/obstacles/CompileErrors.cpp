#include "tool/grade/obstacles/CompileErrors.h"

#include "tool/frontend/MissingIncludes.h"
#include "tool/frontend/text/Tokens.h"
#include "tool/project/Files.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

namespace cuvet::grade {
namespace {

using Kind = Obstacle::Kind;
using llvm::StringRef;

/// Later errors tend to follow from the first.
constexpr std::size_t mostErrors = 3;

Place placeOf(const std::string &path, StringRef text, const frontend::RawToken &token) {
  const std::vector<StringRef> lines = linesOf(text.take_front(token.offset + 1));
  return {path, static_cast<unsigned>(lines.size()), static_cast<unsigned>(lines.back().size()),
          static_cast<unsigned>(token.text.size())};
}

std::optional<Obstacle> judgeInclude(Place place, StringRef name, bool isQuoted) {
  if (isWellKnownHeader(name))
    return std::nullopt;
  if (const auto meant = frontend::standardHeaderLike(name); meant && !isQuoted)
    return Obstacle{Kind::MissingHeader, std::move(place),
                    join("there is no header '", name, "'; '", *meant, "' may be meant")};
  if (!isQuoted)
    return std::nullopt;
  return Obstacle{Kind::MissingHeader, std::move(place),
                  join("the header '", name, "' is in neither the submission nor the starter")};
}

/// Clang takes the spaces that a word processor leaves for ordinary ones, and nvcc does not.
std::optional<llvm::UTF32> oddSpaceAt(StringRef token) {
  const llvm::UTF8 *start = token.bytes_begin();
  llvm::UTF32 code = 0;
  if (llvm::convertUTF8Sequence(&start, token.bytes_end(), &code, llvm::strictConversion) ==
          llvm::conversionOK &&
      ((code >= 0x2000 && code <= 0x200A) ||
       llvm::is_contained<llvm::UTF32>({0xA0, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000}, code)))
    return code;
  return std::nullopt;
}

/// Whether the declaration that goes on from an index has an `=`.
bool hasInitialiser(const frontend::Tokens &tokens, std::size_t index) {
  for (int depth = 0; index < tokens.size() && depth >= 0; ++index) {
    const StringRef text = tokens[index].text;
    if (text == ";" || text == "{" || (text == "=" && depth == 0))
      return text == "=";
    depth += static_cast<int>(text == "(") - static_cast<int>(text == ")");
  }
  return false;
}

/// What nvcc rejects at a token and cuvet's parser lets pass; empty if nothing.
std::string mistakeAt(const frontend::Tokens &tokens, std::size_t index, bool isInKernel) {
  const StringRef text = tokens[index].text;
  const StringRef next = tokens[index + 1].text;
  if (const auto code = oddSpaceAt(text))
    return llvm::formatv("the character U+{0:X-4} looks like a space, but is not allowed in code",
                         *code);
  if (text == "__shared__" && hasInitialiser(tokens, index))
    return "a __shared__ variable cannot have an initialiser";
  if (text == "return" && isInKernel && next != ";" &&
      (tokens[index + 2].text == ";" || next == "-" || tokens[index + 2].text == "["))
    return "a kernel cannot return a value";
  return "";
}

void readFile(const std::string &path, StringRef text, llvm::ArrayRef<std::string> missingHeaders,
              std::vector<Obstacle> &obstacles) {
  const frontend::Tokens tokens(text);
  llvm::StringSet<> said;
  // How many conditions deep the text is, from an `#if 0`.
  unsigned switchedOff = 0;
  bool isInKernel = false;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const frontend::RawToken &token = tokens[index];
    const StringRef directive = tokens.directiveAt(index);
    const frontend::RawToken &operand = tokens[index + 2];
    if (directive.starts_with("if") && (switchedOff > 0 || operand.text == "0")) {
      ++switchedOff;
    } else if (switchedOff > 0) {
      switchedOff -= directive == "endif" || (switchedOff == 1 && directive.starts_with("el"));
    } else if (directive == "include") {
      const StringRef rest = text.substr(operand.offset + 1);
      if (const StringRef name = rest.take_front(rest.find_first_of(">\"\n"));
          llvm::is_contained(missingHeaders, name))
        if (auto obstacle = judgeInclude(placeOf(path, text, operand), name, operand.text != "<"))
          obstacles.push_back(std::move(*obstacle));
    } else if (!token.isInDirective) {
      // A lambda or a class in a kernel has returns of its own.
      const bool leavesKernel = (token.text == "}" && !tokens[index + 1].isInBraces) ||
                                token.text == "struct" || token.text == "class" ||
                                (token.text == "]" && llvm::is_contained({"(", "{", "__device__"},
                                                                         tokens[index + 1].text));
      isInKernel = tokens.definesKernel(index) || (isInKernel && !leavesKernel);
      if (std::string mistake = mistakeAt(tokens, index, isInKernel);
          !mistake.empty() && said.insert(mistake).second)
        obstacles.push_back({Kind::Compile, placeOf(path, text, token), std::move(mistake)});
    }
  }
}

} // namespace

bool isWellKnownHeader(StringRef spelling) {
  static const llvm::Regex folder(
      R"((^|[/\])(opencv2?|torch|aten|c10|pybind11|numpy|gl|glfw|glut|opengl|glm|glad|sdl[23]?|sfml|)"
      R"(boost|eigen3?|gtest|catch2|benchmark|fmt|nlohmann|cutlass|cute|nvtx3|tbb|libwb|sys)[/\])",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex name(
      // Courses, books and NVIDIA's samples.
      "^(wb|gputk|book|(cpu|gpu)_(anim|bitmap)|gl_helper|cutil.*|shr(utils|qatest)|"
      "helper_(cuda.*|functions|timer|math|string|image|gl)|"
      // The toolkit's, today or once.
      "cu(blas|dnn|fft|rand|solver|sparse|tensor|pti|printf).*|npp.*|nccl|nv(ml|jpeg|rtc|toolsext)|"
      "(device|math)_functions|sm_[0-9]+_.*|"
      // Libraries.
      "mpi|omp|mex|mat|jni|python|mkl.*|cblas|lapacke?|fftw3|png|jpeglib|stb_.*|lodepng|cimg|"
      "easybmp|"
      "cv|highgui|gl(u|ut|ew|fw3)?|freeglut|sdl.*|catch|doctest|"
      // Windows.
      "windows|conio|tchar|io|direct|process|intrin|stdafx|pch|targetver)\\.(h|hpp|cuh)$",
      llvm::Regex::IgnoreCase);
  return folder.match(spelling) || name.match(lastName(spelling));
}

std::vector<Obstacle> compileErrorsOf(const Units::Unit &unit, Units &units) {
  std::vector<Obstacle> obstacles;
  for (const std::string &file : unit.files)
    readFile(file, units.texts.at(file), unit.missingHeaders, obstacles);

  // C is read as C++, which is stricter.
  const bool isInDoubt = !unit.missingHeaders.empty() || unit.usesStandIns ||
                         !unit.fromBuild.empty() || unit.path.ends_with(".c");
  std::vector<Note> errors;
  for (const frontend::Unit::Error &error : unit.errors)
    if (!isInDoubt || error.kind != frontend::Unit::Error::Kind::Doubtful)
      errors.push_back(error);
  std::ranges::stable_sort(errors, {}, &Note::place);
  if (Project project = units.projectOf(unit); errors.empty() && !isInDoubt)
    errors =
        frontend::findMissingIncludes(unit, unit.path, units.setup, project, unit.configuration);
  for (const Note &error : llvm::ArrayRef(errors).take_front(mostErrors))
    obstacles.push_back({Kind::Compile, error.place, error.message});
  return obstacles;
}

} // namespace cuvet::grade
