// The task that drains a queue, and takes the runtime's mutex only while it launches.
#include "launch/children.h"

#include <cstring>
#include <deque>

#include "base/ending.h"
#include "base/patience.h"
#include "memory/transfer.h"

namespace cutocl::runtime {
namespace {

using namespace std::chrono_literals;

/// The task then lets other threads call the runtime, and the device catch up.
constexpr unsigned kLaunchesBetweenWaits = 256;
/// Between looks at the queue of a grid that may be waiting. Most end before the first.
constexpr std::chrono::microseconds kFirstPause = 2ms, kShortestPause = 20us, kLongestPause = 10ms;
constexpr std::chrono::seconds kSilentWait = 10s;

}  // namespace

/// What the kernels of one stream use in turn, and where their children run.
struct Nursery {
  std::shared_ptr<LaunchQueue> queue;
  Stream *stream = nullptr;
};

struct Children::State : Services {
  /// The stream's, with a queue of these contents.
  const Nursery &nursery_for(const Stream &stream, const QueueContents &contents) {
    Nursery &nursery = nurseries[stream.number];
    if (!nursery.stream) {
      nursery.stream = &heap.streams.make(cudaStreamNonBlocking);
      nursery.stream->runs_children = true;
    }
    if (!nursery.queue || nursery.queue->contents != contents)
      nursery.queue = std::make_shared<LaunchQueue>(stream.context, contents);
    return nursery;
  }

  std::map<unsigned, Nursery> nurseries;  // by the number of the stream
};

namespace {

void start_transfer(const Children::Services &services, Stream &stream, const QueuedWork &work) {
  cutoclQueuedTransfer given = {};
  std::memcpy(&given, work.parameter(0, sizeof given), sizeof given);
  const auto box = [](const cutoclQueuedBox &place) {
    return strided(place.start, place.row_pitch, place.slice_pitch);
  };
  const Copy copy = {box(given.to), box(given.from), {given.width, given.height, given.depth}};
  const Fill fill = {copy.to, copy.extent, static_cast<unsigned>(given.value)};
  const bool is_copy = work.launch.kernel == cutoclQueuedCopy;
  try {
    is_copy ? validate(services.memory, copy, cudaMemcpyDeviceToDevice)
            : validate(services.memory, fill);
  } catch (const Error &) {
    fail(cudaErrorIllegalAddress,
         concat("a kernel's ", is_copy ? "cudaMemcpyAsync" : "cudaMemsetAsync",
                " reaches outside every allocation"));
  }
  if (is_copy)
    enqueue(services.memory, services.heap, stream, copy);
  else
    enqueue(services.memory, services.heap, stream, fill);
}

void start_kernel(const Children::Services &services, Stream &stream, Kernel &kernel,
                  const QueuedWork &work) {
  std::vector<void *> arguments;
  size_t offset = 0;
  for (const module::Parameter &parameter : kernel.description.parameters) {
    offset = place_of(parameter, offset);
    arguments.push_back(work.parameter(offset, parameter.size));
    offset += parameter.size;
  }
  const auto sizes = [](const unsigned(&of)[3]) { return dim3(of[0], of[1], of[2]); };
  services.launch(stream, kernel,
                  make_shape(sizes(work.launch.grid), sizes(work.launch.block),
                             work.launch.shared_bytes, LaunchMode::Ordinary),
                  arguments.data());
}

/// Whether the event's command has ended, well or badly.
bool has_stopped(const ClEvent &event) try { return is_complete(event); } catch (const Error &) {
  return true;
}

/// A parent that waits in vain cannot be told from one that works, so this only speaks.
void say_is_stuck(const std::string &name) {
  say(concat("'", name, "' is still running, and its children have not ended in ",
             kSilentWait.count(), " s. If it waits for them, which CUDA does not promise to ",
             "work, it may never end here; move what follows the wait into a tail launch"));
}

/// A grid that has been queued, and that may launch.
struct Parent {
  explicit Parent(const Kernel &kernel)
      : name(kernel.description.source_name), may_wait(may_wait_for_children(&kernel)) {}

  std::string name;
  bool may_wait;
};

/// Runs the descendants of one grid. It fails without a message once a fault is known.
class Family {
public:
  Family(const std::shared_ptr<Children::State> &state, Nursery nursery, Parent parent)
      : state_(state), mutex_(state->mutex), faults_(nursery.stream->monitor.faults),
        nursery_(std::move(nursery)), parent_(std::move(parent)) {}

  /// Returns once all have ended. Whatever keeps one from running becomes the device's fault.
  void follow(const ClEvent &end_of_parent) noexcept try {
    collect(end_of_parent);
    run_waiting();
  } catch (const Error &error) {
    if (!error.message.empty())
      say(error.message);
    faults_->raise(error.code);
  } catch (const std::exception &error) {
    say(concat("cannot run the launches of '", parent_.name, "': ", error.what()));
    faults_->raise(cudaErrorLaunchFailure);
  }

private:
  template <class Step> auto locked(const Step &step) {
    const std::lock_guard lock(mutex_);
    const std::shared_ptr<Children::State> state = state_.lock();
    require(state && lockout() == cudaSuccess && !is_leaving_work(), cudaErrorCudartUnloading);
    return step(state);
  }

  void run_waiting() {
    while (!waiting_.empty())
      collect(locked([&](const auto &state) { return start_some(*state); }));
    nursery_.queue->rewind();
  }

