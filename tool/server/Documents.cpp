#include "tool/server/Documents.h"

#include "tool/project/Files.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace cuvet::server {

using llvm::lsp::URIForFile;

void Documents::set(Document document) {
  close(document.uri);
  order.push_front(document.uri);
  open[order.front()] = std::move(document);
}

void Documents::close(const URIForFile &uri) {
  std::erase(order, uri);
  open.erase(uri);
  renew();
}

void Documents::closeAll() {
  order.clear();
  open.clear();
  renew();
}

void Documents::renew() {
  worker.reset();
  done = 0;
}

const Document *Documents::find(const URIForFile &uri) const {
  const auto found = open.find(uri);
  return found == open.end() ? nullptr : &found->second;
}

Texts Documents::buffers() const {
  Texts texts;
  for (const auto &[uri, document] : open)
    texts.hold(absolutePath(uri.file()), document.text);
  return texts;
}

void Documents::start() {
  // Its process group holds the workers and the solvers that it starts, which go with it.
  const WorkerLimits limits{
      .seconds = options.limits.seconds, .startsPrograms = true, .killsGroup = true};
  worker.emplace(limits, [&] {
    // No program that it runs may take the editor's messages.
    dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    return fieldsAsText(Analysis::of(absolutePath(order[done].file()), buffers(), options));
  });
}

void Documents::work(llvm::function_ref<void(const Document &)> analysed) {
  for (;;) {
    const int pipe = worker ? worker->pipe() : -1;
    std::array<pollfd, 2> sources{{{STDIN_FILENO, POLLIN}, {pipe, POLLIN}}};
    // Messages come first, so that a burst of edits starts one analysis.
    const bool hasWork = pipe < 0 && done < order.size();
    if (poll(sources.data(), sources.size(), hasWork ? 0 : -1) < 0)
      continue;
    if (sources[0].revents != 0)
      return;
    if (!worker) {
      start();
    } else if (std::optional<WorkerResult> result = worker->read()) {
      worker.reset();
      Document &document = open.at(order[done++]);
      Analysis analysis = result->failure.empty()
                              ? fieldsFromText<Analysis>(std::move(result->output))
                              : Analysis{.failure = result->failure};
      if (!document.analysis || fieldsAsText(*document.analysis) != fieldsAsText(analysis)) {
        document.analysis = std::move(analysis);
        analysed(document);
      }
    }
  }
}

} // namespace cuvet::server
