#pragma once

#include <cstdint>
#include <span>

#include "cpu/view_tables.hpp"

namespace welkin::cpu {

/// A host's images, of the view's size, with rows from the top. Colours are four half floats a pixel.
struct HostImages {
  const float* depth = nullptr;
  const std::uint16_t* color = nullptr;
  std::uint16_t* output = nullptr;  ///< May be `color`.
};

struct PixelKernels {
  /// One row of ViewTables::knots, which lines then read.
  void (*take_knots)(ViewTables& view, int row);
  /// One line, as three floats a pixel: the sky behind a host's surfaces, and the haze before them. `rgb`
  /// holds their colours at first. Without `depth` there are none.
  void (*draw_line)(const AirTables& air, const ViewTables& view, int y, const float* depth, float* rgb);
  /// The same in half floats.
  void (*composite_line)(const AirTables& air, const ViewTables& view, int y, const HostImages& images);
  /// Three floats for each unit direction in the air's frame, without the disk.
  void (*probe)(const AirTables& air, const ViewTables& view, std::span<const Float4> directions, float* rgb);
};

[[nodiscard]] PixelKernels pixel_kernels(const Target& target);

}  // namespace welkin::cpu
