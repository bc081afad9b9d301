// Decides which variants are worth having, builds them on other threads, and remembers them.
#include "program/specialiser.h"

#include <algorithm>
#include <thread>

#include "base/ending.h"
#include "base/patience.h"
#include "program/assume.h"

namespace cutocl::runtime {
namespace {

constexpr unsigned kHotLaunches = 8;
/// Later variants assume only what all before them do, so that each serves more launches.
constexpr size_t kExactVariants = 3;
constexpr size_t kMaxVariants = 6;
constexpr size_t kMaxRunningBuilds = 4;
constexpr unsigned kMaxBuilds = 256;

/// A large module is slow to build, so its kernels must show that they will repay that.
size_t hot_launches(const Kernel &kernel) {
  const Module &module = kernel.module;
  return module.is_large() ? std::min<size_t>(module.source().size() >> 10, 1000) : kHotLaunches;
}

bool is_ready(const std::shared_future<ClKernel> &build) {
  return build.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

VariantStore::Recipe recipe_for(const Kernel &kernel, const KernelForm &form, const Facts &facts) {
  const unsigned source = form.geometry.form->source;
  return {facts, std::string(kernel.module.source(source)), kernel.module.source_hash(source),
          concat(form.prologue, assumptions_prologue()),
          options_for(facts, kernel.description, kernel.module.description,
                      form.geometry.register_limit != 0)};
}

Variant make_variant(const Facts &facts, ClKernel handle = {}, Verdict verdict = Verdict::Untried) {
  return {{std::move(handle), facts.is_packed, facts.has_constant_values}, facts, verdict};
}

void judge(Variant &variant) {
  if (variant.verdict == Verdict::Untried)
    variant.verdict = variant.trial.verdict();
  if (variant.verdict != Verdict::Untried)
    variant.trial = {};
}

void collect(Variant &variant) {
  if (variant.building.valid() && is_ready(variant.building))
    variant.handle = std::exchange(variant.building, {}).get();
}

void await(Variant &variant) {
  if (variant.building.valid())
    variant.building.wait();
  collect(variant);
}

}  // namespace

Specialiser::Mode Specialiser::choose_mode(const Device &device) {
  const std::string_view wanted = environment("CUTOCL_SPECIALISE");
  // A CPU's driver compiles for each block size already, and on the cores that run the kernels.
  if (wanted.empty())
    return device.type == CL_DEVICE_TYPE_GPU ? Mode::Background : Mode::Off;
  if (wanted == "off")
    return Mode::Off;
  if (wanted != "on" && wanted != "eager")
    fail(cudaErrorInitializationError,
         concat("CUTOCL_SPECIALISE is '", wanted, "', and must be 'on', 'off' or 'eager'"));
  return wanted == "on" ? Mode::Background : Mode::Eager;
}

Specialiser::Specialiser(const DeviceContext &context, const Compiler &compiler)
    : device_(context.device), compiler_(compiler), mode_(choose_mode(device_)),
      is_profiled_(!environment("CUTOCL_PROFILE").empty()), builds_left_(kMaxBuilds) {}

bool Specialiser::holds_trials() const {
  // A launch has one event, which a profile needs for itself.
  return mode_ == Mode::Background && !is_profiled_;
}

size_t Specialiser::count_running() {
  std::erase_if(running_, [](const Running &running) { return is_ready(running.build); });
  return running_.size();
}

void Specialiser::start(const Entry &wanted) {
  const Kernel &kernel = *wanted.kernel;
  const KernelForm &form = *wanted.form;
  Variant &variant = *wanted.variant;
  const Facts &facts = variant.facts;
  const VariantStore store(compiler_, kernel, form.options, form.prologue);
  std::packaged_task build([store, recipe = recipe_for(kernel, form, facts)] {
    const DriverAtWork at_work;
    return store.build(recipe);
  });
  std::shared_future<ClKernel> building = build.get_future();
  try {
    std::thread(std::move(build)).detach();
    running_.push_back({variant.building = building, store, facts});
  } catch (const std::system_error &error) {
    if (is_logging())
      say(concat("no thread to specialise on: ", error.what()));
  }
}

void Specialiser::start_next() {
  start(waiting_.front());
  waiting_.pop_front();
}

void Specialiser::plan_variant(const Kernel &kernel, KernelForm &form) {
  Facts &shared = form.shared_by_others;
  if (!kernel.description.has_fixable_block)
    shared.block = {};
  if (!kernel.module.description.has_hooks)
    std::ranges::fill(shared.arguments, std::nullopt);
  if (form.variants.size() >= kExactVariants)
    for (const Variant &variant : form.variants)
      shared.narrow_to(variant.facts);
  form.other_launches = 0;
  Variant &variant = form.variants.emplace_back(make_variant(shared));
  if (shared.count() == 0 || builds_left_ == 0)
    return;
  --builds_left_;
  // Without a cache, no later run could have it.
  const auto delay = compiler_.cache.is_enabled() ? kUsualBuildTime : std::chrono::milliseconds(0);
  waiting_.push_back({{&kernel, &form, &variant}, BuildClock::now() + delay});
}

void Specialiser::observe(const Kernel &kernel, KernelForm &form, const Facts &launch) {
  if (form.other_launches++ == 0)
    form.shared_by_others = launch;
  form.shared_by_others.narrow_to(launch);
  if (form.variants.size() >= kMaxVariants || !kernel.module.is_unedited())
    return;
  if (mode_ == Mode::Eager || form.other_launches >= hot_launches(kernel))
    plan_variant(kernel, form);
  else if (form.other_launches == kHotLaunches && form.variants.empty())
    warm_.emplace_back(&kernel, &form);
}

Variant *Specialiser::best_variant(KernelForm &form, const Facts &launch) {
  Variant *best = nullptr;
  for (Variant &variant : form.variants) {
    if (!variant.facts.hold_for(launch))
      continue;
    collect(variant);
    if (variant.handle && variant.verdict != Verdict::Slower &&
        (!best || variant.facts.count() > best->facts.count()))
      best = &variant;
  }
  return best;
}

BuiltKernel &Specialiser::best_ready(KernelForm &form, const Facts &launch) {
  Variant *variant = best_variant(form, launch);
  return variant ? static_cast<BuiltKernel &>(*variant) : form;
}

void Specialiser::await_builds() {
  for (const Running &running : std::exchange(running_, {}))
    running.build.wait();
}

Choice Specialiser::choose(const Kernel &kernel, KernelForm &form, const Facts &launch,
                           bool may_build) {
  const auto is_meant_for_it = [&](const Variant &each) { return each.facts.hold_for(launch); };
  if (mode_ != Mode::Off && std::ranges::none_of(form.variants, is_meant_for_it))
    observe(kernel, form, launch);
  while (may_build && !waiting_.empty() && mode_ == Mode::Eager) {
    start_next();
    await_builds();
  }
  if (may_build && !waiting_.empty() && waiting_.front().due <= BuildClock::now() &&
      count_running() < kMaxRunningBuilds)
    start_next();
  Variant *variant = best_variant(form, launch);
  Trial *trial = nullptr;
  if (variant && variant->verdict == Verdict::Untried && holds_trials()) {
    trial = variant->trial.needs_launches() ? &variant->trial : nullptr;
    if (!trial)
      judge(*variant);
    if (std::ranges::count(tried_, variant, &Entry::variant) == 0)
      tried_.push_back({&kernel, &form, variant});
  }
  if (!variant || variant->verdict == Verdict::Slower || (trial && !trial->is_variants_turn()))
    return {form, trial};
  if (is_logging())
    say(concat("using the variant of '", kernel.description.source_name, "' for ",
               variant->facts.to_text()));
  return {*variant, trial};
}

BuiltKernel *Specialiser::fit(const Kernel &kernel, KernelForm &form, const Facts &launch,
                              BuiltKernel &failed) {
  BuiltKernel *general = &failed == &form ? nullptr : &form;
  if (general)
    failed.handle = {};
  if (!device_.quirks.fits_registers_to_required_size)
    return general;
  // OpenCL C has no __launch_bounds__, but NVIDIA's compiler keeps to the registers that a required
  // block size allows.
  Facts facts = {launch.block};
  facts.arguments.resize(launch.arguments.size());
  const auto known = std::ranges::find(form.variants, facts, &Variant::facts);
  const bool is_new = known == form.variants.end();
  Variant &variant = is_new ? form.variants.emplace_back(make_variant(facts)) : *known;
  if (is_new ||
      std::erase_if(waiting_, [&](const Entry &each) { return each.variant == &variant; }))
    start({&kernel, &form, &variant});
  await(variant);
  return variant.handle ? &variant : general;
}

bool Specialiser::preload(const Kernel &kernel, KernelForm &form) {
  if (mode_ == Mode::Off)
    return false;
  const VariantStore store(compiler_, kernel, form.options, form.prologue);
  for (const auto &[facts, verdict] : store.list()) {
    if (!kernel.module.is_unedited())
      break;
    ClKernel handle = store.load(recipe_for(kernel, form, facts));
    if (handle || verdict == Verdict::Slower)
      form.variants.push_back(make_variant(facts, std::move(handle), verdict));
  }
  return holds_trials() && std::ranges::count(form.variants, Verdict::Untried, &Variant::verdict);
}

void Specialiser::plan_for_warm_forms() {
  const auto warm = std::exchange(warm_, {});
  if (warm.size() > kMaxRunningBuilds)
    return;
  for (const auto &[kernel, form] : warm)
    if (form->variants.empty()) {
      form->shared_by_others.is_packed = false;  // which would take a second build
      plan_variant(*kernel, *form);
    }
}

void Specialiser::finish() {
  plan_for_warm_forms();
  const BuildClock::time_point begun = BuildClock::now(),
                               last_start = begun + kLongestWaitForBuilds - kUsualBuildTime;
  const size_t wanted = count_running() + waiting_.size();
  while (!waiting_.empty() && compiler_.cache.is_enabled() && BuildClock::now() < last_start &&
         becomes_true(last_start - BuildClock::now(),
                      [&] { return count_running() < kMaxRunningBuilds; }))
    start_next();
  const BuildClock::time_point deadline =
      begun + kLongestWaitForBuilds * (static_cast<int>(count_running()) + 1) / 2;
  becomes_true(deadline - BuildClock::now(), [&] { return count_running() == 0; });
  // Builds hold each other up. While any ends in time, the next run has fewer.
  if (running_.size() + waiting_.size() == wanted)
    for (const Running &running : running_)
      running.store.note_unfinished(running.facts);
  running_.clear();
  // The program may go on, and find these hot again.
  for (const Waiting &each : std::exchange(waiting_, {}))
    each.form->variants.remove_if([&](const Variant &other) { return &other == each.variant; });
  for (const auto &[kernel, form, variant] : std::exchange(tried_, {})) {
    judge(*variant);
    if (variant->verdict == Verdict::Untried)
      continue;
    VariantStore(compiler_, *kernel, form->options, form->prologue)
        .enter({variant->facts, variant->verdict});
    if (is_logging())
      say(concat(variant->verdict == Verdict::Slower ? "dropped" : "kept", " the variant of '",
                 kernel->description.source_name, "' for ", variant->facts.to_text()));
  }
}

}  // namespace cutocl::runtime
