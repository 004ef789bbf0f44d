#pragma once

// The passes that solve the air: at once, or a few in each frame while the last solution gives way.

#include <future>
#include <memory>

#include "atmosphere/realtime/air_blend.hpp"
#include "gpu/command.hpp"

namespace welkin::gpu {

/// What the air's tables were made from.
struct SolvedAir : realtime::SeenAir {
  realtime::AirKey key;  ///< While they give way: that of their goal.
  bool tables = true;    ///< False where only its setup was uploaded.
};

/// The solver's input, and its passes.
struct DraftSetup;

/// A solution that is under way.
struct AirDraft {
  realtime::AirKey key;
  /// It takes milliseconds, and so has a thread of its own.
  std::shared_future<std::shared_ptr<const DraftSetup>> setup;
};

struct AirChange {
  std::shared_ptr<const AirDraft> draft;
  int passes_done = 0;
  std::shared_ptr<const SolvedAir> goal;  ///< The last finished draft, until the tables have reached it.
  int steps_left = 0;
  bool goal_is_new = false;  ///< Until the first step towards it.
  int solves = 0;            ///< Calls that have run the solver since the last step.
  float owed_share = 0;      ///< Of a step that the air's tables have taken, and its description has not.
};

/// Replaces the air in this frame. Without `tables` it is only described.
[[nodiscard]] std::shared_ptr<const SolvedAir> plan_air(Commands& commands, realtime::AirKey key,
                                                        bool tables);

[[nodiscard]] bool can_give_way(const SolvedAir& air, const realtime::AirKey& key);

/// Runs at most `passes` of the solver, and moves the tables a step towards the latest solution. With
/// one pass, calls take turns: two solve, one moves the air's tables, and one its description.
[[nodiscard]] std::shared_ptr<const SolvedAir> plan_gradual_air(Commands& commands, AirChange& change,
                                                                const std::shared_ptr<const SolvedAir>& air,
                                                                const realtime::AirKey& key, int passes);

}  // namespace welkin::gpu
