#include "scene/realtime/heavens_setup.hpp"

#include <bit>
#include <numeric>

#include "assets/embedded.hpp"
#include "scene/realtime/disk_setup.hpp"
#include "scene/realtime/march_setup.hpp"
#include "scene/realtime/refraction_setup.hpp"
#include "welkin/exposure.hpp"

namespace welkin::realtime {
namespace {

constexpr double kStarPictureWhiteCd = 0.01;

/// Less than the luminance of any part of the sky, from what molecules above the observer scatter.
double darkest_sky_cd(const Frame& frame, const glm::dvec3& sunlight_lx) {
  constexpr double kColumnKm = 8;
  const double depth =
      min(kColumnKm * molecular_scattering_per_km(frame.medium, frame.observer.height_m / 1000), 0.1);
  const double sine = frame.sun.direction.y;
  // Twilight fades tenfold in a little over two degrees.
  const double per_sr = sine > 0 ? 0.003 + 0.03 * sine : 0.003 * std::pow(10, degrees(sine) / 2);
  return luminance(to_rgb(sunlight_lx * frame.sun_tint * frame.sky_tint)) * frame.sun.irradiance_scale *
         frame.sun.uncovered * depth * per_sr;
}

/// Nothing fainter is drawn: it would not change the sky by one 8-bit code, or a half float could not hold
/// it.
double faintest_cd(const Frame& frame, const glm::dvec3& sunlight_lx, const Output& output) {
  constexpr double kLeastHalf = 6e-8;
  constexpr double kLeastNormalHalf = 6e-5;
  // With no sun to fix the exposure, a host may well keep the night in a half float's last bits.
  const double least = frame.sun.direction.y > 0 ? kLeastNormalHalf : kLeastHalf;
  // By day a lone pixel goes unseen at far more than a code, and any star would slow every pixel.
  const double share = std::exp2(-8 + 6 * glm::smoothstep(radians(-6), 0.0, frame.sun.direction.y));
  return max(darkest_sky_cd(frame, sunlight_lx) * share,
             output.largest <= kLargestHalf ? least / output.exposure : 0);
}

/// About what a display shows as white under this sun and moon. It is not the picture's own exposure, on
/// which linear light must not depend.
double usual_white_cd(const Frame& frame) {
  const auto elevation_deg = [](const glm::dvec3& direction) {
    return degrees(asin(clamp(direction.y, -1, 1)));
  };
  return 1.2 * std::exp2(estimate_ev100(elevation_deg(frame.sun.direction),
                                        frame.moon ? elevation_deg(frame.moon->direction) : -90,
                                        frame.moon ? frame.moon->lit_fraction : 0));
}

/// shaders/passes/star_place.wgsl is its twin.
class StarPainter {
 public:
  StarPainter(const Frame& frame, const HeavensCamera& camera, double faintest_cd)
      : heavens_(*frame.heavens),
        camera_(camera),
        camera_from_stars_(camera.camera_from_ecef * heavens_.ecef_from_stars),
        pixel_sr_(square(camera.projector.pixel_rad())),
        faintest_cd_(faintest_cd),
        white_lx_(pixel_sr_ * usual_white_cd(frame)) {
    if (frame.moon && frame.show_moon_disk) {
      moon_ = frame.moon->direction * frame.view.local_from_camera;
      moon_chord_ = 2 * sin(frame.moon->drawn_radius_rad / 2);
    }
  }

  [[nodiscard]] bool shows(double lux) const {
    // The variance of the bell and of a pixel.
    const double area_px = 2 * kPi * (square(half_width(growth(lux))) / 11 + 1.0 / 12);
    return lux > faintest_cd_ * pixel_sr_ * area_px;
  }

  void paint(std::span<const Star> stars, double intensity, std::vector<Speck>& specks) const {
    const Projector& projector = camera_.projector;
    const Float4& up = projector.refraction().up;
    const glm::vec3 zenith = glm::dvec3(up.x, up.y, up.z) * camera_from_stars_;
    const glm::vec3 forward = glm::dvec3(0, 0, -1) * camera_from_stars_;
    const double reach_rad =
        projector.reach_rad() + 1e-3 + half_width(kMostStarGrowth) * projector.pixel_rad();
    const auto least_ahead = static_cast<float>(reach_rad < kPi ? cos(reach_rad) : -2);
    const auto least_up = static_cast<float>(sin(projector.lowest_rad()));
    for (const Star& star : stars) {
      if (glm::dot(star.direction, forward) < least_ahead || glm::dot(star.direction, zenith) < least_up)
        continue;
      const double lux = star.lux * intensity;
      const glm::dvec3 direction =
          glm::normalize(camera_from_stars_ * (glm::dvec3(star.direction) + heavens_.aberration));
      if (glm::distance(direction, moon_) < moon_chord_) continue;
      if (const auto speck = projector.speck(direction, glm::dvec3(star.color) * (lux * camera_.exposure)))
        add_spots(*speck, lux, specks);
    }
  }

