// The calls through which OpenCL code works on CUDA's streams and allocations.
#include <cutocl/interop.h>

#include "device/emulation.h"
#include "state/capture.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

void take_turn(Stream &stream, const cutoclOpenCLWork &work) {
  stream.monitor.output.release();  // the work may wait for its queue
  context_of(stream).streams.finish_children();
  // If it did so behind a gate, a fault would hang it; but a host function may be waiting for us.
  if (!context_of(stream).streams.has_pending_functions())
    stream.clear_the_way(/*may_unlock=*/false);
  const cudaError_t error =
      work.enqueue(reinterpret_cast<cutoclTurn_t>(&stream), stream.begin(), work.data);
  stream.begin();  // lending memory to the work may have left the stream counted as idle
  stream.flush();
  require(error == cudaSuccess, error);
}

cutoclLocation locate(cutoclTurn_t turn, const void *pointer) {
  Stream &stream = deref(reinterpret_cast<Stream *>(turn));
  Allocation &allocation = deref(runtime().memory.find(pointer));
  const Location found =
      runtime().lending.lend(allocation, pointer, context_of(stream).heap, stream, Access::Write);
  if (allocation.images)
    allocation.images->note_write(&stream);
  const char *end = allocation.address + allocation.size;
  return {found.buffer, static_cast<size_t>(found.offset),
          static_cast<size_t>(end - static_cast<const char *>(pointer))};
}

/// The turn's own call holds the mutex.
template <class Body> cudaError_t during_turn(const Body &body, const char *name) {
  return run_nested_call(
      name, [](const void *closure) { (*static_cast<const Body *>(closure))(); }, &body);
}

}  // namespace

cudaError_t cutoclEnqueueOpenCL(cudaStream_t stream, cutoclOpenCLWork work) {
  return api([&] {
    const std::shared_ptr<void> hold(work.data, work.release ? work.release : [](void *) {});
    require(work.enqueue != nullptr);
    submit(find_stream(stream), cudaGraphNodeTypeKernel,
           [work, hold](Stream &found) { take_turn(found, work); });
  });
}

cudaError_t cutoclLocate(cutoclTurn_t turn, const void *pointer, cutoclLocation *location) {
  const auto hand_out = [&] {
    deref(location) = locate(turn, pointer);
    runtime().memory.hand_out(deref(runtime().memory.find(pointer)));
  };
  return during_turn(hand_out, __func__);
}

cudaError_t cutoclLocateUnmapped(cutoclTurn_t turn, const void *pointer, cutoclLocation *location) {
  return during_turn([&] { deref(location) = locate(turn, pointer); }, __func__);
}

cudaError_t cutoclBuildOpenCL(cutoclTurn_t turn, const char *name, const char *source,
                              const char *const *options, cl_program *program) {
  const auto build = [&] {
    require(turn && source && options && program);
    std::vector<std::string> words;
    while (*options)
      words.emplace_back(*options++);
    Programs &programs = context_of(*reinterpret_cast<Stream *>(turn)).programs;
    const Build built = programs.build_plain(name ? name : "a library", source, words);
    if (name || built.program)
      CUTOCL_CALL(clRetainProgram, built.require_program());
    *program = built.program;
  };
  return during_turn(build, __func__);
}

cudaError_t cutoclNoteSoftwareDoubles(cutoclTurn_t turn) {
  const auto note = [&] {
    say_doubles_are_slow(deref(reinterpret_cast<Stream *>(turn)).context.device);
  };
  return during_turn(note, __func__);
}
