#pragma once

#include <memory>
#include <vector>

#include "scene/realtime/heavens_pictures.hpp"
#include "scene/realtime/heavens_uniforms.hpp"
#include "scene/realtime/star_uniforms.hpp"
#include "scene/realtime/view_setup.hpp"

namespace welkin::realtime {

/// All that is behind the air, for one camera.
struct HeavensSetup {
  HeavensView view{};
  std::vector<float> specks;  ///< See SpeckTiles.
  ChartLevel moon;            ///< If its disk is sampled.
  ChartLevel backdrop;        ///< If it shows.
  BackdropKnots knots{};
  /// If it counts any, the stars are left to a GPU. It adds their specks to the others.
  StarView stars{};
};

/// Leaves out what is too faint to show against the sky, so that by day there is only a disk or two.
/// `real_time` is for a GPU's view, frame after frame: the moon's light may be that of a moment before.
[[nodiscard]] std::shared_ptr<const HeavensSetup> make_heavens_setup(const Frame& frame,
                                                                     const ViewSetup& view,
                                                                     const Output& output,
                                                                     HeavensCache& cache,
                                                                     bool real_time = false);

}  // namespace welkin::realtime
