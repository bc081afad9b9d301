// The path from a launch to clEnqueueNDRangeKernel.
#include "launch/launch.h"

#include "launch/address_table.h"
#include "launch/arguments.h"
#include "program/ranges.h"

namespace cutocl::runtime {
namespace {

cl_int dispatch(Stream &stream, const Kernel &kernel, const Shape &shape, const Geometry &geometry,
                const BuiltKernel &built, Workspace &workspace, Trial *trial) {
  const std::string &name = kernel.description.source_name;
  if (is_logging() && !geometry.is_direct())
    say(concat("'", name, "': grid ", spell(shape.grid), " of blocks ", spell(shape.block),
               " runs in the form '", geometry.form->name, "', on stream ", stream.number));
  else if (is_logging())
    say(concat("'", name, "': grid ", spell(shape.grid), " of blocks ", spell(shape.block),
               " is global size ", spell(whole_range(shape).global), " with local size ",
               spell(shape.block), ", on stream ", stream.number));
  if (trial)
    stream.enable_timing();
  cl_command_queue queue = stream.begin();
  stream.monitor.output.count_launch();
  if (kernel.description.prints)
    stream.monitor.output.hold(stream.context, queue);
  return enqueue({stream.context, queue, kernel, built.handle, geometry, shape}, workspace,
                 trial ? trial->take_turn() : stream.track("kernel", name));
}

std::optional<Suspect> suspect_in(Stream &stream, const Kernel &kernel,
                                  const Preparation &prepared) {
  std::vector<std::shared_ptr<Mirror>> mirrors;
  for (size_t i = 0; i < prepared.bindings.size(); ++i)
    if (prepared.bindings[i].mirror && kernel.description.arguments[i].is_polled)
      mirrors.push_back(prepared.bindings[i].mirror->shared_from_this());
  if (mirrors.empty())
    return std::nullopt;
  return Suspect{kernel.description.source_name,
                 stream.context.device.name,
                 stream.mark(),
                 {},
                 std::move(mirrors)};
}

}  // namespace

Launcher::Launcher(Heap &heap, Memory &memory, Watchman &watchman, Programs &programs,
                   Variables &variables, const Textures &textures, Children &children)
    : preparer(heap, memory, programs, variables, textures),
      cooperation(heap.context.device, preparer), heap_(heap), memory_(memory), watchman_(watchman),
      specialiser_(programs.specialiser), textures_(textures), children_(children) {}

void Launcher::enqueue(Stream &stream, Kernel &kernel, const Shape &shape, void *const *arguments) {
  // Copying textures waits for every stream, and keeps the mutex.
  if (kernel.uses_textures && !stream.runs_children && !memory_.allocator->has_storable_pointers())
    heap_.streams.finish_children();
  // So would loading this kernel, for a parent whose children then could not start.
  if (has_waiting_parents_ && !stream.runs_children && !preparer.has_launched(kernel))
    heap_.streams.finish_children();
  if (!kernel.uses_launch_queue || stream.runs_children)
    return enqueue_grid(stream, kernel, shape, arguments);
  // The stream's later commands are queued before the children are, and must know what those use.
  const std::vector<Kernel *> family = children_.expect(stream, kernel);
  for (Kernel *child : family)
    preparer.lend_variables(stream, *child);
  if (stream.context.device.quirks.loads_only_when_idle &&
      (may_wait_for_children(&kernel) || std::ranges::any_of(family, may_wait_for_children))) {
    has_waiting_parents_ = true;
    children_.expect_waiting(stream);
    for (const Kernel *child : family)
      preparer.direct_form_of(*child);
  }
  enqueue_grid(stream, kernel, shape, arguments);
  children_.follow(stream, kernel);
}

void Launcher::enqueue_grid(Stream &stream, Kernel &kernel, const Shape &shape,
                            void *const *arguments) {
  const DeviceContext &context = stream.context;
  LaunchTextures textures(memory_, heap_, textures_, stream, kernel.uses_textures,
                          preparer.needs_address_table(kernel));
  const Preparation &prepared = preparer.prepare(stream, kernel, shape, arguments, textures);
  KernelForm &form = *prepared.form;
  const bool takes_turn = shape.is_cooperative() && form.geometry.is_direct();
  if (takes_turn)
    cooperation.await_turn(stream);
  if (kernel.uses_grid && !shape.is_cooperative())
    stream.monitor.faults->note_uncooperative(kernel.description.source_name);
  workspaces_.resize(std::max<size_t>(workspaces_.size(), stream.number + 1));
  std::optional<AddressTable> table;
  if (form.geometry.takes_address_table)
    table = open_address_table(memory_, heap_, stream, kernel, prepared);
  textures.open();
  const auto attempt = [&](BuiltKernel &built, Trial *trial) {
    set_arguments(built, kernel, context, *memory_.allocator, prepared, arguments);
    if (table)
      CUTOCL_CALL(clSetKernelArg, built.handle, kernel.description.arguments.size(), sizeof(cl_mem),
                  static_cast<const void *>(table->buffer.list()));
    return dispatch(stream, kernel, shape, form.geometry, built, workspaces_[stream.number], trial);
  };

  const auto [chosen, trial] = specialiser_.choose(kernel, form, prepared.facts);
  std::optional<Suspect> suspect = suspect_in(stream, kernel, prepared);
  cl_int status = attempt(chosen, trial);
  if (lacks_resources(status) && form.geometry.is_direct())
    if (BuiltKernel *fitted = specialiser_.fit(kernel, form, prepared.facts, chosen))
      status = attempt(*fitted, nullptr);
  if (status != CL_SUCCESS)
    explain_refusal(status, kernel, shape, form.handle, context.device);
  if (table)
    heap_.surveyor.close(stream.begin(), *table);
  textures.close();
  if (kernel.may_fail && !context.device.quirks.has_real_traps)
    stream.note_may_fail();
  if (kernel.description.meets_host ||
      (kernel.description.follows_stored_pointers && !memory_.registered().empty()))
    stream.note_write_to_host();
  stream.start();
  if (takes_turn)
    cooperation.pass_turn(stream);
  if (suspect) {
    suspect->after = stream.mark();
    watchman_.watch(std::move(*suspect));
  }
}

}  // namespace cutocl::runtime
