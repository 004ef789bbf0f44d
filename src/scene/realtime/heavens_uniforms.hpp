#pragma once

// What the last pass knows of all that is behind the air. cmake/ComposeShaders.cmake turns this file into
// WGSL. Directions are unit vectors in the camera's frame unless they say otherwise. Radiance is above the
// air, by channel, and scaled as the output is.

#include <array>

#include "core/generic.hpp"

namespace welkin::realtime {

/// A speck is a spot of light in the picture: a star, or a part of a disk that is too small or thin to
/// sample. Its floats are pixel x and y, the spot's half width in pixels, and the number of the next speck
/// of its tile or 0; then the flux by channel, and horizon_measure.
inline constexpr int kSpeckFloats = 8;

/// Air whose refractivity falls exponentially.
struct alignas(16) Refraction {
  Float4 up;
  float level_rad;       ///< How far a level ray from the ground is bent. 0: rays are straight.
  float steepness;       ///< That over the refractivity there.
  float eye_heights;     ///< From the ground to the eye, in scale heights.
  float radius_heights;  ///< From the planet's centre to the eye.
};

struct alignas(16) Disk {
  Float4 centre;  ///< Where it truly is. w: the radius, as a chord.
  /// Where it appears, in the air's frame. w: no pixel further off than this squared chord is touched.
  Float4 bounds;
  float ramp_rad;  ///< The width of its edge, which is that of a sample.
  int samples;     ///< Across and down a pixel. 0: the disk is not sampled.
};

struct alignas(16) SunDisk {
  Disk disk;
  Float4 radiance;  ///< The mean.
  Float4 cover;     ///< The moon in an eclipse, like Disk::centre. Else its radius is negative.
  Float4 corona;    ///< The radiance that its profile is a share of.
  Float4 north;
};

struct alignas(16) MoonDisk {
  Disk disk;
  Float4 sunlit;  ///< Times albedo and reflectance.
  Float4 earthlit;
  Float4 to_sun;                            ///< w: the weight of `lunar_lambert`.
  Float4 shadow;                            ///< EarthShadow::offset
  std::array<Float4, 3> chart_from_camera;  ///< Columns.
  float umbra;
  float penumbra;  ///< 0: no eclipse.
};

/// A grid over the part of the picture that has specks. Their floats begin with a counter for a GPU, and then
/// the number of each tile's first speck or 0. A speck's own begin at kSpeckFloats times its number.
struct alignas(16) SpeckTiles {
  Float4 tile_from_pixel;  ///< Scale in x and y, then offset.
  int columns;
  int rows;
};

/// Where a texel of the Milky Way is several pixels wide, pictures from the tables take it at a grid of
/// knots, the first of which is the first pixel's centre, and blend those.
struct alignas(16) BackdropKnots {
  Float4 point_from_pixel;  ///< For a sampler: scale in x and y, then offset.
  int spacing;              ///< In pixels: 2, 4, or 0 if there are none.
  int columns;
  int rows;
};

struct alignas(16) HeavensView {
  Refraction refraction;
  SunDisk sun;
  MoonDisk moon;
  SpeckTiles tiles;
  std::array<Float4, 3> backdrop_from_air;  ///< Columns.
  float backdrop;                           ///< The radiance of white in its picture.
};

}  // namespace welkin::realtime
