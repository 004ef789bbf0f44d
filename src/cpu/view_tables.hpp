#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cpu/air_tables.hpp"
#include "scene/realtime/heavens_setup.hpp"

namespace welkin::cpu {

/// The sky as one camera sees it. Texels hold three channels over lobe_factor, and the lobe's share. In
/// those that depend on the light, the rows of a second table follow the first's.
struct ViewTables {
  realtime::ViewSetup setup;
  std::vector<realtime::Row> rows;
  std::vector<realtime::Step> steps;    ///< [row][slice][step]
  std::vector<realtime::Slice> slices;  ///< [row][slice]
  std::vector<realtime::RowEnd> ends;   ///< [row]
  std::vector<Float4> diffuse;          ///< [row][slice][diffuse column]: the channels and grey it adds.
  std::vector<Float4> sky;              ///< [row][column]
  /// [row][slice][column]: radiance up to the slice's end, over the opacity. Empty if no depth is asked for.
  std::vector<Float4> aerial;
  std::vector<realtime::GroundLight> ground;  ///< [row][column], in the ground's rows, if it is pictured.
  std::span<const std::uint32_t> texels;      ///< Of its pictures.
  std::vector<float> knots;                   ///< [row][channel][column] of the backdrop's, if it has any.
};

/// Where a row of the knots begins in one channel. A whole run of lanes may be read from its last knot on.
[[nodiscard]] inline std::size_t knot_line(const ViewTables& view, int row, int channel) {
  constexpr std::size_t kMostLanes = 16;
  return (view.setup.heavens->knots.columns + kMostLanes) * (3 * row + channel);
}

/// Each fills one row, of every table.
struct ViewKernels {
  using Kernel = void (*)(const AirTables& air, ViewTables& view, int row);
  Kernel trace_steps;  ///< `steps`, `slices` and `ends`, which do not depend on the sun.
  Kernel add_diffuse;
  Kernel add_sky;  ///< `sky`, `aerial` and `ground`.
};

[[nodiscard]] ViewKernels view_kernels(const Target& target);

}  // namespace welkin::cpu
