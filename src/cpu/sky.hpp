#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "cpu/march_kernels.hpp"
#include "cpu/pixel_kernels.hpp"
#include "scene/host_pixels.hpp"
#include "scene/realtime/heavens_pictures.hpp"
#include "scene/surface_texels.hpp"
#include "welkin/channel.hpp"
#include "welkin/image.hpp"

namespace welkin::cpu {

/// The real-time method on SIMD. It keeps its tables, and rebuilds those whose inputs have changed.
class Sky {
 public:
  /// Told of each pass that ran, and how long it took.
  using PassObserver = std::function<void(std::string_view pass, double seconds)>;

  Sky(Target target, Workers workers, PassObserver observer = {});

  /// The physical sky and haze, or one channel of them.
  [[nodiscard]] Image render(const Frame& frame, std::optional<Channel> channel = {},
                             const HostPixels& host = {});

  /// The picture, a few rows at a time unless it is marched.
  void render_strips(const Frame& frame, const std::function<void(const Image&)>& take);

  /// The picture in half floats. Colours are cd/m² times `exposure`.
  void composite(const Frame& frame, const realtime::DepthDecode& depth, double exposure,
                 const HostImages& images);

  /// Three values for each local direction.
  [[nodiscard]] std::vector<float> probe(const Frame& frame, const realtime::Channels& channels,
                                         std::span<const glm::dvec3> directions);

 private:
  /// How much of a row is up to date.
  enum class Stage : std::uint8_t { kNothing, kSteps, kDiffuse, kSky };

  /// Also readies the air and the ground's texels.
  realtime::ViewSetup picture_setup(const Frame& frame, std::optional<Channel> channel,
                                    const HostPixels& host);
  const realtime::Globe& update_air(const Frame& frame, const realtime::Channels& channels,
                                    std::optional<Channel> channel = {});
  void march(const MarchView& view, const Size& size, const MarchOutput& output) const;
  [[nodiscard]] std::vector<float> march(const MarchView& view, std::span<const Float4> directions) const;
  void update_texels(const Frame& frame);
  void set_view(const realtime::ViewSetup& setup, bool aerial);
  void update_rows(std::span<const int> rows);
  void update_for_picture();
  void keep_at_most(Stage stage);
  void timed(std::string_view pass, const std::function<void()>& work) const;

  Target target_;
  Workers workers_;
  PassObserver observer_;
  std::optional<realtime::AirKey> air_key_;
  TexelCache texels_;
  realtime::HeavensCache heavens_;
  AirTables air_;  ///< Only its setup, until a table is needed.
  ViewTables view_;
  std::vector<Stage> stages_;  ///< For each row.
};

}  // namespace welkin::cpu
