#pragma once

#include "welkin/scene.hpp"

namespace welkin::realtime {

/// The size of the table of the sky as one camera sees it.
struct ViewResolution {
  int sky_rows;
  int ground_rows;
  int columns;          ///< A multiple of 16.
  int diffuse_columns;  ///< Azimuths at which the smooth, multiply scattered light is taken.
  bool operator==(const ViewResolution&) const = default;
};

/// What a quality level spends.
struct Resolution {
  int degree;  ///< Of the harmonics; even.
  int shells;
  int ground_chords;  ///< Directions between the horizon and the zenith, on the ground.
  int sun_cells;      ///< A multiple of 8.
  int azimuths;
  double tolerance;  ///< What the solver may leave of the diffuse light.
  int steps_per_slice;
  ViewResolution near;  ///< From within the lower air.
  ViewResolution far;   ///< From above it, where one view spans day and night.
};

[[nodiscard]] constexpr Resolution resolution_of(Quality quality) {
  switch (quality) {
    case Quality::kLow:
      return {2, 14, 4, 32, 4, 1e-2, 1, {40, 24, 32, 8}, {56, 40, 48, 16}};
    case Quality::kMedium:
      return {4, 22, 7, 48, 6, 3e-3, 2, {64, 24, 48, 12}, {96, 80, 80, 32}};
    case Quality::kHigh:
      break;
  }
  return {8, 32, 10, 64, 9, 1e-3, 3, {96, 32, 64, 16}, {144, 112, 128, 64}};
}

}  // namespace welkin::realtime
