// Keeps a chain for each family up to date.
#include "program/chain_builder.h"

#include "program/dispatch.h"

#include <algorithm>
#include <ranges>
#include <thread>

#include "base/ending.h"

namespace cutocl::runtime {
namespace {

constexpr size_t kMostKernelsInChain = 48;
constexpr unsigned kMostChainBuilds = 16;
/// A program that could merge fewer would lose more by a build than it gains. It gets one at its
/// end.
constexpr unsigned kLaunchesWorthABuild = 5000;

ClKernel chain_in(const ClProgram &program) {
  return ClKernel(program ? clCreateKernel(program, kChainKernel, nullptr) : nullptr);
}

}  // namespace

bool ChainBuilder::makes_ptx(const Device &device) {
  constexpr unsigned kFirstWithMemoryModel = 70;
  return device.quirks.takes_ptx && device.compute_capability >= kFirstWithMemoryModel;
}

ChainBuilder::Mode ChainBuilder::choose_mode(const Device &device) {
  // A profile has the time of each launch.
  if (!environment("CUTOCL_PROFILE").empty())
    return Mode::Off;
  if (environment("CUTOCL_MERGE") == "eager")
    return Mode::Eager;
  return is_on_for_gpus("CUTOCL_MERGE", device) ? Mode::Background : Mode::Off;
}

ChainBuilder::ChainBuilder(const DeviceContext &context, Programs &programs, Modules &modules)
    : chainer(makes_ptx(context.device) ? make_ptx_chainer(context, programs)
                                        : make_group_chainer(programs)),
      judge([this](const Kernel &kernel) { want(kernel); },
            [this](const Kernel &kernel) {
              give_up(kernel);
              has_news_ = true;
            }),
      device_(context.device), programs_(programs), modules_(modules), mode_(choose_mode(device_)),
      list_(programs.compiler().cache, modules) {}

bool ChainBuilder::can_be_held(const Kernel &kernel) const {
  return mode_ != Mode::Off && can_start_late(kernel, device_);
}

bool ChainBuilder::suits(const Kernel &kernel) const {
  const module::Kernel &description = kernel.description;
  const auto needs_nothing = [&](const module::Argument &argument) {
    if (argument.kind != module::ArgumentKind::Variable)
      return true;
    const Variable &variable = kernel.module.variables[argument.variable];
    return !variable.description.is_constant && !variable.is_print_log;
  };
  return can_be_held(kernel) && std::ranges::all_of(description.arguments, needs_nothing) &&
         description.stack_bytes == 0 && description.untranslated_ptx.empty() &&
         chainer->takes(kernel);
}

const std::vector<size_t> *ChainBuilder::row_of(const Kernel &kernel, const KernelForm &form,
                                                const Shape &shape) {
  const Geometry &geometry = form.geometry;
  if (mode_ == Mode::Off || shape.is_cooperative() || !geometry.is_direct() ||
      geometry.form->source != 0 || geometry.takes_locks ||
      !chainer->takes(shape.blocks(), shape.threads(), shape.shared_bytes))
    return nullptr;
  const auto [entry, is_new] = candidates_.try_emplace(&kernel);
  Candidate &candidate = entry->second;
  if (is_new) {
    candidate.row = row_layout(kernel.description);
    candidate.is_out = candidate.row.back() > kLargestRow || !suits(kernel);
  }
  return candidate.is_out ? nullptr : &candidate.row;
}

void ChainBuilder::want(const Kernel &kernel) {
  Candidate &candidate = candidates_.at(&kernel);
  Family &family = families_[candidate.family];
  candidate.is_wanted = true;
  if (candidate.is_out || family.brief.size() == kMostKernelsInChain ||
      std::ranges::count(family.brief, &kernel) > 0)
    return;
  family.brief.push_back(&kernel);
  if (std::ranges::count(family.chain->kernels, &kernel) == 0)
    family.due = BuildClock::now() + kUsualBuildTime;
}

cl_event *ChainBuilder::observe(const Kernel &kernel, const KernelForm &form, const Shape &shape) {
  Candidate &candidate = candidates_.at(&kernel);
  const ChainFamily family = chainer->family_of(kernel, shape);
  if (!candidate.built || candidate.family != family) {
    candidate.built = form.handle;
    candidate.family = family;
    candidate.is_wanted = false;
    const Family &known = families_[family];
    if (is_eager() || std::ranges::count(known.chain->kernels, &kernel) > 0 ||
        std::ranges::count(known.brief, &kernel) > 0)
      want(kernel);
  }
  return candidate.is_wanted ? nullptr : judge.count_alone(kernel);
}

void ChainBuilder::start(const ChainFamily &key, Family &family) try {
  family.due.reset();
  family.lone_launches = 0;
  if (++builds_ > kMostChainBuilds && !is_eager())
    return;
  expect_exit_from_driver();
  std::erase_if(family.brief, [&](const Kernel *each) { return candidates_.at(each).is_out; });
  if (family.brief.empty())
    return;
  family.being_built = family.brief;
  std::vector<ClKernel> built;
  for (const Kernel *kernel : family.brief)
    built.push_back(candidates_.at(kernel).built);
  std::packaged_task build([compiler = programs_.compiler(),
                            recipe = chainer->recipe(key, family.brief),
                            job = chainer->job(family.brief, built)] {
    const DriverAtWork at_work;
    try {
      return job(compiler, recipe);
    } catch (const Error &) {
      return ChainProgram();
    }
  });
  const std::shared_future<ChainProgram> building = build.get_future();
  std::thread(std::move(build)).detach();
  family.building = building;
} catch (const Error &) {
  adopt(key, family, {});
} catch (const std::system_error &) {
  adopt(key, family, {});
}

void ChainBuilder::adopt(const ChainFamily &key, Family &family, const ChainProgram &made) {
  family.building = {};
  Chain chain = {key, family.being_built, made.has_case, chain_in(made.program)};
  if (is_logging())
    say(chain.handle ? concat("built a chain of ", std::ranges::count(made.has_case, true), " of ",
                              made.has_case.size(), " kernels")
                     : "gave up a chain");
  if (chain.handle)
    family.chain = std::make_shared<Chain>(chain);
  for (const Kernel *kernel : chain.kernels)
    if (std::ranges::count(family.chain->kernels, kernel) == 0)
      give_up(*kernel);
  store();
}

void ChainBuilder::give_up(const Kernel &kernel) {
  if (is_logging())
    say(concat("'", kernel.description.source_name, "' stays out of chains"));
  candidates_[&kernel].is_out = true;
  given_up_.kernels.push_back(&kernel);
  given_up_.has_case.push_back(false);
}

bool ChainBuilder::is_given_up(const Kernel &kernel) const {
  return std::ranges::count(given_up_.kernels, &kernel) > 0;
}

void ChainBuilder::store() const {
  std::vector<const Chain *> all = {&given_up_};
  for (const Family &each : std::views::values(families_))
    all.push_back(each.chain.get());
  list_.store(all);
}

bool ChainBuilder::collect(const ChainFamily &key, Family &family,
                           BuildClock::time_point deadline) {
  if (family.building.valid() && family.building.wait_until(deadline) == std::future_status::ready)
    adopt(key, family, ChainProgram(family.building.get()));
  return !family.building.valid();
}

ChainBuilder::Seat ChainBuilder::seat_of(const Kernel &kernel, const Shape &shape) {
  const auto found = families_.find(chainer->family_of(kernel, shape));
  if (found == families_.end())
    return {};
  auto &[key, family] = *found;
  const bool is_due = family.due && (is_eager() || (family.lone_launches >= kLaunchesWorthABuild &&
                                                    *family.due < BuildClock::now()));
  if (is_due && !family.building.valid())
    start(key, family);
  if (family.building.valid() && is_eager())
    family.building.wait();
  collect(key, family, {});
  const Chain &chain = *family.chain;
  const size_t number = std::ranges::find(chain.kernels, &kernel) - chain.kernels.begin();
  const bool has_seat = chain.handle && number < chain.kernels.size() && chain.has_case[number] &&
                        !candidates_.at(&kernel).is_out;
  family.lone_launches += !has_seat && candidates_.at(&kernel).is_wanted;
  return has_seat ? Seat{family.chain, number} : Seat();
}

bool ChainBuilder::preload() {
  if (mode_ != Mode::Background)
    return false;
  for (Chain &chain : list_.load())
    try {
      if (std::ranges::count(chain.has_case, true) == 0) {
        for (const Kernel *kernel : chain.kernels)
          give_up(*kernel);
        continue;
      }
      // The list starts with those that were given up.
      if (std::ranges::all_of(chain.kernels,
                              [&](const Kernel *kernel) { return is_given_up(*kernel); }))
        continue;
      chain.family = chainer->family_of(*chain.kernels.front(), {{}, chain.family.block});
      const ChainRecipe recipe = chainer->recipe(chain.family, chain.kernels);
      chain.handle = chain_in(programs_.compiler().load(recipe.key()));
      if (chain.handle)
        *families_[chain.family].chain = chain;
    } catch (const Error &) {  // the list was another program's
    }
  judge.has_last_runs_verdicts = list_.exists();
  return std::ranges::any_of(std::views::values(families_),
                             [](const Family &family) { return bool(family.chain->handle); });
}

bool ChainBuilder::is_worth_a_last_build(const Family &family) const {
  const auto is_slow_to_build = [](const Kernel *kernel) { return kernel->module.is_large(); };
  return family.due && programs_.compiler().cache.is_enabled() &&
         (family.lone_launches >= kLaunchesWorthABuild ||
          std::ranges::none_of(family.brief, is_slow_to_build));
}

void ChainBuilder::start_last_builds() {
  judge.judge();
  for (auto &[key, family] : families_)
    if (collect(key, family, {}) && is_worth_a_last_build(family))
      start(key, family);
}

void ChainBuilder::await_builds() const {
  for (const Family &family : std::views::values(families_))
    if (family.building.valid())
      family.building.wait();
}

void ChainBuilder::finish() {
  const BuildClock::time_point deadline = BuildClock::now() + kLongestWaitForBuilds;
  for (auto &[key, family] : families_) {
    if (!collect(key, family, deadline))
      adopt(key, family, {});
    // Kernels have come since that build began. The next run builds this one if time runs out.
    if (is_worth_a_last_build(family) && BuildClock::now() + kUsualBuildTime < deadline) {
      start(key, family);
      collect(key, family, deadline);
    }
  }
  // Even without chains, the list tells the next run that it need not time launches.
  if (std::exchange(has_news_, false) || (!families_.empty() && !list_.exists()))
    store();
}

void ChainBuilder::forget(const Module &module) {
  const auto is_its = [&](const Kernel *kernel) { return &kernel->module == &module; };
  std::erase_if(candidates_, [&](const auto &entry) { return is_its(entry.first); });
  judge.forget(module);
  std::erase_if(given_up_.kernels, is_its);
  for (Candidate &candidate : std::views::values(candidates_))
    candidate.is_wanted = false;  // so that it is found again if its family goes
  std::erase_if(families_, [&](const auto &entry) {
    return entry.first.module == &module || std::ranges::any_of(entry.second.brief, is_its) ||
           std::ranges::any_of(entry.second.being_built, is_its) ||
           std::ranges::any_of(entry.second.chain->kernels, is_its);
  });
}

}  // namespace cutocl::runtime
