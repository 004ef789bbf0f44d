#pragma once

// Puts points of light into a picture with all of their flux, however small they are.

#include <optional>
#include <span>
#include <vector>

#include "scene/realtime/heavens_uniforms.hpp"
#include "scene/realtime/star_uniforms.hpp"
#include "scene/realtime/view_setup.hpp"

namespace welkin::realtime {

/// See kSpeckFloats.
struct Speck {
  glm::dvec2 pixel{0};
  double half_width = 0;
  double measure = 0;
  glm::dvec3 flux{0};
};

inline constexpr double kLeastSpotHalfWidth = kNarrowestSpot;

/// Where things behind the air appear. Directions are true ones, in the camera's frame.
class Projector {
 public:
  Projector(const Frame& frame, const ViewSetup& view);

  [[nodiscard]] const Refraction& refraction() const { return refraction_; }

  [[nodiscard]] bool is_perspective() const { return lens_.projection == kPerspective; }

  /// The angle that a pixel spans there; at most, if there is no direction. It is 0 for parallel rays.
  [[nodiscard]] double pixel_rad(const std::optional<glm::dvec3>& direction = {}) const;

  /// Nothing further than this from the camera's axis appears in the picture.
  [[nodiscard]] double reach_rad() const { return reach_rad_; }

  /// Nothing whose true elevation is less appears.
  [[nodiscard]] double lowest_rad() const;

  /// False if none of a disk can appear.
  [[nodiscard]] bool may_show(const glm::dvec3& centre, double radius_rad) const;

  /// In the air's frame.
  [[nodiscard]] glm::dvec3 apparent(const glm::dvec3& direction) const;

  /// Nothing if the point is behind the camera or the planet. The half width is left for the caller.
  [[nodiscard]] std::optional<Speck> speck(const glm::dvec3& direction, const glm::dvec3& flux) const;

 private:
  struct Lifted {
    glm::dvec3 direction;
    double flattening;
  };
  [[nodiscard]] Lifted lifted(const glm::dvec3& direction) const;

  const Lens& lens_;
  glm::dmat3 air_from_camera_;
  Refraction refraction_;
  double reach_rad_;
};

/// Replaces the specks between any four pixels by one at their centroid, with the least half width.
[[nodiscard]] std::vector<Speck> merged(std::vector<Speck> specks);

struct TiledSpecks {
  SpeckTiles tiles{};
  std::vector<float> floats;
};

/// Lists each speck in every tile that its spot touches. A panorama wraps round. With a `side`, which is a
/// power of two, tiles of so many pixels cover the whole picture.
[[nodiscard]] TiledSpecks tiled(const Lens& lens, std::span<const Speck> specks,
                                std::optional<int> side = {});

}  // namespace welkin::realtime
