#include "tool/server/Input.h"

#include "tool/project/ParseJson.h"
#include "tool/report/Report.h"

namespace cuvet::server {
namespace {

namespace lsp = llvm::lsp;

llvm::Error checkMessage(llvm::StringRef message) {
  auto value = parseJson(message);
  if (!value)
    return llvm::make_error<lsp::LSPError>("the message is not valid JSON: " +
                                               llvm::toString(value.takeError()),
                                           lsp::ErrorCode::ParseError);
  const llvm::json::Object *object = value->getAsObject();
  if (object && object->getString("jsonrpc") == "2.0" &&
      (object->getString("method") || (object->get("id") && !object->get("method"))))
    return llvm::Error::success();
  return llvm::make_error<lsp::LSPError>("the message is not one of JSON-RPC 2.0",
                                         lsp::ErrorCode::InvalidRequest);
}

} // namespace

Input::Input(std::function<void()> idle, std::function<void(llvm::Error)> refuse)
    : idle(std::move(idle)), refuse(std::move(refuse)) {
  // A message that waited in the stream's buffer would be hidden from `poll`.
  std::setvbuf(stdin, nullptr, _IONBF, 0);
}

llvm::LogicalResult Input::readStandardMessage(std::string &message) {
  idle();
  if (file.readStandardMessage(message).failed())
    return llvm::failure();
  // Neovim sends a buffer's stray bytes as they are.
  message = asUtf8(message);
  if (llvm::Error error = checkMessage(message)) {
    refuse(std::move(error));
    return llvm::failure();
  }
  return llvm::success();
}

} // namespace cuvet::server