  /// The same for the children of a grid that still runs. Returns the event of their end, and
  /// waits only for those that may launch in turn.
  ClEvent start_waiting() {
    ClEvent end;
    while (!waiting_.empty()) {
      end = locked([&](const auto &state) { return start_some(*state); });
      if (has_started_parent_)
        collect(end);
    }
    nursery_.queue->rewind();
    return end;
  }

  /// Stops after a kernel that may launch in turn. Returns the event of their end.
  ClEvent start_some(const Children::Services &services) {
    Stream &stream = *nursery_.stream;
    stream.launch_queue = nursery_.queue->buffer();
    parent_.may_wait = has_started_parent_ = false;
    for (unsigned i = 0; i < kLaunchesBetweenWaits && !waiting_.empty(); ++i) {
      const QueuedWork work = std::move(waiting_.front());
      waiting_.pop_front();
      if (work.launch.kernel == cutoclQueuedCopy || work.launch.kernel == cutoclQueuedFill) {
        start_transfer(services, stream, work);
        continue;
      }
      const auto &kernels = nursery_.queue->contents.kernels;
      const auto found = kernels.find(work.launch.kernel);
      if (found == kernels.end())
        fail(cudaErrorIllegalAddress, "a kernel has written over its queue of launches");
      if (found->second->uses_launch_queue)
        nursery_.queue->rewind(work.pending);
      start_kernel(services, stream, *found->second, work);
      if (found->second->uses_launch_queue) {
        parent_ = Parent(*found->second);
        has_started_parent_ = true;
        break;
      }
    }
    stream.monitor.output.release();
    return stream.mark();
  }

  /// Waits for what has been started, and puts its launches first.
  void collect(const ClEvent &end) {
    const ClEvent early = parent_.may_wait ? serve_while_running(end) : ClEvent();
    cl_int status = await(end);
    if (early && status == CL_SUCCESS)
      status = await(early);
    const cudaError_t fault = faults_->poll();
    require(fault == cudaSuccess, fault);
    if (status != CL_SUCCESS)
      fail(cudaErrorLaunchFailure,
           concat("'", parent_.name, "' or a kernel of its family failed with ",
                  status_name(status),
                  "; it may have made a bad access, which 'cutocl check' can find"));
    const std::vector<QueuedWork> children = nursery_.queue->take_rest(parent_.name);
    waiting_.insert(waiting_.begin(), children.begin(), children.end());
  }

  /// NVIDIA's driver makes no callback while an earlier one is due, such as that for the ancestor.
  cl_int await(const ClEvent &event) {
    return has_running_ancestor_ ? clWaitForEvents(1, event.list()) : faults_->await(event);
  }

  /// The parent still has this queue and stream, so its children get the next ones. Returns the
  /// event of the last one's end, if it had any.
  ClEvent serve_while_running(const ClEvent &end) {
    ClEvent last;
    std::optional<std::chrono::steady_clock::time_point> doubt;
    for (auto pause = kFirstPause;; pause = std::min(2 * pause, kLongestPause)) {
      if (becomes_true(pause, [&] { return has_stopped(end) || faults_->known() != cudaSuccess; }))
        return last;
      if (doubt && std::chrono::steady_clock::now() > *doubt) {
        if (!has_stopped(last) && !is_exiting())
          say_is_stuck(parent_.name);
        doubt.reset();
      }
      const std::vector<QueuedWork> children = nursery_.queue->take_early();
      if (children.empty())
        continue;
      Family inner = locked([&](const auto &state) {
        return Family(state, state->nursery_for(*nursery_.stream, nursery_.queue->contents),
                      parent_);
      });
      inner.has_running_ancestor_ = true;
      inner.waiting_.assign(children.begin(), children.end());
      last = inner.start_waiting();
      doubt = std::chrono::steady_clock::now() + kSilentWait;
      pause = kShortestPause;
    }
  }

  std::weak_ptr<Children::State> state_;
  std::mutex &mutex_;
  std::shared_ptr<Faults> faults_;
  Nursery nursery_;  // its stream lives as long as the state
  Parent parent_;    // the last kernel that could launch
  std::deque<QueuedWork> waiting_;
  bool has_started_parent_ = false;    // with the last of its launches
  bool has_running_ancestor_ = false;  // which may be waiting for these
};

}  // namespace

bool may_wait_for_children(const Kernel *kernel) {
  return kernel->uses_launch_queue &&
         std::ranges::any_of(kernel->description.arguments, &module::Argument::is_polled);
}

Children::Children(Services services)
    : state_(std::make_shared<State>(State{std::move(services)})) {}

std::vector<Kernel *> Children::expect(Stream &stream, const Kernel &parent) {
  const LaunchQueue &queue =
      *state_
           ->nursery_for(stream, {stream.context.device, state_->describe_device(),
                                  state_->modules.children_for(parent.module)})
           .queue;
  stream.launch_queue = queue.buffer();
  // The task may end in a fault, and then no wait may be left to the driver.
  stream.monitor.faults->watch(stream.context);
  const auto kernels = std::views::values(queue.contents.kernels);
  return {kernels.begin(), kernels.end()};
}

void Children::expect_waiting(const Stream &stream) {
  const Nursery &outer = state_->nurseries.at(stream.number);
  state_->nursery_for(*outer.stream, outer.queue->contents);
}

void Children::follow(Stream &stream, const Kernel &parent) {
  Family family(state_, state_->nurseries.at(stream.number), Parent(parent));
  if (stream.context.device.quirks.finishes_when_flushed) {
    stream.monitor.wait([&, end = stream.mark()] { family.follow(end); });
    return stream.note_may_fail();
  }
  stream.accompany(
      [family = std::move(family)](const ClEvent &end) mutable { family.follow(end); });
}

}  // namespace cutocl::runtime
