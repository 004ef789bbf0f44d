// Marched pixels and their channels. The twin of shaders/bindings/marched_pixel.wgsl and the passes that use
// it.

#include "cpu/march_kernels.hpp"

#include "atmosphere/realtime/glow.hpp"
#include "scene/realtime/heavens_light.hpp"
#include "scene/realtime/material.hpp"
#include "scene/realtime/surface_light.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/march_kernels.cpp"
#include <hwy/foreach_target.h>

#include "cpu/march-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {
namespace {

using namespace realtime;  // NOLINT(google-build-using-namespace): the formulas read as they do in WGSL.

using Color = Triple<float>;

Color grey(float value) { return {value, value, value}; }

/// A pixel's ray, and what it ends on.
struct Look {
  MarchRay ray;  ///< Under the first light.
  Course<float> course;
  int end;
  float way_km;
  float distance_km;  ///< From the eye, in the air's frame.
  Pair<float> pixel;
  float blur = 0;  ///< What has been added to the ray's squared chord.
};

/// The air before the end of a look.
struct Veil {
  Color light;  ///< In the output's units.
  Bands depth;  ///< What it takes of the light from the end.
};

class MarchedPixels {
 public:
  MarchedPixels(const AirTables& air, const MarchView& view)
      : marchers_{{{air, view, 0}, {air, view, 1}}},
        lights_(view.setup.second.role == kSecondLight ? 2 : 1),
        air_(air.setup.air),
        view_(view.setup),
        lens_(view.setup.composite.lens),
        march_(view.march),
        texels_(view.texels) {}

  [[nodiscard]] static Look look_along(const MarchRay& ray, const Course<float>& course,
                                       const Pair<float>& pixel) {
    return {ray,
            course,
            ray.to_ground ? kEndsOnGround : kEndsInSpace,
            ray.length_km,
            ray.entry_km + ray.length_km,
            pixel};
  }

  /// For a unit direction in the air's frame, from the eye.
  [[nodiscard]] Look central_look(const Triple<float>& direction) const {
    return look_along(central_ray(air_.globe, lens_, view_.sun, direction),
                      course_of(lens_, grey(0), direction), {});
  }

  [[nodiscard]] Look look_at(const Pair<float>& pixel, float depth) const {
    const MarchRay ray = pixel_ray(pixel);
    const Triple<float> along = to_air(lens_, camera_ray_at(pixel));
    const Course<float> course =
        course_of(lens_, lens_.projection == kOrthographic ? offset_km(pixel) : grey(0), normalize(along));
    if (depth == view_.composite.depth.sky) return look_along(ray, course, pixel);
    const float distance_km = decode_depth_km(view_.composite.depth, depth) * sqrt(dot(along, along));
    return {ray, course, kEndsOnSurface, way_to(air_.globe, ray, distance_km), distance_km, pixel};
  }

  [[nodiscard]] HWY_NOINLINE WELKIN_KERNEL Veil veil_of(const Look& look) const {
    Veil veil = {grey(0), 0};
    if (march_.show != kShowPicture && march_.show < kShowTransmittance) return veil;
    for (int light = 0; light < lights_; ++light) {
      Haze haze = marchers_[light].haze_along(ray_under(light, look), look.course, look.way_km);
      if (look.end == kEndsOnSurface || march_.show == kShowTransmittance) haze = without_peak(haze);
      veil = {
          veil.light + radiance(light, shown_light(haze)) + night_radiance(haze.glow) * shown(kShowMultiple),
          haze.depth.scaled};
    }
    return veil;
  }

  /// Without the disk.
  [[nodiscard]] Color light_from_end(const Look& look, const Veil& veil) const {
    const Bands seen = transmittance(veil.depth);
    Color sum = night_radiance(marchers_[0].glow_behind(look.ray) * seen);
    for (int light = 0; light < lights_; ++light)
      sum = sum + radiance(light, marchers_[light].light_behind(ray_under(light, look), look.course) * seen);
    return sum;
  }

