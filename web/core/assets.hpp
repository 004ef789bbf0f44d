#pragma once

// Assets are fetched, and clouds are made, when a plan first needs them. Until they come, scenes do without.

#include <optional>

#include "welkin/error.hpp"
#include "welkin/scene.hpp"

namespace welkin::web {

/// Thrown for what has not come.
struct AssetAskedFor {};
struct CloudsAskedFor {};

[[nodiscard]] bool has_asked_for_earth();

/// The scene without the assets that are on their way, or nothing if none is.
[[nodiscard]] std::optional<Scene> without_awaited_assets(const Scene& scene);

/// Calls `plan` with as much of the scene as can be drawn yet.
template <class MakePlan>
[[nodiscard]] auto with_assets_at_hand(const Scene& scene, const MakePlan& plan) {
  // Each try may find one more that is missing: the Earth, the stars, the Milky Way, the clouds.
  constexpr int kMostTries = 5;
  std::optional<Scene> reduced = without_awaited_assets(scene);
  for (int tries = 0; tries < kMostTries; ++tries) {
    try {
      return plan(reduced ? *reduced : scene);
    } catch (const AssetAskedFor&) {
      reduced = without_awaited_assets(reduced.value_or(scene));
    } catch (const CloudsAskedFor&) {
      reduced = reduced.value_or(scene);
      reduced->show.clouds = false;
    }
  }
  throw MachineError("the scene cannot do without an asset that has not been loaded");
}

}  // namespace welkin::web