  [[nodiscard]] StarView view(int count) const {
    const double intensity = heavens_.star_intensity;
    return {.camera_from_stars = {to_float4(camera_from_stars_[0]), to_float4(camera_from_stars_[1]),
                                  to_float4(camera_from_stars_[2])},
            .aberration = to_float4(heavens_.aberration),
            .moon = to_float4(moon_, moon_chord_),
            .per_lux = static_cast<float>(intensity * camera_.exposure),
            .per_white = static_cast<float>(intensity / white_lx_),
            .size = static_cast<float>(heavens_.star_size),
            .least_up = static_cast<float>(sin(camera_.projector.lowest_rad())),
            .count = count};
  }

 private:
  /// A display cannot show a star's brightness in one pixel, so a brighter spot is wider, as in a photograph.
  [[nodiscard]] double growth(double lux) const { return max(sqrt(sqrt(lux / white_lx_)), 1); }

  [[nodiscard]] double half_width(double growth) const {
    return kLeastSpotHalfWidth * max(min(growth, kMostStarGrowth) * heavens_.star_size, 1);
  }

  /// A wide spot that burns out shows its square outline, so a bright star is a core within a dim halo.
  void add_spots(const Speck& star, double lux, std::vector<Speck>& specks) const {
    const auto add = [&](double share, double spot_growth) {
      specks.push_back({star.pixel, half_width(spot_growth), star.measure, star.flux * share});
    };
    const double excess = growth(lux) / kPlainStarGrowth;
    if (excess <= 1) {
      add(1, growth(lux));
      return;
    }
    const double halo = 1 / (excess * excess * excess);
    add(halo, kPlainStarGrowth * square(excess));
    add(1 - halo, min(kPlainStarGrowth * sqrt(excess), kStarCoreGrowth));
  }