  /// What a pictured ground adds, along a unit direction in the air's frame.
  [[nodiscard]] HWY_NOINLINE WELKIN_KERNEL Color pictured_ground(const Look& look, const Veil& veil,
                                                                 const Triple<float>& direction) const {
    if (view_.sun.pictured == 0 || look.end != kEndsOnGround) return grey(0);
    const SurfaceView& surface = view_.surface;
    const Landing<float> landing = marched_landing(look, direction);
    const Material<float> material = material_at(surface, texels_, landing, xyz<float>(surface.sun));
    const Response<float> response =
        response_of(surface, landing, material, direction, {view_.sun.x, view_.sun.y, 0});
    Color own = response.emitted;
    if (response.mirror > 0)
      own = own + mirrored_sky(mirror_direction(surface, landing, direction)) * response.mirror;
    const Bands seen = transmittance(veil.depth);
    Color sum = share_of(seen) * own + night_radiance(marchers_[0].white_glow() * seen) * response.sky;
    for (int light = 0; light < lights_; ++light) {
      const LitGround lit = marchers_[light].lit_ground(ray_under(light, look), look.course);
      const Color beam =
          light == 0
              ? response.beam
              : response_of(surface, landing, material, direction, xyz<float>(view_.second.direction)).beam;
      sum = sum + radiance(light, lit.sky / air_.ground_albedo * seen) * response.sky +
            radiance(light, lit.beam * seen) * beam;
    }
    return sum;
  }

  [[nodiscard]] HWY_NOINLINE WELKIN_KERNEL Color shade(const Look& look, const Veil& veil,
                                                       const Color& surface) const {
    if (march_.show == kShowPicture || march_.show == kShowBackground) {
      if (look.end == kEndsOnSurface) return veil.light + surface * share_of(transmittance(veil.depth));
      return veil.light + light_from_end(look, veil) + heavens_light(look) +
             pictured_ground(look, veil, normalize(to_air(lens_, camera_ray_at(look.pixel))));
    }
    if (march_.show == kShowTransmittance) return share_of(transmittance(veil.depth));
    return march_.show > kShowTransmittance ? veil.light : geometry_of(look);
  }

  /// Within the output's range, and black outside a fisheye's circle.
  [[nodiscard]] Color stored(const Look& look, const Color& color) const {
    const Pair<float> point = plane_point(lens_, look.pixel.x, look.pixel.y);
    if (lens_.projection == kFisheye &&
        point.x * point.x + point.y * point.y > lens_.fisheye_rad * lens_.fisheye_rad) {
      return grey(0);
    }
    const float least = march_.show == kShowSunDirection || march_.show == kShowNormal ? -1 : 0;
    const auto held = [&](float value) { return min(max(least, value), view_.composite.scale.w); };
    return {held(color.x), held(color.y), held(color.z)};
  }

 private:
  [[nodiscard]] Triple<float> camera_ray_at(const Pair<float>& pixel) const {
    return camera_ray(lens_, plane_point(lens_, pixel.x, pixel.y));
  }

  /// From an orthographic camera's middle to a pixel, in the air's frame.
  [[nodiscard]] Triple<float> offset_km(const Pair<float>& pixel) const {
    const Pair<float> point = plane_point(lens_, pixel.x, pixel.y);
    return to_air<float>(lens_, {point.x, point.y, 0}) * 1e-3F;
  }

  [[nodiscard]] HWY_NOINLINE MarchRay pixel_ray(const Pair<float>& pixel) const {
    if (lens_.projection == kOrthographic)
      return parallel_ray(air_.globe, lens_, view_.sun, offset_km(pixel));
    return central_ray(air_.globe, lens_, view_.sun, normalize(to_air(lens_, camera_ray_at(pixel))));
  }

  [[nodiscard]] MarchRay ray_under(int light, const Look& look) const {
    return light == 0 ? look.ray : second_ray(view_.second, look.ray, look.course, look.blur);
  }

  [[nodiscard]] Landing<float> marched_landing(const Look& look, const Triple<float>& direction) const {
    if (lens_.projection != kOrthographic)
      return landing_of<float>(view_.surface, {0, 0, 0}, direction,
                               central_sight(lens_, view_.sun, direction).clearance);
    const Triple<float> offset = offset_km(look.pixel);
    return landing_of<float>(view_.surface, {offset.x, 0, offset.z}, direction,
                             parallel_sight(lens_, view_.sun, offset).clearance);
  }

  /// The waves blur the halo round the sun.
  [[nodiscard]] Color mirrored_sky(const Triple<float>& direction) const {
    Look look = central_look(direction);
    look.blur = 2 * view_.surface.slope_variance;
    look.ray.chord2 = min(look.ray.chord2 + look.blur, 4);
    const Veil veil = veil_of(look);
    return veil.light + light_from_end(look, veil);
  }

