#pragma once

// What a GPU needs to turn stars into specks. cmake/ComposeShaders.cmake turns this file into WGSL.

#include <array>

#include "core/generic.hpp"

namespace welkin::realtime {

/// No spot is narrower, in pixels, so that one moves smoothly from pixel to pixel.
inline constexpr float kNarrowestSpot = 1.2F;
/// A star's spot grows by at most this factor. Past the plain growth it is a core within a halo.
inline constexpr float kMostStarGrowth = 10;
inline constexpr float kPlainStarGrowth = 1.8F;
inline constexpr float kStarCoreGrowth = 2.5F;

struct alignas(16) PackedStar {
  Float4 direction;  ///< w: its lux.
  Float4 color;
};

struct alignas(16) StarView {
  std::array<Float4, 3> camera_from_stars;  ///< Columns.
  Float4 aberration;
  Float4 moon;      ///< In the camera's frame. w: the chord within which it hides stars.
  float per_lux;    ///< To flux, as the output is scaled.
  float per_white;  ///< From lux to the pixels that they would fill with white.
  float size;       ///< The style's.
  float least_up;   ///< No star shows whose true elevation has a lower sine.
  int count;        ///< Of the brightest stars, which are all that show.
  int first_speck;  ///< The number of the first that the processor left free.
};

}  // namespace welkin::realtime
