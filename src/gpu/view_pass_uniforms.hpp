#pragma once

// cmake/ComposeShaders.cmake turns this file into WGSL.

#include <array>

#include "lighting/gradient_uniforms.hpp"
#include "scene/realtime/heavens_uniforms.hpp"
#include "scene/realtime/lights_uniforms.hpp"
#include "scene/realtime/star_uniforms.hpp"

namespace welkin::gpu {

inline constexpr int kDiffuseThreads = 64;
/// The columns of a table that one workgroup fills.
inline constexpr int kGroupColumns = 8;
/// A workgroup of composite_coarse draws so many blocks, and has a thread for each of their corners.
inline constexpr int kCoarseBlocksAcross = 31;
inline constexpr int kCoarseBlocksDown = 3;
inline constexpr int kCoarseBlockWidth = 8;
inline constexpr int kCoarseBlockHeight = 4;

/// The part of the picture that the output holds.
struct alignas(16) Tile {
  float first_x;  ///< The centre of its top left pixel.
  float first_y;
  int width;
  int height;
  int surfaces;         ///< Not 0: the host gave colour and depth.
  int samples_in_mean;  ///< Of a multisampled host: all of a pixel's, or 1 if the output keeps them apart.
  std::array<Float4, 4> sample_offsets;
};

/// The half-float copies of a view's tables.
struct alignas(16) Filtered {
  Float4 per_size;  ///< One over the numbers of columns, slices and rows.
  Float4 scales;    ///< From the first table's radiance to theirs, and from the second's; then the inverses.
};

/// From a ray's measure to its place in those copies: `start` + `gain` · y / (1 + bend · y).
struct alignas(16) TextureAxis {
  realtime::Warp warp;
  float gain;
  float start;
};

struct alignas(16) TextureAxes {
  TextureAxis sky;
  TextureAxis ground;
  TextureAxis azimuth;
};

/// The part of each table that the view's passes fill: a run of the sky's rows, one of the ground's, and
/// columns.
struct alignas(16) TableWindow {
  int first_sky_row;
  int sky_rows;
  int first_ground_row;
  int rows;  ///< Of both runs.
  int first_column;
  int second_first_column;
  int columns;
};

/// All that changes from frame to frame, so that a frame needs one upload.
struct alignas(16) ViewPass {
  realtime::ViewTable table;
  realtime::Palette palette;
  realtime::Sunlight sun;
  realtime::Lighting lighting;
  realtime::SecondTable second;
  realtime::Composite composite;
  GradientState gradient;
  Filtered filtered;
  Tile tile;
  realtime::HeavensView heavens;
  realtime::StarView stars;
  realtime::BackdropKnots knots;
  TextureAxes axes;
  TableWindow window;
};

}  // namespace welkin::gpu