  /// A small surface loses what the forward peak scatters, and the peak brings in light like the haze's own.
  [[nodiscard]] static Haze without_peak(Haze haze) {
    const Bands whole = haze.depth.whole();
    const Bands gain = whole * mean_transmittance(whole) /
                       max(haze.depth.scaled * mean_transmittance(haze.depth.scaled), kTiny);
    haze.multiple += (haze.rayleigh + haze.mie + haze.multiple) * (gain - 1);
    haze.glow *= gain;
    haze.depth = {whole, 0};
    return haze;
  }

  [[nodiscard]] float shown(int term) const {
    return march_.show == kShowPicture || march_.show == term ? 1 : 0;
  }

  [[nodiscard]] Bands shown_light(const Haze& haze) const {
    return haze.rayleigh * shown(kShowRayleigh) + haze.mie * shown(kShowMie) +
           haze.multiple * shown(kShowMultiple);
  }

  [[nodiscard]] Color channels_of(const Bands& light) const {
    const auto& weights = view_.palette.channels;
    return {(light * weights[0]).sum(), (light * weights[1]).sum(), (light * weights[2]).sum()};
  }

  [[nodiscard]] Color radiance(int light, const Bands& share) const {
    return channels_of(share) * xyz<float>(light == 0 ? view_.composite.scale : view_.second.scale);
  }

  [[nodiscard]] Color night_radiance(const Bands& glow) const {
    return radiance(0, glow) * xyz<float>(view_.lighting.night);
  }

  /// Of sunlight, by channel.
  [[nodiscard]] Color share_of(const Bands& share) const {
    const Color color = channels_of(share) * xyz<float>(view_.palette.per_white);
    return {saturate(color.x), saturate(color.y), saturate(color.z)};
  }

  [[nodiscard]] Color seen_of_space(const MarchRay& ray) const {
    if (ray.to_ground) return grey(0);
    return share_of(transmittance(marchers_[0].depth_to_space(ray.start.rho2, ray.start.z).whole()));
  }

  [[nodiscard]] Color heavens_light(const Look& look) const {
    const auto [x, y] = look.pixel;
    return behind_the_air(*view_.heavens, lens_, x, y, normalize(to_air(lens_, camera_ray_at(look.pixel))),
                          look.ray.to_ground ? -1.0F : 1.0F, [&](float at_x, float at_y, float) {
                            return seen_of_space(pixel_ray({at_x, at_y}));
                          });
  }

  [[nodiscard]] Color geometry_of(const Look& look) const {
    if (march_.show == kShowSunDirection) return xyz<float>(march_.sun_in_local);
    const Triple<float> in_camera = normalize(camera_ray_at(look.pixel));
    if (march_.show == kShowViewSunAngle)
      return grey(degrees_between(in_camera, xyz<float>(march_.sun_in_camera)));
    const Triple<float> in_air = to_air(lens_, in_camera);
    if (march_.show == kShowDepth) {
      return grey(look.end == kEndsInSpace ? 0 : 1000 * look.distance_km / sqrt(dot(in_air, in_air)));
    }
    if (look.end != kEndsOnGround) return grey(0);
    if (view_.sun.pictured != 0) {
      const Material<float> material = material_at(
          view_.surface, texels_, marched_landing(look, normalize(in_air)), xyz<float>(view_.surface.sun));
      if (march_.show == kShowAlbedo) return material.albedo;
      if (view_.surface.slopes.width > 0) return local_normal(march_, material.normal);
    }
    if (march_.show == kShowAlbedo) return share_of(air_.ground_albedo) * view_.sun.ground;
    Triple<float> eye_km = {0, lens_.eye_y_km, 0};
    if (lens_.projection == kOrthographic) {
      eye_km = eye_km + offset_km(look.pixel) + Triple<float>{lens_.axis_offset.x, 0, lens_.axis_offset.y};
    }
    return local_normal(march_, eye_km + normalize(in_air) * look.distance_km);
  }

  std::array<Marcher, 2> marchers_;
  int lights_;
  const Air& air_;
  const ViewSetup& view_;
  const Lens& lens_;
  const MarchSetup& march_;
  Texels texels_;
};

/// A square of the picture. At half resolution its even pixels are marched first.
class Block {
 public:
  Block(const AirTables& air, const MarchView& view, int left, int top, const MarchOutput& output)
      : pixels_(air, view),
        output_(output),
        sky_depth_(view.setup.composite.depth.sky),
        width_(static_cast<int>(view.setup.composite.lens.width)),
        height_(static_cast<int>(view.setup.composite.lens.height)),
        left_(left),
        top_(top),
        half_(view.march.half_resolution != 0) {}

