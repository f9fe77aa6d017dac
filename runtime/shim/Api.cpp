#include "runtime/shim/Api.h"

#include "runtime/host/HostMemory.h"
#include "runtime/host/Session.h"
#include "runtime/journal/KernelName.h"
#include "runtime/shim/HostGuard.h"
#include "runtime/shim/Watcher.h"
#include "runtime/track/Errors.h"

namespace cuvet::runtime {
namespace {

using Kind = CallInfo::Kind;
using Role = Returned::Role;
using GraphStep = CallInfo::GraphStep;

Watcher &watcher() { return lasting<Watcher>(); }

Streams &streams() { return lasting<Streams>(); }

/// A call of the program's, from its entry to its exit. The runtime's calls to the driver nest in
/// it.
class Call {
public:
  Call(const CallInfo &info, bool isRuntime, const Sanitizer_CallbackData &data)
      : info(info), request(info.decode ? info.decode(data.functionParams) : Request{}),
        launch{.hasLastError = isRuntime} {}

  void enter(const Sanitizer_CallbackData &data) {
    lasting<HostGuard>().enterCall();
    if (mayQueue())
      watcher().disturb();
    watcher().catchUp();
    // Deeper in, the runtime's own frames would make one call look like several.
    if (info.kind == Kind::Launch || info.kind == Kind::Allocate || info.kind == Kind::Free)
      stack();
    switch (info.kind) {
    case Kind::Copy:
      postCopy(data.context);
      break;
    case Kind::Free:
      queueFree(data);
      break;
    case Kind::Allocate:
    case Kind::MeasureMemory:
      watcher().makeRoom();
      break;
    case Kind::BeginCapture:
      watcher().standDown();
      ++watcher().captures;
      break;
    case Kind::Graph:
    case Kind::DeprecatedLaunch:
      watcher().standDown();
      break;
    case Kind::Share:
      watcher().written.forgetAll();
      break;
    default:
      break;
    }
  }

  void leave(const Sanitizer_CallbackData &data, Status status) {
    lasting<Inventory>().describeNewContexts();
    if (info.kind != Kind::Launch)
      watcher().catchUp(isSticky(status));
    if ((info.kind == Kind::EndCapture && watcher().captures > 0) ||
        (info.kind == Kind::BeginCapture && status != 0))
      --watcher().captures;
    if (info.kind == Kind::LastError || info.kind == Kind::ErrorText) {
      session().post(Fetched{stack().caller, info.kind == Kind::LastError, status});
    } else if (info.kind == Kind::Launch) {
      // The runtime may refuse a launch without asking the driver.
      if (!hasLaunched) {
        describeLaunch(request, data);
        postLaunch(data, status);
      }
    } else if (status != 0 || info.kind == Kind::Allocate || info.kind == Kind::Copy) {
      postResult(status);
    }
    if (info.kind == Kind::Copy && status == 0) {
      noteArrayCopy();
      queueTransfer(data);
    }
    if (mayQueue())
      watcher().disturb();
    lasting<HostGuard>().leaveCall(watcher().isIdle());
  }

  /// The driver's calls, which nest in the runtime's.
  void enterDriver(const CallInfo &call, const Sanitizer_CallbackData &data) {
    if (call.kind == Kind::Launch) {
      const Request asked = call.decode(data.functionParams);
      const char *name = describeLaunch(asked, data);
      function = asked.function;
      isLaunching = true;
      stream = streamNamed(asked.stream, call.isPerThread);
      launch.excuse =
          watcher()
              .enter(launch, name, asked, data.context, frames, streams().mayOverlap(stream))
              .value_or(Excuse{});
    } else if (call.graphStep == GraphStep::Launch) {
      const Request asked = call.decodeGraph(data.functionParams);
      stream = streamNamed(asked.stream, call.isPerThread);
      stack();
      watcher().disturb();
      hasCloneGraph =
          watcher().enterGraph(asked, data.context, frames, streams().mayOverlap(stream));
    }
  }

