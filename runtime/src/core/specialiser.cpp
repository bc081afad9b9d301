// Decides which variants are worth having, builds them on other threads, and remembers them.
#include "core/specialiser.h"

#include <algorithm>
#include <sstream>

#include "core/context.h"

namespace cutocl::runtime {
namespace {

constexpr unsigned kHotLaunches = 8;
/// Later variants assume only what all before them do, so that each serves more launches.
constexpr size_t kExactVariants = 3;
constexpr size_t kMaxVariants = 6;
constexpr size_t kMaxRunningBuilds = 4;
constexpr unsigned kMaxBuilds = 256;

bool is_ready(const std::shared_future<ClKernel> &build) {
  return build.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// One form of a kernel in the cache: a program for each variant, and a list of their facts.
class VariantStore {
public:
  VariantStore(const Compiler &compiler, const Kernel &kernel, std::string options)
      : compiler_(compiler), kernel_(kernel), options_(std::move(options)) {}

  std::vector<Facts> list() const {
    std::vector<Facts> listed;
    std::istringstream lines(compiler_.cache.load(key_of(list_name())));
    for (std::string line; std::getline(lines, line);)
      if (const std::optional<Facts> facts = Facts::from_text(line, kernel_.description))
        listed.push_back(*facts);
    return listed;
  }

  /// Null unless the cache has it.
  ClKernel load(const Facts &facts) const {
    return kernel_in(compiler_.load(key_of(source_for(facts))));
  }

  /// Null if it cannot be built, which is no error, since the general kernel does the same work.
  ClKernel build(const Facts &facts) const try {
    const std::string source = source_for(facts);
    if (source.empty())
      return {};
    Build build = {compiler_.load(key_of(source))};
    if (!build.program)
      build = compiler_.build(source, key_of(source));
    if (build.program)
      add_to_list(facts);
    if (is_logging())
      say(concat(build.program ? "specialised '" : "could not specialise '",
                 kernel_.description.source_name, "' for ", facts.to_text(), build.log));
    return kernel_in(build.program);
  } catch (const Error &) {
    return {};
  }

private:
  ProgramCache::Key key_of(std::string_view text) const {
    return {text, std::hash<std::string_view>{}(text), options_};
  }

  std::string source_for(const Facts &facts) const {
    return assume(facts, kernel_.module.source, kernel_.description);
  }

  std::string list_name() const {
    return concat("variants of ", kernel_.description.name, " in ",
                  kernel_.module.description.source_checksum);
  }

  ClKernel kernel_in(const ClProgram &program) const {
    return ClKernel(program ? clCreateKernel(program, kernel_.description.name.c_str(), nullptr)
                            : nullptr);
  }

  /// The newest come first. Of two writers at once one loses, and its variant is listed next time.
  void add_to_list(const Facts &added) const {
    if (!compiler_.cache.is_enabled())
      return;
    std::vector<Facts> listed = list();
    std::erase(listed, added);
    listed.resize(std::min(listed.size(), kExactVariants));
    std::string text = added.to_text();
    for (const Facts &facts : listed)
      text += concat("\n", facts.to_text());
    compiler_.cache.store(key_of(list_name()), text);
  }

  const Compiler &compiler_;
  const Kernel &kernel_;
  const std::string options_;
};

void collect(Variant &variant) {
  if (variant.building.valid() && is_ready(variant.building))
    variant.handle = std::exchange(variant.building, {}).get();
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

Specialiser::Specialiser(const Context &context, const Compiler &compiler)
    : device_(context.device), compiler_(compiler), mode_(choose_mode(device_)),
      builds_left_(kMaxBuilds) {}

bool Specialiser::is_unedited(const Module &module) {
  const auto [entry, is_new] = is_unedited_.try_emplace(&module);
  if (is_new)
    entry->second = module::checksum_of(module.source) == module.description.source_checksum;
  return entry->second;
}

bool Specialiser::has_room_to_build() {
  std::erase_if(running_, is_ready);
  return running_.size() < kMaxRunningBuilds && builds_left_ > 0;
}

Variant &Specialiser::start(const Kernel &kernel, KernelForm &form, const Facts &facts) {
  Variant &variant = form.variants.emplace_back(Variant{{}, facts});
  if (facts.count() == 0)
    return variant;
  try {
    variant.building = std::async(std::launch::async, &VariantStore::build,
                                  VariantStore(compiler_, kernel, form.options), facts);
    running_.push_back(variant.building);
  } catch (const std::system_error &error) {
    if (is_logging())
      say(concat("no thread to specialise on: ", error.what()));
  }
  return variant;
}

void Specialiser::observe(const Kernel &kernel, KernelForm &form, const Facts &launch) {
  Facts &shared = form.shared_by_others;
  if (form.other_launches++ == 0)
    shared = launch;
  shared.narrow_to(launch);
  if ((mode_ == Mode::Background && form.other_launches < kHotLaunches) ||
      form.variants.size() >= kMaxVariants || !is_unedited(kernel.module) || !has_room_to_build())
    return;
  if (!kernel.description.has_fixable_block)
    shared.block = {};
  if (form.variants.size() >= kExactVariants)
    for (const Variant &variant : form.variants)
      shared.narrow_to(variant.facts);
  form.other_launches = 0;
  --builds_left_;
  start(kernel, form, shared);
}

BuiltKernel &Specialiser::choose(const Kernel &kernel, KernelForm &form, const Facts &launch) {
  const auto is_meant = [&](const Variant &variant) { return variant.facts.hold_for(launch); };
  if (mode_ != Mode::Off && std::ranges::none_of(form.variants, is_meant))
    observe(kernel, form, launch);
  if (mode_ == Mode::Eager)
    finish();
  Variant *best = nullptr;
  for (Variant &variant : form.variants) {
    collect(variant);
    if (variant.handle && is_meant(variant) &&
        (!best || variant.facts.count() > best->facts.count()))
      best = &variant;
  }
  if (best && is_logging())
    say(concat("using the variant of '", kernel.description.source_name, "' for ",
               best->facts.to_text()));
  return best ? *best : static_cast<BuiltKernel &>(form);
}

BuiltKernel *Specialiser::fit(const Kernel &kernel, KernelForm &form, const Facts &launch,
                              BuiltKernel &failed) {
  BuiltKernel *general = &failed == &form ? nullptr : &form;
  if (general)
    failed.handle = {};
  if (device_.driver != Driver::Nvidia)
    return general;
  // OpenCL C has no __launch_bounds__, but NVIDIA's compiler keeps to the registers that a required
  // block size allows.
  Facts facts = {launch.block};
  facts.arguments.resize(launch.arguments.size());
  const auto known = std::ranges::find(form.variants, facts, &Variant::facts);
  Variant &variant = known != form.variants.end() ? *known : start(kernel, form, facts);
  finish();
  collect(variant);
  return variant.handle ? &variant : general;
}

void Specialiser::preload(const Kernel &kernel, KernelForm &form) {
  if (mode_ == Mode::Off)
    return;
  const VariantStore store(compiler_, kernel, form.options);
  for (const Facts &facts : store.list())
    if (ClKernel handle = is_unedited(kernel.module) ? store.load(facts) : ClKernel())
      form.variants.push_back({{std::move(handle)}, facts});
}

void Specialiser::finish() {
  for (const std::shared_future<ClKernel> &build : std::exchange(running_, {}))
    build.wait();
}

}  // namespace cutocl::runtime
