#include "tool/frontend/StandIns.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

namespace cuvet::frontend {

std::optional<std::string> standInFor(llvm::StringRef header) {
  // A project may have a folder of its own that is called `torch`.
  static const llvm::Regex torch("^((ATen|c10|THC?|torch/(csrc|headeronly|nn|serialize))/.*|torch/"
                                 "(all|autograd|cuda|custom_class|"
                                 "extension|library|python|script|torch|types|version))\\.c?u?h$");
  if (!torch.match(header) || header.starts_with("ATen/native/"))
    return std::nullopt;
  if (header.ends_with("/KernelUtils.h") || header.contains("DeviceUtils"))
    return "#include <cuvet_torch/kernels.h>\n";
  if (header.contains("Atomic") || header.contains("ApplyUtils"))
    return "#include <cuvet_torch/atomics.h>\n";
  return "#include <cuvet_torch.h>\n";
}

bool seemsToUseTorch(llvm::StringRef source) {
  return llvm::any_of(
      std::array{"<torch/", "<ATen/", "<c10/", "torch::", "at::Tensor", "at::cuda::"},
      [&](llvm::StringRef sign) { return source.contains(sign); });
}

} // namespace cuvet::frontend
