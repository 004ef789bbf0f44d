#include "gpu/air_plan.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "gpu/air_pass_uniforms.hpp"

namespace welkin::gpu {
namespace {

/// The way to a goal takes so many steps more than its solving did, to last until the next goal is ready.
constexpr int kSpareSteps = 4;
constexpr int kSolvesInTurn = 2;

/// Into how many parts each pass is cut. A GPU runs all threads of the depths, the transport and the
/// projection at once, so fewer threads would take as long: these are cut along their serial loops.
/// Scattering and gathering have short loops and many workgroups, and are cut by nodes.
struct Cuts {
  int depths = 1;
  int scatter = 1;
  int transport = 1;
  int gather = 1;
  int project = 1;
};

/// On software Vulkan, each part then costs under half of a clear frame at 1080p.
Cuts draft_cuts(const realtime::Air& air) {
  constexpr int kMostScattered = 300;
  constexpr int kMostGathered = 600;
  return {.depths = std::max(2 * air.layer_count, 1),
          .scatter = 1 + air.node_count / kMostScattered,
          .transport = 4,
          .gather = 1 + air.node_count / kMostGathered,
          .project = 4};
}

struct alignas(kElementBytes) PartElement {
  SolverPart part;
};

struct SolverPasses {
  std::vector<Dispatch> dispatches;
  std::vector<PartElement> schedule;
};

SolverPasses solver_passes(const realtime::AirSetup& setup, const Cuts& cuts) {
  const realtime::Air& air = setup.air;
  std::vector<PartElement> schedule;
  const auto run = [&](Commands& commands, Shader shader, const Extent& threads, int parts,
                       const realtime::Round& round = {}) {
    for (int part = 0; part < parts; ++part) {
      commands.run(shader, threads, static_cast<int>(schedule.size()));
      schedule.push_back({{part, parts, round.gain, round.momentum}});
    }
  };
  // A thread for each sun cell and group of four bands.
  const auto runs = [&](int count) { return Extent{air.sun_axis.count, 2, count}; };
  const auto nodes = [&](int parts) { return runs((air.node_count + parts - 1) / parts); };
  const Extent moments = runs(air.shell_count * air.moment_count);

  Commands sweep;
  run(sweep, Shader::kAirScatter, nodes(cuts.scatter), cuts.scatter);
  run(sweep, Shader::kAirTransport, runs(air.chord_count * air.azimuth_count), cuts.transport);
  run(sweep, Shader::kAirGather, nodes(cuts.gather), cuts.gather);

  Commands all;
  run(all, Shader::kAirDepths, {realtime::kDepthColumns, table_sizes(air).depth_rows}, cuts.depths);
  for (const realtime::Round& round : setup.rounds) {
    const bool lit = round.gain != 0;
    if (lit) std::ranges::copy(sweep.dispatches, std::back_inserter(all.dispatches));
    run(all, Shader::kAirProject, moments, lit ? cuts.project : 1, round);
  }
  all.run(Shader::kAirFinish, moments);
  return {std::move(all.dispatches), std::move(schedule)};
}

void upload_seen(Commands& commands, const realtime::SeenAir& seen, const realtime::SeenAir& before = {}) {
  commands.upload(Resource::kAir, seen.air);
  if (seen.phases != before.phases) commands.upload(Resource::kPhases, *seen.phases);
  commands.upload(Resource::kHazePhase, seen.haze_phase);
}

void ready_solver(Commands& commands, const realtime::AirSetup& setup, const SolverPasses& passes,
                  bool draft) {
  commands.upload(Resource::kSchedule, passes.schedule);
  // Of all these lists, its length changes most with the air.
  commands.uploads.back().room = std::bit_ceil(commands.uploads.back().bytes);
  commands.upload(Resource::kChords, setup.chords);
  commands.upload(Resource::kNodes, setup.nodes);
  commands.upload(Resource::kCrossings, setup.crossings);
  commands.upload(Resource::kHarmonics, setup.harmonics);
  commands.upload(Resource::kResponses, setup.responses);

  const realtime::AirTableSizes sizes = table_sizes(setup.air);
  // After the nodes, each chord has room for two sources, which one part of the transport leaves for the
  // next.
  const realtime::Air& air = setup.air;
  commands.reserve<Float8>(Resource::kRays,
                           sizes.rays + 2 * air.chord_count * air.azimuth_count * air.sun_axis.count);
  commands.reserve<Float8>(Resource::kField, 2 * sizes.moments);
  commands.reserve<Float8>(Resource::kScattered, sizes.moments);
  commands.reserve<realtime::SunDepth>(bound_for(Resource::kDepths, draft), sizes.depths);
  commands.reserve<Float8>(bound_for(Resource::kLevels, draft), sizes.levels);
  commands.reserve<Float8>(bound_for(Resource::kShapes, draft), sizes.moments);
  if (!draft) return;
  commands.upload(Resource::kDraftAir, setup.air);
  commands.reserve<realtime::SunDepth>(Resource::kGoalDepths, sizes.depths);
}

std::shared_ptr<const SolvedAir> solved_air(const realtime::AirSetup& setup, realtime::AirKey key,
                                            bool tables, const realtime::SeenAir& before = {}) {
  const bool same_phases = before.phases && std::ranges::equal(std::as_bytes(std::span(*before.phases)),
                                                               std::as_bytes(std::span(setup.phases)));
  auto phases =
      same_phases ? before.phases : std::make_shared<const std::vector<realtime::PhaseSample>>(setup.phases);
  return std::make_shared<const SolvedAir>(
      SolvedAir{{setup.air, std::move(phases), setup.haze_phase}, std::move(key), tables});
}

}  // namespace

struct DraftSetup {
  realtime::AirSetup setup;
  SolverPasses passes;
};

namespace {

std::shared_ptr<const DraftSetup> set_up_draft(const realtime::AirKey& key) {
  auto draft = std::make_shared<DraftSetup>(DraftSetup{realtime::make_air_setup(key)});
  draft->passes = solver_passes(draft->setup, draft_cuts(draft->setup.air));
  return draft;
}

void advance_draft(Commands& commands, AirChange& change, const SolvedAir& air, int most_passes) {
  const auto& [setup, passes] = *change.draft->setup.get();
  if (change.passes_done == 0) ready_solver(commands, setup, passes, true);
  const int count = static_cast<int>(passes.dispatches.size());
  const int now = std::min(most_passes, count - change.passes_done);
  for (Dispatch pass : std::span(passes.dispatches).subspan(change.passes_done, now)) {
    pass.draft = true;
    commands.dispatches.push_back(pass);
  }
  change.passes_done += now;
  if (change.passes_done < count) return;
  change = {.goal = solved_air(setup, change.draft->key, true, air),
            .steps_left = count / std::max(most_passes, kSolvesInTurn) + kSpareSteps,
            .goal_is_new = true};
}

void move_tables(Commands& commands, AirChange& change, const SolvedAir& air) {
  change.solves = 0;
  change.owed_share = 1 / static_cast<float>(change.steps_left--);
  commands.upload(Resource::kAirStep,
                  AirStep{change.owed_share, std::exchange(change.goal_is_new, false) ? 1 : 0});
  const realtime::AirTableSizes sizes = table_sizes(air.air);
  commands.run(Shader::kAirStep, {std::max(4 * sizes.depths, 2 * sizes.moments)});
}

/// The second half of a step, after which views trace their rays anew.
std::shared_ptr<const SolvedAir> move_description(Commands& commands, AirChange& change,
                                                  const SolvedAir& air) {
  const float share = std::exchange(change.owed_share, 0);
  auto next = change.steps_left == 0 ? std::exchange(change.goal, nullptr)
                                     : std::make_shared<const SolvedAir>(
                                           SolvedAir{blend_air(air, *change.goal, share), change.goal->key});
  upload_seen(commands, *next, air);
  return next;
}

}  // namespace

std::shared_ptr<const SolvedAir> plan_air(Commands& commands, realtime::AirKey key, bool tables) {
  const realtime::AirSetup setup = realtime::make_air_setup(key);
  auto air = solved_air(setup, std::move(key), tables);
  upload_seen(commands, *air);
  const SolverPasses passes = solver_passes(setup, {});
  ready_solver(commands, setup, passes, false);
  if (tables) std::ranges::copy(passes.dispatches, std::back_inserter(commands.dispatches));
  return air;
}

bool can_give_way(const SolvedAir& air, const realtime::AirKey& key) {
  const realtime::AirKey& last = air.key;
  return air.tables && last.quality == key.quality && last.wavelengths_nm == key.wavelengths_nm &&
         last.ground_radius_km == key.ground_radius_km && last.medium.ground_km == key.medium.ground_km;
}

std::shared_ptr<const SolvedAir> plan_gradual_air(Commands& commands, AirChange& change,
                                                  const std::shared_ptr<const SolvedAir>& air,
                                                  const realtime::AirKey& key, int passes) {
  if (!change.draft && (change.goal ? change.goal : air)->key != key) {
    // Where there are no threads, as in a browser, it is deferred.
    change.draft = std::make_shared<const AirDraft>(AirDraft{key, std::async(set_up_draft, key)});
  }
  if (change.owed_share > 0) return move_description(commands, change, *air);
  const bool turns = passes == 1;
  const bool steps_now = turns && change.goal && (change.goal_is_new || change.solves >= kSolvesInTurn);
  const bool solves = !steps_now && change.draft &&
                      change.draft->setup.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
  if (solves) {
    if (!can_blend(air->air, change.draft->setup.get()->setup.air)) {
      change = {};
      return plan_air(commands, key, true);
    }
    advance_draft(commands, change, *air, passes);
    ++change.solves;
  }
  if (!change.goal || (turns && solves)) return air;
  move_tables(commands, change, *air);
  return turns ? air : move_description(commands, change, *air);
}

}  // namespace welkin::gpu
