#include "scene/surface_texels.hpp"

#include <algorithm>

#include "assets/embedded.hpp"
#include "assets/runs.hpp"
#include "assets/texels.hpp"
#include "welkin/assets.hpp"

namespace welkin {

TexelLayout texel_layout(const SurfacePictures& pictures) {
  TexelLayout layout;
  const auto add = [&](const Picture& picture, int earth_width) {
    const int fallback = pictures.earth && has_assets() ? earth_width : 0;
    const TexelRange range = {layout.size,
                              picture.empty() ? fallback : assets::pyramid_width(picture.size())};
    layout.size += assets::pyramid_size(range.width);
    return range;
  };
  layout.day = add(pictures.day, assets::kEarthDayWidth);
  layout.night = add(pictures.night, assets::kEarthNightWidth);
  layout.slopes = add(pictures.height, 0);
  return layout;
}

std::vector<std::uint32_t> make_texels(const SurfacePictures& pictures, const Workers& workers) {
  using assets::TexelFormat;
  const TexelLayout layout = texel_layout(pictures);
  std::vector<std::uint32_t> texels(std::max<std::size_t>(layout.size, 1));
  const auto fill = [&](const TexelRange& range, TexelFormat format, const Picture& picture,
                        std::span<const std::uint32_t> (*earth)()) {
    if (range.width == 0) return;
    const auto pyramid = std::span(texels).subspan(range.first, assets::pyramid_size(range.width));
    const auto finest = pyramid.subspan(assets::level_start(range.width));
    if (picture.empty()) {
      assets::unpack_runs(earth(), finest);
    } else if (format == TexelFormat::kColor) {
      assets::resample_colors(picture, range.width, finest, workers);
    } else {
      assets::resample_slopes(picture, range.width, finest, workers);
    }
    assets::fill_pyramid(format, range.width, pyramid, workers);
  };
  fill(layout.day, TexelFormat::kColor, pictures.day, assets::earth_day);
  fill(layout.night, TexelFormat::kColor, pictures.night, assets::earth_night);
  fill(layout.slopes, TexelFormat::kSlope, pictures.height, nullptr);
  return texels;
}

std::span<const std::uint32_t> TexelCache::of(const SurfacePictures& pictures, const Workers& workers) {
  if (pictures_ != pictures) texels_ = make_texels(pictures, workers);
  // Even equal ones, since sharing their pixels makes the next comparison quick.
  pictures_ = pictures;
  return texels_;
}

}  // namespace welkin