  void draw() {
    if (half_) march_samples();
    for (int y = 0; y < kBlockPixels && top_ + y < height_; ++y) {
      for (int x = 0; x < kBlockPixels && left_ + x < width_; ++x) {
        const Look look = look_at(x, y);
        Veil veil;
        if (!half_ || !upsample(x, y, look, veil)) veil = pixels_.veil_of(look);
        store(index_of(x, y), look, veil);
      }
    }
  }

 private:
  struct Marched {
    Veil veil;
    float way_km = 0;
    int end = -1;  ///< Outside the picture, it matches no pixel.
  };

  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(top_ + y) * width_ + left_ + x;
  }

  [[nodiscard]] Look look_at(int x, int y) const {
    return pixels_.look_at({static_cast<float>(left_ + x) + 0.5F, static_cast<float>(top_ + y) + 0.5F},
                           output_.host.depth == nullptr ? sky_depth_ : output_.host.depth[index_of(x, y)]);
  }

  void march_samples() {
    for (int y = 0; y < kBlockSamples && top_ + 2 * y < height_; ++y) {
      for (int x = 0; x < kBlockSamples && left_ + 2 * x < width_; ++x) {
        const Look look = look_at(2 * x, 2 * y);
        samples_[y][x] = {pixels_.veil_of(look), look.way_km, look.end};
      }
    }
  }

  /// False at an edge of depth or of haze.
  bool upsample(int x, int y, const Look& look, Veil& veil) const {
    const Marched& a = samples_[y / 2][x / 2];
    const Marched& b = samples_[y / 2][(x + 1) / 2];
    const Marched& c = samples_[(y + 1) / 2][x / 2];
    const Marched& d = samples_[(y + 1) / 2][(x + 1) / 2];
    if (a.end != look.end || b.end != look.end || c.end != look.end || d.end != look.end) return false;
    veil = {(a.veil.light + b.veil.light + c.veil.light + d.veil.light) * 0.25F,
            (a.veil.depth + b.veil.depth + c.veil.depth + d.veil.depth) * 0.25F};
    return is_smooth({a.way_km, b.way_km, c.way_km, d.way_km},
                     {a.veil.light.y, b.veil.light.y, c.veil.light.y, d.veil.light.y}, look.way_km);
  }

  void store(std::size_t at, const Look& look, const Veil& veil) const {
    std::array<float, 4> rgba = {0, 0, 0, 1};
    if (output_.rgb != nullptr) std::copy_n(output_.rgb + 3 * at, 3, rgba.begin());
    for (std::size_t i = 0; i < 4 && output_.rgb == nullptr && look.end == kEndsOnSurface; ++i) {
      rgba[i] = hwy::F32FromF16(hwy::BitCastScalar<hwy::float16_t>(output_.host.color[4 * at + i]));
    }
    const Color color = pixels_.stored(look, pixels_.shade(look, veil, {rgba[0], rgba[1], rgba[2]}));
    rgba = {color.x, color.y, color.z, rgba[3]};
    if (output_.rgb != nullptr) {
      std::copy_n(rgba.begin(), 3, output_.rgb + 3 * at);
      return;
    }
    for (std::size_t i = 0; i < 4; ++i) {
      output_.host.output[4 * at + i] = hwy::BitCastScalar<std::uint16_t>(hwy::F16FromF32(rgba[i]));
    }
  }

  std::array<std::array<Marched, kBlockSamples>, kBlockSamples> samples_;
  MarchedPixels pixels_;
  const MarchOutput& output_;
  float sky_depth_;
  int width_, height_, left_, top_;
  bool half_;
};

WELKIN_KERNEL void draw_block(const AirTables& air, const MarchView& view, int x, int y,
                              const MarchOutput& output) {
  Block(air, view, x, y, output).draw();
}

WELKIN_KERNEL void probe(const AirTables& air, const MarchView& view, const Float4& direction, float* rgb) {
  const MarchedPixels pixels(air, view);
  const Look look = pixels.central_look(xyz<float>(direction));
  const Veil veil = pixels.veil_of(look);
  const Color light = veil.light + pixels.light_from_end(look, veil) +
                      pixels.pictured_ground(look, veil, xyz<float>(direction));
  std::ranges::copy(std::array{max(light.x, 0), max(light.y, 0), max(light.z, 0)}, rgb);
}

MarchKernels march_kernel_set() { return {draw_block, probe}; }

}  // namespace
}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace welkin::cpu {

HWY_EXPORT(march_kernel_set);

MarchKernels march_kernels(const Target& target) { return WELKIN_FOR_TARGET(march_kernel_set, target)(); }

}  // namespace welkin::cpu
#endif
