// The editor's messages, and the waiting for them.
#pragma once

#include <llvm/Support/LSP/Transport.h>

#include <functional>

namespace cuvet::server {

/// LLVM's transport blocks on its input, and stops at a message that is not JSON-RPC. This one lets
/// the server work until a message comes, and passes on only sound ones.
class Input : public llvm::lsp::JSONTransportInput {
public:
  /// `idle` returns once the standard input can be read. `refuse` is told of each unsound message.
  Input(std::function<void()> idle, std::function<void(llvm::Error)> refuse);

  [[nodiscard]] bool hasError() const override { return file.hasError(); }
  [[nodiscard]] bool isEndOfInput() const override { return file.isEndOfInput(); }
  llvm::LogicalResult readStandardMessage(std::string &message) override;
  llvm::LogicalResult readDelimitedMessage(std::string &message) override {
    return file.readDelimitedMessage(message);
  }

private:
  llvm::lsp::JSONTransportInputOverFile file{stdin};
  std::function<void()> idle;
  std::function<void(llvm::Error)> refuse;
};

} // namespace cuvet::server