  void leaveDriver(const CallInfo &call, const Sanitizer_CallbackData &data, Status status) {
    if (call.kind == Kind::Launch) {
      isLaunching = false;
      postLaunch(data, status);
      std::vector<Span> used = watcher().leave();
      if (status == 0 && isCapturing())
        watcher().followCapture(call.decode(data.functionParams).stream, data.context,
                                launch.caller);
      else if (status == 0)
        streams().queue(stream, {used.empty() ? "" : "'" + kernelNameOf(mangled) + "'",
                                 launch.caller.site, std::move(used)});
    } else if (call.graphStep == GraphStep::Launch) {
      std::vector<Job> jobs = watcher().leaveGraph(hasCloneGraph && status == 0);
      // A graph that was not followed may have ordered other streams through its events.
      if (jobs.empty())
        streams().follow({Queueing::Kind::WaitForAll}, false, false);
      streams().queueGraph(stream, std::move(jobs));
    } else if (status == 0 && call.decodeGraph) {
      watcher().followGraph(call, call.decodeGraph(data.functionParams), data.context,
                            stack().caller);
    } else if (status == 0 && call.queueing) {
      const Queueing step = call.queueing(data.functionParams);
      const bool isCreation =
          step.kind == Queueing::Kind::Create || step.kind == Queueing::Kind::CreateNonBlocking;
      streams().follow(step, call.isPerThread, isCreation && stack().caller.owner != Owner::Vendor);
      if (call.name == "cuCtxSynchronize")
        watcher().noteWait();
    }
  }

  void beginLaunch(const Sanitizer_LaunchData &data) {
    // The driver launches kernels of its own, as for some copies.
    if (isLaunching) {
      watcher().begin(launch, data);
    } else if (info.kind == Kind::DeprecatedLaunch) {
      watcher().written.forgetAll();
      session().post(RanUntraced{Excuse::Reason::Deprecated});
    }
  }

  const Stack &stack() {
    if (!frames)
      frames = currentStack();
    return *frames;
  }

  const CallInfo &info;
  Transfer transfer;
  /// The graph that runs is cuvet's copy, whose nodes are accounted for.
  bool hasCloneGraph = false;

private:
  [[nodiscard]] bool mayQueue() const {
    return info.kind != Kind::Launch && info.kind != Kind::LastError &&
           info.kind != Kind::ErrorText && !info.name.ends_with("GraphLaunch") &&
           !info.name.ends_with("CallConfiguration") && !info.name.ends_with("GetKernel");
  }

  static bool isCapturing() { return watcher().captures > 0; }

  void queueTransfer(const Sanitizer_CallbackData &data) {
    const bool isAsync = info.name.ends_with("Async");
    if (isAsync && !info.queueing)
      return;
    const Queueing step = isAsync ? info.queueing(data.functionParams) : Queueing{};
    if (isCapturing())
      return watcher().followCapture(step.stream, data.context, stack().caller);
    streams().queue(
        streamNamed(step.stream, info.isPerThread),
        {info.name, stack().caller.site,
         stack().caller.owner == Owner::Vendor ? std::vector<Span>() : transfer.spans()});
    if (transfer.writesPageableMemory ||
        (!isAsync && (transfer.usesHostMemory || transfer.isEmpty())))
      streams().follow({Queueing::Kind::WaitForStream, step.stream}, info.isPerThread, false);
  }

  /// Before the call, while the buffer is still known.
  void queueFree(const Sanitizer_CallbackData &data) {
    const Address end = session().read([&](const Allocations &all) {
      const Allocation *buffer = all.liveAt(request.address);
      return buffer && buffer->start == request.address ? buffer->end() : 0;
    });
    if (end && info.name.ends_with("Async") && !isCapturing() &&
        stack().caller.owner != Owner::Vendor)
      streams().queue(
          streamNamed(info.queueing(data.functionParams).stream, info.isPerThread),
          {info.name, stack().caller.site, {{request.address, end, Span::Write}}, true});
  }

  /// Returns the kernel's mangled name.
  const char *describeLaunch(const Request &asked, const Sanitizer_CallbackData &data) {
    launch.caller = stack().caller;
    auto &inventory = lasting<Inventory>();
    const bool isNamed =
        std::string_view(data.functionName).find("KernelEx") == std::string_view::npos;
    const KernelSeen &kernel = isNamed || !asked.function
                                   ? inventory.kernelNamed(isNamed ? data.symbolName : nullptr)
                                   : inventory.kernelOf(data.context, asked.function);
    launch.kernel = kernel.id;
    // Programs repeat a launch many times, and looking up an address takes the loader's lock.
    thread_local std::pair<Address, bool> last;
    if (request.entry != last.first)
      last = {request.entry, request.entry && !objectAt(request.entry)};
    launch.isByHandle = last.second;
    launch.grid = asked.grid;
    launch.block = asked.block;
    launch.sharedBytes = asked.sharedBytes;
    launch.fate = Launched::Fate::Captured;
    return mangled = kernel.mangled.c_str();
  }

