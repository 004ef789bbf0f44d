#pragma once

#include "gpu/command.hpp"
#include "gpu/view_pass_uniforms.hpp"
#include "scene/realtime/heavens_pictures.hpp"
#include "scene/realtime/view_setup.hpp"

namespace welkin::gpu {

/// What a view keeps of all that is behind the air.
struct HeavensState {
  realtime::HeavensCache cache;
  realtime::ChartLevel moon, backdrop;  ///< What its textures hold.
  std::size_t speck_bytes = 0;          ///< The size of their buffer.
  bool has_stars = false;               ///< In a buffer,
  std::optional<StarSeed> star_seed;    ///< and which.
};

/// Readies what shaders/bindings/heavens.wgsl binds, and fills in `pass`. If the picture is `tabled`, its
/// rays must be planned already.
void plan_heavens(const Frame& frame, const realtime::ViewSetup& view, const realtime::Output& output,
                  bool real_time, bool tabled, Commands& commands, HeavensState& state, ViewPass& pass);

}  // namespace welkin::gpu