  const Heavens& heavens_;
  const HeavensCamera& camera_;
  glm::dmat3 camera_from_stars_;
  double pixel_sr_;
  double faintest_cd_;
  double white_lx_;  ///< Fills one pixel with white.
  glm::dvec3 moon_{0};
  double moon_chord_ = 0;
};

void add_stars(const Frame& frame, const HeavensCamera& camera, double faintest_cd, HeavensCache& cache,
               HeavensSetup& setup, std::vector<Speck>& specks) {
  constexpr double kBrightestStarLx = 1e-5;
  const Heavens& heavens = *frame.heavens;
  const StarPainter painter(frame, camera, faintest_cd);
  // Each planet may make two.
  if (painter.shows(kBrightestStarLx)) specks.reserve(specks.size() + 2 * heavens.planets.size());
  for (const Star& planet : heavens.planets) {
    if (painter.shows(planet.lux * heavens.planet_intensity))
      painter.paint({&planet, 1}, heavens.planet_intensity, specks);
  }
  if (!painter.shows(kBrightestStarLx * heavens.star_intensity)) return;
  const std::span<const Star> stars = cache.stars(heavens);
  const auto end = std::ranges::partition_point(
      stars, [&](const Star& star) { return painter.shows(star.lux * heavens.star_intensity); });
  if (camera.real_time && camera.projector.is_perspective()) {
    setup.stars = painter.view(static_cast<int>(end - stars.begin()));
  } else {
    painter.paint({stars.begin(), end}, heavens.star_intensity, specks);
  }
}

/// So large that no star's spot touches more than four tiles.
std::optional<int> tile_side(const StarView& stars) {
  if (stars.count == 0) return std::nullopt;
  const float widest = 2 * kNarrowestSpot * kMostStarGrowth * stars.size + 2;
  return std::bit_ceil(static_cast<unsigned>(max(widest, 32)));
}

/// `brightness` is the backdrop's white over a display's.
BackdropKnots knots_for(const Size& size, double texel_px, double brightness) {
  constexpr double kKnotsPerTexel = 2.5;
  constexpr double kDrowned = 1.0 / 16;  // Moonlight or twilight hides its grain.
  constexpr double kMostPixels = 4e7;
  constexpr int kLongestSide = 16000;  // The knots must fit a texture.
  if (texel_px < 2 * kKnotsPerTexel || 1.0 * size.width * size.height > kMostPixels ||
      std::max(size.width, size.height) > kLongestSide)
    return {};
  const int spacing = texel_px < 4 * kKnotsPerTexel && brightness > kDrowned ? 2 : 4;
  const glm::ivec2 count = (glm::ivec2(size.width, size.height) - 1) / spacing + 2;
  const glm::dvec2 scale = 1.0 / glm::dvec2(count * spacing);
  const glm::dvec2 offset = 0.5 * (spacing - 1) * scale;
  return {to_float4(glm::dvec3(scale, offset.x), offset.y), spacing, count.x, count.y};
}

void add_backdrop(const Frame& frame, const ViewSetup& view, const HeavensCamera& camera, double faintest_cd,
                  HeavensCache& cache, HeavensSetup& setup) {
  const Heavens& heavens = *frame.heavens;
  const double white_cd = heavens.backdrop_intensity *
                          (heavens.backdrop_picture.empty() ? assets::kMilkyWayWhiteCd : kStarPictureWhiteCd);
  if (white_cd <= faintest_cd) return;
  setup.view.backdrop = static_cast<float>(white_cd * camera.exposure);
  setup.backdrop = cache.backdrop(heavens, 1.4 * kPi / camera.projector.pixel_rad());
  // A user's picture may have stars of one texel, which knots would make flicker.
  if (camera.projector.is_perspective() && heavens.backdrop_picture.empty() && !is_marched(frame)) {
    setup.knots = knots_for(frame.view.size, 2 * kPi / (setup.backdrop.width * camera.projector.pixel_rad()),
                            white_cd / usual_white_cd(frame));
  }
  // Seen from within, east is to the left.
  const glm::dmat3 chart_from_air = glm::dmat3(1, 0, 0, 0, -1, 0, 0, 0, 1) *
                                    glm::transpose(heavens.ecef_from_stars) *
                                    ecef_from_local(frame.observer) * glm::inverse(view.air_from_local);
  for (int i = 0; i < 3; ++i) setup.view.backdrop_from_air.at(i) = to_float4(chart_from_air[i]);
}

}  // namespace

std::shared_ptr<const HeavensSetup> make_heavens_setup(const Frame& frame, const ViewSetup& view,
                                                       const Output& output, HeavensCache& cache,
                                                       bool real_time) {
  auto setup = std::make_shared<HeavensSetup>();
  if (!frame.heavens) return setup;
  const auto white = [&](int i) {
    return std::reduce(view.palette.channels.at(i).begin(), view.palette.channels.at(i).end());
  };
  const HeavensCamera camera = {
      .projector = {frame, view},
      .palette = view.palette,
      .camera_from_ecef = glm::transpose(ecef_from_local(frame.observer) * frame.view.local_from_camera),
      .sunlight_lx = {white(0), white(1), white(2)},
      .exposure = output.exposure,
      .real_time = real_time};
  setup->view.refraction = camera.projector.refraction();

  std::vector<Speck> specks;
  if (frame.show_sun_disk) setup->view.sun = sun_disk(frame, camera, specks);
  if (frame.moon && frame.show_moon_disk) add_moon(frame, *frame.moon, camera, cache, *setup, specks);
  specks = merged(std::move(specks));
  // Parallel rays all point at the same place among the stars.
  if (frame.view.projection != Projection::kOrthographic) {
    const double faintest = faintest_cd(frame, camera.sunlight_lx, output);
    add_stars(frame, camera, faintest, cache, *setup, specks);
    add_backdrop(frame, view, camera, faintest, cache, *setup);
  }
  TiledSpecks listed = tiled(view.composite.lens, specks, tile_side(setup->stars));
  setup->view.tiles = listed.tiles;
  setup->specks = std::move(listed.floats);
  setup->stars.first_speck = static_cast<int>(setup->specks.size() / kSpeckFloats);
  return setup;
}

}  // namespace welkin::realtime
