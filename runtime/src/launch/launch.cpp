// The path from a launch to clEnqueueNDRangeKernel.
#include "launch/launch.h"

#include "launch/address_table.h"
#include "launch/arguments.h"
#include "program/ranges.h"

namespace cutocl::runtime {
namespace {

void log_launch(const Stream &stream, const Kernel &kernel, const Shape &shape,
                const Geometry &geometry) {
  const std::string &name = kernel.description.source_name;
  if (!geometry.is_direct())
    say(concat("'", name, "': grid ", spell(shape.grid), " of blocks ", spell(shape.block),
               " runs in the form '", geometry.form->name, "', on stream ", stream.number));
  else
    say(concat("'", name, "': grid ", spell(shape.grid), " of blocks ", spell(shape.block),
               " is global size ", spell(whole_range(shape).global), " with local size ",
               spell(shape.block), ", on stream ", stream.number));
}

std::optional<Suspect> suspect_in(Stream &stream, const Kernel &kernel,
                                  const Preparation &prepared) {
  std::vector<std::shared_ptr<Mirror>> mirrors;
  for (const Binding &binding : prepared.bindings)
    if (binding.mirror && kernel.description.arguments[binding.position].is_polled)
      mirrors.push_back(binding.mirror->shared_from_this());
  if (mirrors.empty())
    return std::nullopt;
  return Suspect{kernel.description.source_name,
                 stream.context.device.name,
                 stream.mark(),
                 {},
                 std::move(mirrors)};
}

}  // namespace

Launcher::Launcher(Heap &heap, Memory &memory, Watchman &watchman, Modules &modules,
                   Programs &programs, Variables &variables, const Textures &textures,
                   Children &children)
    : preparer(heap, memory, programs, variables, textures),
      cooperation(heap.context.device, preparer),
      chains(heap.context, programs, modules,
             [this](Stream &stream, cl_command_queue queue, const ReadyLaunch &launch) {
               dispatch(stream, queue, launch, nullptr, nullptr);
             }),
      heap_(heap), memory_(memory), watchman_(watchman), specialiser_(programs.specialiser),
      textures_(textures), children_(children) {}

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
    chains.note_waiting_parent();
    children_.expect_waiting(stream);
    for (const Kernel *child : family)
      preparer.direct_form_of(*child);
  }
  enqueue_grid(stream, kernel, shape, arguments);
  children_.follow(stream, kernel);
}

Choice Launcher::choose_variant(const Stream &stream, const Kernel &kernel,
                                const Preparation &prepared) {
  // Such a driver could wait with a build for a kernel that waits for the launches behind it.
  const bool loads_only_when_idle = stream.context.device.quirks.loads_only_when_idle;
  if (loads_only_when_idle && (kernel.description.meets_host || has_waiting_parents_)) {
    specialiser_.await_builds();
    chains.builder.await_builds();
  }
  const bool may_build = !loads_only_when_idle || !chains.may_be_awaited(stream);
  return specialiser_.choose(kernel, *prepared.form, prepared.facts, may_build);
}

bool Launcher::is_routine(const Stream &stream, const ReadyLaunch &launch,
                          const BuiltKernel &built) const {
  const Device &device = stream.context.device;
  const Preparation &prepared = launch.prepared;
  const Geometry &geometry = prepared.form->geometry;
  const Shape &shape = prepared.shape;
  return built.is_sure_to_take(shape) && geometry.is_direct() && !geometry.takes_locks &&
         !shape.is_cooperative() && !needs_parts(device, shape) &&
         !needs_new_handle(built, prepared.bindings) && !stream.is_profiled() &&
         !chains.may_be_awaited(stream) && can_start_late(launch.kernel, device) &&
         std::ranges::all_of(prepared.bindings, &Binding::can_wait);
}

