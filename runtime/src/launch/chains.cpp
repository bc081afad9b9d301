// Writes each held launch into the table as it comes.
#include "launch/chains.h"

#include <algorithm>

#include "base/ending.h"
#include "base/multiples.h"
#include "program/ranges.h"

namespace cutocl::runtime {
namespace {

constexpr std::uint64_t kLeastInBurst = 3;
constexpr std::uint64_t kMostHeldForMirrors = 16;

size_t words_for(const module::Parameter &parameter) {
  return round_up(parameter.size, sizeof(std::uint64_t)) / sizeof(std::uint64_t);
}

}  // namespace

Chains::Chains(const DeviceContext &context, Programs &programs, Modules &modules,
               RunAlone run_alone)
    : builder(context, programs, modules), run_alone_(std::move(run_alone)),
      table_(builder.chainer->table_bytes()) {}

void Chains::note_launch(const Stream &stream, const Kernel &kernel) {
  const module::Kernel &description = kernel.description;
  if (description.meets_host || description.waits_for_blocks) {
    is_awaited_everywhere_ |= description.meets_host || (waiter_ && waiter_ != &stream);
    waiter_ = &stream;
  }
}

bool Chains::may_be_awaited(const Stream &stream) const {
  return is_awaited_everywhere_ || (waiter_ && waiter_ != &stream);
}

bool Chains::may_delay(const Stream &stream, std::uint64_t least_in_flight) const {
  return !may_be_awaited(stream) && (builder.is_eager() || stream.in_flight() >= least_in_flight);
}

bool Chains::is_in_burst(const Stream &stream) const { return may_delay(stream, kLeastInBurst); }

bool Chains::may_hold(const Stream &stream, const Kernel &kernel) const {
  return may_delay(stream, 1) && builder.can_be_held(kernel);
}

bool Chains::add_row(const ReadyLaunch &launch, size_t number, const std::vector<size_t> &row) {
  const module::Kernel &kernel = launch.kernel.description;
  const Preparation &prepared = launch.prepared;
  const Shape &shape = prepared.shape;
  if (!builder.chainer->takes(std::max(table_.most_blocks(), shape.blocks()),
                              std::max(table_.most_threads(), shape.threads()), 0) ||
      !table_.open_row(number, shape, row.back()))
    return false;
  for (size_t i = 0; i < kernel.arguments.size(); ++i)
    if (const module::Argument &argument = kernel.arguments[i];
        argument.kind == module::ArgumentKind::Value)
      table_.put_value(row[i], launch.arguments[argument.parameter],
                       kernel.parameters[argument.parameter].size);
  for (const Binding &binding : prepared.bindings) {
    const size_t i = binding.position;
    if (const size_t bytes = argument_bytes(kernel.arguments[i], prepared.form->geometry,
                                            stream_->context.device, shape))
      table_.put_local(row[i], bytes);
    else if (const cl_ulong address = binding.buffer_address + binding.place;
             binding.buffer_address != 0 && builder.chainer->takes_addresses())
      table_.put_value(row[i], &address, sizeof address);
    else if (!table_.put_pointer(row[i], binding.buffer, binding.place))
      return false;
  }
  table_.close_row();
  return true;
}

void Chains::copy_link(const ReadyLaunch &launch) {
  const std::vector<module::Parameter> &parameters = launch.kernel.description.parameters;
  Link &link = links_[count_];
  kernels_[count_] = &launch.kernel;
  link.built = &launch.built;
  link.prepared = launch.prepared;
  size_t words = 0;
  for (const module::Parameter &parameter : parameters)
    words += words_for(parameter);
  link.values.resize(std::max(link.values.size(), words));
  link.arguments.resize(parameters.size());
  std::uint64_t *next = link.values.data();
  for (size_t i = 0; i < parameters.size(); next += words_for(parameters[i++]))
    link.arguments[i] = std::memcpy(next, launch.arguments[i], parameters[i].size);
}

bool Chains::add(const ReadyLaunch &launch, const Offer &offer) {
  // The device would run dry while many more are collected than it has been given.
  const size_t most =
      stream_->in_flight() - count_ < kLeastInBurst ? kMostHeldForMirrors / 2 : kMostHeldForMirrors;
  if (offer.seat.chain ? !add_row(launch, offer.seat.number, *offer.row) : count_ >= most)
    return false;
  copy_link(launch);
  for (const Binding &binding : launch.prepared.bindings)
    if (binding.is_unchecked &&
        std::ranges::count(unchecked_, binding.mirror, &std::shared_ptr<Mirror>::get) == 0)
      unchecked_.push_back(binding.mirror->shared_from_this());
  ++count_;
  return true;
}

Chains::Offer Chains::offer(const Stream &stream, const Kernel &kernel,
                            const Preparation &prepared) {
  // An idle device should start at once.
  if (!may_delay(stream, 1) || is_exiting() ||
      !std::ranges::all_of(prepared.bindings, &Binding::can_wait))
    return {};
  if (const std::vector<size_t> *row = builder.row_of(kernel, *prepared.form, prepared.shape)) {
    if (is_in_burst(stream))
      if (cl_event *timing = builder.observe(kernel, *prepared.form, prepared.shape))
        return {.timing = timing};
    if (ChainBuilder::Seat seat = builder.seat_of(kernel, prepared.shape); seat.chain)
      return {true, std::move(seat), row};
  }
  return {.can_hold = !prepared.unchecked.empty() && prepared.form->geometry.is_direct() &&
                      !prepared.shape.is_cooperative()};
}

bool Chains::hold(Stream &stream, const ReadyLaunch &launch, const Offer &offer) {
  if (offer.seat.chain)
    stream.enable_timing();
  if (!stream.admit_to_backlog())
    return false;
  if (stream_ != &stream || chain_ != offer.seat.chain || !add(launch, offer)) {
    stream.monitor.backlog.submit();
    builder.judge.judge();
    table_.clear();
    count_ = 0;
    stream_ = &stream;
    chain_ = offer.seat.chain;
    // The driver may just have refused the chain, or the launch may have too many buffers.
    if ((chain_ && !chain_->handle) || !add(launch, offer)) {
      stream_ = nullptr;
      return false;
    }
    stream.monitor.backlog.keep([this] { submit(); });
  }
  stream.count_command();
  return true;
}

bool Chains::enqueue(const Stream &stream, cl_command_queue queue,
                     const std::shared_ptr<Chain> &chain) {
  if (table_.links() == 1 && !builder.is_eager())
    return false;
  cl_event *timing = builder.is_eager()
                         ? nullptr
                         : builder.judge.count_chain(std::span(kernels_).first(table_.links()));
  Courier &courier = stream.monitor.courier;
  const bool is_routine = !timing && table_.local_bytes() <= chain->accepted_local_bytes;
  Errand *errand = is_routine ? courier.open(queue, chain->handle) : nullptr;
  if (!errand)
    stream.monitor.catch_up();
  const Shape shape =
      builder.chainer->prepare({chain->handle, errand}, stream.number, chain->family, table_);
  if (errand) {
    errand->owner = chain;
    give_range(*errand, shape);
    courier.post();
  } else if (enqueue_ranges(queue, chain->handle, stream.context.device, shape, timing) ==
             CL_SUCCESS) {
    chain->accepted_local_bytes = std::max(chain->accepted_local_bytes, table_.local_bytes());
  } else {
    chain->handle = {};
    return false;
  }
  if (is_logging())
    say(concat("merged ", table_.links(), " launches, from one of '",
               kernels_.front()->description.source_name, "' on"));
  return true;
}

void Chains::submit() {
  Stream &stream = *std::exchange(stream_, nullptr);
  const std::shared_ptr<Chain> chain = std::exchange(chain_, nullptr);
  // No kernel waits and nothing is to write to the host, so this need not be in the stream's order.
  for (const std::shared_ptr<Mirror> &mirror : std::exchange(unchecked_, {}))
    mirror->send(/*is_quiet=*/!mirror->is_ahead());
  cl_command_queue queue = stream.queue_for_launch();
  if (!chain || !enqueue(stream, queue, chain))
    for (size_t i = 0; i < count_; ++i)
      run_alone_(stream, queue,
                 {*kernels_[i], links_[i].prepared, links_[i].arguments.data(), *links_[i].built});
  stream.start();
}

}  // namespace cutocl::runtime