  void postLaunch(const Sanitizer_CallbackData &data, Status status) {
    hasLaunched = true;
    launch.status = status;
    if (status != 0 && launch.fate != Launched::Fate::Patched) {
      launch.fate = Launched::Fate::Rejected;
      if (const auto context = lasting<Inventory>().context(data.context))
        launch.limits = function && !isSticky(status)
                            ? lasting<Inventory>().inspect(*context, function).limits
                            : context->limits;
    }
    session().post(launch);
  }

  void postCopy(CUcontext context) {
    if (stack().caller.owner == Owner::Vendor)
      return;
    for (Side *side : {&request.target, &request.source}) {
      const auto [isCudas, isFreed] = session().read([&](const Allocations &allocations) {
        const Allocation *live = allocations.liveAt(side->address);
        return std::pair(live && live->space != Space::Registered,
                         allocations.freedAt(side->address) != nullptr);
      });
      if (side->address && !isCudas)
        side->where = isFreed ? locateThoroughly(side->address, stack(), context)
                              : locate(side->address, stack());
    }
    session().post(Copying{stack().caller, info.name, request.target, request.source});
  }

  /// The driver does not announce what a copy from an array writes, and each version of it tells of
  /// a batch in another way.
  void noteArrayCopy() const {
    const Side &target = request.target;
    const auto mentions = [&](const char *word) {
      return info.name.find(word) != std::string::npos;
    };
    if (request.source.declared != Side::Declared::Absent || !mentions("Memcpy"))
      return;
    if (target.declared != Side::Declared::Absent)
      watcher().written.filled(target.address + target.offset, target.span);
    else if (mentions("FromArray") || mentions("Batch") || mentions("AtoD") || mentions("2D") ||
             mentions("3D"))
      watcher().written.forgetAll();
  }

  void postResult(Status status) {
    const Role role = info.kind == Kind::Allocate ? Role::Allocate
                      : info.kind == Kind::Free   ? Role::Free
                      : info.kind == Kind::Copy   ? Role::Copy
                      : info.kind == Kind::Query  ? Role::Query
                                                  : Role::Other;
    session().post(
        Returned{stack().caller, info.name, role, status, request.address, request.size,
                 role == Role::Free ? locateOnHost(request.address, stack()) : Whereabouts{}});
  }

  Request request;
  Launched launch;
  std::shared_ptr<const Stack> frames;
  CUfunction function = nullptr;
  const char *mangled = "";
  Address stream = 0;
  bool isLaunching = false;
  bool hasLaunched = false;
};

// Plain values, because the program's destructors call CUDA after a thread's objects are gone.
thread_local unsigned depth = 0;
thread_local Call *current = nullptr;

} // namespace

void onApiCall(bool isRuntime, Sanitizer_CallbackId id, const Sanitizer_CallbackData &data) {
  const CallInfo &info = describeCall(isRuntime, id, data.functionName);

  if (data.callbackSite == SANITIZER_API_ENTER) {
    if (depth++ == 0) {
      current = new Call(info, isRuntime, data);
      current->enter(data);
    }
    if (!isRuntime)
      current->enterDriver(info, data);
    return;
  }
  // The call that loaded the shim was entered unseen.
  if (depth == 0)
    return;
  const bool hasStatus = data.functionReturnValue && info.kind != Kind::ErrorText;
  const Status status = hasStatus ? *static_cast<const Status *>(data.functionReturnValue) : 0;
  if (!isRuntime)
    current->leaveDriver(info, data, status);
  if (depth == 1) {
    current->leave(data, status);
    delete std::exchange(current, nullptr);
  }
  --depth;
}

void onLaunchBegun(const Sanitizer_LaunchData &data) {
  if (current)
    current->beginLaunch(data);
}

void onTransfer(const Rows &target, const Rows &source) {
  if (current && current->info.kind == Kind::Copy)
    current->transfer.add(target, source);
}

bool isGraphAccountedFor() {
  return current && (current->hasCloneGraph || current->info.name.ends_with("GraphUpload") ||
                     current->info.name.find("Instantiate") != std::string::npos);
}

OuterCall outerCall() {
  return current ? OuterCall{current->info.name, current->stack().caller} : OuterCall{};
}

} // namespace cuvet::runtime