void Launcher::dispatch(Stream &stream, cl_command_queue queue, const ReadyLaunch &launch,
                        cl_event *timing, const AddressTable *table) {
  const auto &[kernel, prepared, arguments, chosen] = launch;
  KernelForm &form = *prepared.form;
  // A variant that a held launch chose may have been given up since.
  BuiltKernel &built = chosen.handle ? chosen : form;
  Courier &courier = stream.monitor.courier;
  if (!timing && !table && is_routine(stream, launch, built))
    if (Errand *errand = courier.open(queue, built.handle)) {
      set_arguments(built, kernel, stream.context, *memory_.allocator, prepared, arguments, errand);
      give_range(*errand, prepared.shape);
      return courier.post();
    }
  stream.monitor.catch_up();
  workspaces_.resize(std::max<size_t>(workspaces_.size(), stream.number + 1));
  const auto attempt = [&](BuiltKernel &tried, cl_event *own_timing) {
    set_arguments(tried, kernel, stream.context, *memory_.allocator, prepared, arguments, nullptr);
    if (table)
      CUTOCL_CALL(clSetKernelArg, tried.handle, kernel.description.arguments.size(), sizeof(cl_mem),
                  static_cast<const void *>(table->buffer.list()));
    return runtime::enqueue(
        {stream.context, queue, kernel, tried.handle, form.geometry, prepared.shape},
        workspaces_[stream.number],
        own_timing ? own_timing : stream.track("kernel", kernel.description.source_name));
  };
  cl_int status = attempt(built, timing);
  if (status == CL_SUCCESS && !built.is_sure_to_take(prepared.shape))
    built.accepted = prepared.shape;
  if (lacks_resources(status) && form.geometry.is_direct())
    if (BuiltKernel *fitted = specialiser_.fit(kernel, form, prepared.facts, built))
      status = attempt(*fitted, nullptr);
  if (status != CL_SUCCESS)
    explain_refusal(status, kernel, prepared.shape, form.handle, stream.context.device);
}

void Launcher::enqueue_grid(Stream &stream, Kernel &kernel, const Shape &shape,
                            void *const *arguments) {
  const DeviceContext &context = stream.context;
  LaunchTextures textures(memory_, heap_, textures_, stream, kernel.uses_textures,
                          preparer.needs_address_table(kernel));
  const Preparation &prepared =
      preparer.prepare(stream, kernel, shape, arguments, textures, chains.may_hold(stream, kernel));
  KernelForm &form = *prepared.form;
  const bool takes_turn = shape.is_cooperative() && form.geometry.is_direct();
  if (takes_turn)
    cooperation.await_turn(stream);
  if (kernel.uses_grid && !shape.is_cooperative())
    stream.monitor.faults->note_uncooperative(kernel.description.source_name);
  std::optional<AddressTable> table;
  if (form.geometry.takes_address_table)
    table = open_address_table(memory_, heap_, stream, kernel, prepared);
  textures.open();
  if (is_logging())
    log_launch(stream, kernel, shape, form.geometry);
  stream.monitor.output.count_launch();
  chains.note_launch(stream, kernel);
  const Chains::Offer offer = chains.offer(stream, kernel, prepared);
  if (offer.seat.chain &&
      chains.hold(stream,
                  {kernel, prepared, arguments, Specialiser::best_ready(form, prepared.facts)},
                  offer))
    return;
  const auto [chosen, trial] = choose_variant(stream, kernel, prepared);
  if (offer.can_hold && !offer.seat.chain && !trial &&
      chains.hold(stream, {kernel, prepared, arguments, chosen}, offer))
    return;

  cl_event *timing = trial && !offer.timing ? trial->take_turn() : offer.timing;
  for (Allocation *allocation : prepared.unchecked)
    memory_.lending.refresh(*allocation, heap_, stream);
  std::optional<Suspect> suspect = suspect_in(stream, kernel, prepared);
  if (timing)
    stream.enable_timing();
  cl_command_queue queue = stream.begin_launch();
  if (kernel.description.prints)
    stream.monitor.output.hold(context, stream.queue());
  dispatch(stream, queue, {kernel, prepared, arguments, chosen}, timing, table ? &*table : nullptr);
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
