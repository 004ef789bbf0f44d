#pragma once

#include <gmock/gmock.h>

#include <glm/gtc/packing.hpp>

#include "gpu/machine.hpp"
#include "support/host.hpp"
#include "welkin/gpu.hpp"

namespace welkin::test {

using Pixels = std::vector<glm::vec4>;
using Texture = gpu::Owned<WGPUTexture>;

inline constexpr Size kSize = {96, 54};
inline constexpr std::size_t kPixels = std::size_t{96} * 54;
inline constexpr double kExposure = 1e-4;
inline constexpr WGPUTextureUsage kOutputUsage = WGPUTextureUsage_StorageBinding | WGPUTextureUsage_CopySrc;

inline Scene small_scene() {
  return {.sun = Bearing{20, 20},
          .atmosphere = {.ground_albedo = {0.2}},
          .camera = {.size = kSize},
          .quality = Quality::kLow};
}

inline Pixels from_halves(const std::vector<std::uint16_t>& halves) {
  Pixels pixels(halves.size() / 4);
  for (std::size_t i = 0; i < halves.size(); ++i)
    pixels[i / 4][static_cast<int>(i % 4)] = glm::unpackHalf1x16(halves[i]);
  return pixels;
}

inline Pixels from_image(const Image& image, double scale = 1) {
  Pixels pixels;
  for (std::size_t i = 0; i < image.rgb.size(); i += 3) {
    pixels.emplace_back(glm::make_vec3(&image.rgb[i]) * static_cast<float>(scale), 1);
  }
  return pixels;
}

template <class T>
Texture filled(WGPUTextureFormat format, const std::vector<T>& texels, const Size& size = kSize) {
  Texture texture =
      device().make_texture(size, format, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
  device().write(texture.get(), std::as_bytes(std::span(texels)));
  return texture;
}

inline Pixels read_pixels(const Texture& texture) {
  if (wgpuTextureGetFormat(texture.get()) == WGPUTextureFormat_RGBA32Float) {
    return values_of<glm::vec4>(device().read(texture.get(), 16));
  }
  return from_halves(values_of<std::uint16_t>(device().read(texture.get(), 8)));
}

/// Relative, over all pixels and channels.
inline double worst_difference(const Pixels& found, const Pixels& expected) {
  double worst = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (int c = 0; c < 4; ++c) {
      const double difference = std::abs(found.at(i)[c] / expected[i][c] - 1);
      worst = std::isnan(difference) ? HUGE_VAL : std::max(worst, difference);
    }
  }
  return worst;
}

}  // namespace welkin::test
