#include "tool/frontend/repair/KnownNames.h"

#include <clang/Tooling/Inclusions/StandardLibrary.h>
#include <llvm/Support/Regex.h>

#include <array>

namespace cuvet::frontend {
namespace {

using llvm::StringRef;

struct Known {
  StringRef pattern;
  /// `\0` stands for the name, and `\1` for the pattern's first group.
  StringRef declaration;
};

constexpr std::array known{
    // The launch checks of NVIDIA's samples and of the frameworks.
    Known{"(get|print)LastCudaError|cutilCheckMsg(AndSync)?|CUT_CHECK_ERROR|"
          "MSHADOW_CUDA_POST_KERNEL_CHECK",
          "#define \\0(...) __cuvet::look(cudaGetLastError())"},
    Known{"CUDA_POST_KERNEL_CHECK", "#define \\0 __cuvet::look(cudaGetLastError())"},
    // Qt's keywords.
    Known{"Q_OBJECT", "#define Q_OBJECT\n#define slots\n#define signals public\n#define emit"},
    // Bindings to Python become templates that are never used, so that what they export counts as
    // called from outside.
    Known{"PYBIND11_MODULE",
          "#define \\0(name, module) template <class T> CUVET_NEW_FUNCTION(T module)"},
    Known{"CUDA_(1D_)?KERNEL_LOOP",
          "#define \\0(i, n) for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); "
          "i += blockDim.x * gridDim.x)"},
    // Numbers of Windows, OpenGL and OpenCV.
    Known{"BYTE|UCHAR|UINT8|uchar|uint8|GLubyte|GLboolean", "typedef unsigned char \\0;"},
    Known{"WORD|USHORT|UINT16|uint16|GLushort", "typedef unsigned short \\0;"},
    Known{"DWORD|UINT|ULONG|UINT32|uint32|GLuint|GLenum", "typedef unsigned \\0;"},
    Known{"UINT64|ULONGLONG|uint64", "typedef unsigned long long \\0;"},
    Known{"BOOL|INT|LONG|INT32|int32|errno_t|GLint|GLsizei", "typedef int \\0;"},
    Known{"INT64|LONGLONG|int64", "typedef long long \\0;"},
    Known{"_?TCHAR|CHAR|GLchar", "typedef char \\0;"}, Known{"FLOAT|GLfloat", "typedef float \\0;"},
    Known{"GLdouble", "typedef double \\0;"},
    // Visual C++'s library.
    Known{"(f?printf|[fs]?scanf)_s", "#define \\0 \\1"},
    Known{"_(snprintf|strdup|isnan|finite)", "#define \\0 \\1"},
    Known{"_tmain", "#define _tmain main"},
    Known{"(fopen|freopen|sprintf|strn?cpy|strcat|memcpy|localtime|ctime|gets|_itoa)_s|_?getch|_?"
          "itoa|"
          "_?stricmp|_?strnicmp",
          "template <class... Arguments> int \\0(Arguments &&...);"},
    Known{"GetTickCount(64)?|QueryPerformance(Counter|Frequency)|LARGE_INTEGER|Sleep",
          "#include <windows.h>"},
    Known{"TRUE", "#define TRUE 1"}, Known{"FALSE", "#define FALSE 0"},
    // What other systems' headers bring in with them.
    Known{"gettimeofday|timeval", "#include <sys/time.h>"},
    Known{"u?sleep|getopt|optarg|optind|getpid", "#include <unistd.h>"}};

} // namespace

std::optional<std::string> knownDeclaration(StringRef scope, StringRef name) {
  if (scope.empty())
    for (const auto &[pattern, declaration] : known)
      if (llvm::Regex(("^(" + pattern + ")$").str()).match(name))
        return llvm::Regex(pattern).sub(declaration, name) + "\n";
  // The name may be in a namespace that the file has opened.
  for (const StringRef within : {scope, StringRef("std::"), StringRef("std::chrono::")})
    if (const auto symbol = clang::tooling::stdlib::Symbol::named(within, name);
        symbol && (scope.empty() || within == scope))
      if (const auto header = symbol->header())
        return "#include " + header->name().str() + "\n";
  return std::nullopt;
}

bool isVectorArithmetic(StringRef header) {
  return header.ends_with("helper_math.h") || header.ends_with("cutil_math.h");
}

bool isLibraryHeader(StringRef name) {
  return llvm::Regex(
             "(^|[/\\])(wb\\.h|book\\.h|cpu_(anim|bitmap)|helper_|cutil|stb_|lodepng|opencv|torch|"
             "aten|c10|mpi\\.h|windows|conio|stdafx|pch\\.h|gl|sdl|cimg|easybmp|nv|npp|"
             "cu(blas|dnn|fft|rand|solver|sparse))|timer",
             llvm::Regex::IgnoreCase)
      .match(name);
}

} // namespace cuvet::frontend
