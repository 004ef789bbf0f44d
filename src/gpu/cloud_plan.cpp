#include "gpu/cloud_plan.hpp"

#include <algorithm>
#include <utility>

#include "core/image.hpp"
#include "gpu/cloud_codes.hpp"
#include "gpu/cloud_history.hpp"

namespace welkin::gpu {
namespace {

/// How hard the clouds' passes work.
struct CloudEffort {
  int side;
  int rays;
  float coarseness;
  float haste;
  float least_through;
  int light_steps;
  int shaft_samples;
  int shadow_side;
};

/// In the order of Quality.
constexpr std::array<CloudEffort, 3> kLiveEfforts = {{{4, 1, 2, 0.035F, 0.05F, 4, 2, 128},
                                                      {3, 1, 1.7F, 0.028F, 0.045F, 4, 3, 192},
                                                      {2, 1, 1.4F, 0.022F, 0.04F, 5, 4, 288}}};
constexpr std::array<CloudEffort, 3> kStillEfforts = {{{1, 2, 1.3F, 0.015F, 0.01F, 4, 4, 128},
                                                       {1, 2, 0.8F, 0.008F, 0.01F, 5, 6, 256},
                                                       {1, 4, 0.9F, 0.008F, 0.01F, 5, 12, 512}}};

constexpr int kProbeColumns = 1024;

const CloudField& field_of(const Frame& frame) {
  static const CloudField none;
  return frame.clouds ? *frame.clouds : none;
}

glm::dvec3 ground_albedo_of(const realtime::Air& air, const realtime::Palette& palette) {
  glm::dvec3 albedo(0);
  for (int channel = 0; channel < 3; ++channel) {
    for (std::size_t band = 0; band < air.ground_albedo.size(); ++band)
      albedo[channel] += palette.channels[channel][band] * air.ground_albedo[band];
  }
  return glm::clamp(albedo * glm::dvec3(palette.per_white.x, palette.per_white.y, palette.per_white.z), 0.0,
                    1.0);
}

/// One frame's clouds, for one observer.
class CloudPlanner {
 public:
  CloudPlanner(Plan& plan, const Frame& frame, const realtime::Channels& channels, const CloudEffort& effort)
      : plan_(&plan),
        frame_(&frame),
        channels_(&channels),
        effort_(effort),
        vantage_(cloud_vantage_of(frame)),
        shape_(shape_of(field_of(frame), vantage_.round)),
        sun_(glm::normalize(vantage_.round_from_local * frame.sun.direction)),
        moon_(frame.moon ? glm::normalize(vantage_.round_from_local * frame.moon->direction) : sun_),
        albedo_(ground_albedo_of(plan.state.air->air, channels.palette)) {}

  void upload_shape() const {
    Commands& commands = plan_->commands;
    const CoverSource& cover = field_of(*frame_).cover;
    if (!plan_->state.cover) {
      constexpr int kSide = realtime::kNoiseSide;
      commands.textures.push_back({Resource::kCloudNoise, {kSide, kSide, kSide}});
      commands.run(Shader::kCloudNoise, {kSide, kSide, kSide});
    }
    if (!plan_->state.cover || *plan_->state.cover != cover) {
      upload_cloud_codes(commands, cover, !plan_->state.cover);
      plan_->state.cover = std::make_shared<const CoverSource>(cover);
    }
    commands.upload(Resource::kCloudShape, shape_);
  }

  void cast_shadows(const glm::dmat3& round_from_world = glm::dmat3(1)) const {
    const CloudShadows shadows = shadows_of(round_from_world);
    const int side = frame_->clouds ? effort_.shadow_side : 1;
    plan_->commands.upload(Resource::kCloudShadows, shadows);
    plan_->commands.textures.push_back({Resource::kCloudShadowTexture, {side, side}});
    if (shadows.known > 0) plan_->commands.run(Shader::kCloudShadow, {side, side});
  }

  [[nodiscard]] CloudView view(double exposure) const {
    const double scale = texel_scale() / exposure;
    const bool shades_ground = frame_->show_ground && !realtime::is_pictured(*frame_);
    return {.eye = to_float4(Vec3{0, vantage_.height_km, 0}),
            .sun = to_float4(sun_),
            .moon = to_float4(moon_),
            .ground_albedo = to_float4(albedo_, shades_ground ? 1 : 0),
            .scale = static_cast<float>(scale),
            .to_output = static_cast<float>(1 / scale),
            .coarseness = effort_.coarseness,
            .haste = effort_.haste,
            .least_through = effort_.least_through,
            .side = effort_.side,
            .rays = effort_.rays,
            .light_steps = effort_.light_steps,
            .shaft_samples = field_of(*frame_).shafts ? effort_.shaft_samples : 0,
            .show = kShowClouds};
  }

  void reserve_texels(const Extent& texels) const {
    for (const Resource part : {Resource::kCloudLight, Resource::kCloudHaze, Resource::kCloudGround})
      plan_->commands.textures.push_back({part, texels});
  }

  [[nodiscard]] const CloudVantage& vantage() const { return vantage_; }
  [[nodiscard]] const Float4& probits() const { return shape_.means.probits; }

 private:
  /// From cd/m². Half floats must hold the sun's aureole, and clouds in starlight once no sunlit air is in
  /// sight.
  [[nodiscard]] double texel_scale() const {
    const Float4& per_white = channels_->palette.per_white;
    const glm::dvec3 sunlight = channels_->beam_scale * glm::max(channels_->sky_tint, 1.0) /
                                glm::dvec3(per_white.x, per_white.y, per_white.z);
    const double dip_rad =
        std::acos(vantage_.round.radius_km / (vantage_.round.radius_km + vantage_.height_km));
    const bool night = frame_->view.projection != Projection::kOrthographic &&
                       std::asin(std::clamp(sun_.y, -1.0, 1.0)) < -dip_rad - radians(12);
    return (night ? 4e6 : 2000) / std::max({sunlight.x, sunlight.y, sunlight.z, 1e-3 / per_white.y});
  }

  /// The map is of the clouds round the observer, and gives way to their means far above them.
  [[nodiscard]] CloudShadows shadows_of(const glm::dmat3& round_from_world) const {
    const bool of_moon = sun_.y <= kLastSunSine;
    const glm::dvec3 light = of_moon ? moon_ : sun_;
    const glm::dvec3 level = glm::normalize(glm::cross(light, {1e-6, 1, 0}));
    const double centre_km = std::min(vantage_.height_km, 2.0);
    const double unit_km = 1.5 + 0.15 * (vantage_.height_km - centre_km);
    const bool casts = frame_->clouds && light.y > kLastSunSine;
    return {
        .across = {to_float4(level, 1 / unit_km),
                   to_float4(glm::cross(level, light), 1 / (unit_km * std::clamp(light.y + 0.1, 0.2, 1.0)))},
        .light = to_float4(light, kShadowLengthKm + 2 * vantage_.height_km),
        .centre = to_float4(Vec3{0, centre_km, 0}),
        .round_from_world = {to_float4(round_from_world[0]),
                             to_float4(round_from_world[1], vantage_.height_km),
                             to_float4(round_from_world[2])},
        .ground_albedo = to_float4(albedo_),
        .means = shape_.means,
        .known = casts ? static_cast<float>(std::clamp(2 - vantage_.height_km / 30, 0.0, 1.0)) : 0,
        .coarseness = 2 * effort_.coarseness,
        .of_moon = of_moon ? 1 : 0,
        .any = frame_->clouds ? 1 : 0};
  }

  Plan* plan_;
  const Frame* frame_;
  const realtime::Channels* channels_;
  CloudEffort effort_;
  CloudVantage vantage_;
  realtime::CloudShape shape_;
  glm::dvec3 sun_, moon_, albedo_;
};

CloudEffort effort_of(const Frame& frame, bool real_time) {
  return (real_time ? kLiveEfforts : kStillEfforts).at(static_cast<std::size_t>(frame.quality));
}

void aim(CloudView& view, const Frame& frame, const Picture& picture, const glm::dmat3& round_from_local) {
  realtime::set_camera(view.lens, frame.view, round_from_local);
  view.depth = picture.depth.value_or(realtime::DepthDecode{});
  view.surfaces = picture.depth ? 1 : 0;
  view.origin = to_float4(glm::dvec3(picture.x, picture.y, 0));
  view.spread = static_cast<float>(view.side);
  const float width =
      std::abs(view.lens.plane_from_pixel.y) * std::sqrt(view.side / static_cast<float>(view.rays));
  if (frame.view.projection == Projection::kOrthographic) {
    view.footprint.x = width / 1000;
  } else {
    view.footprint.y = width;
  }
  if (picture.channel) {
    view.show = static_cast<int>(*picture.channel) - static_cast<int>(Channel::kCloudOpacity);
    view.to_output = 1;
  }
}

}  // namespace

glm::dmat3 local_from_cloud_world(const Frame& frame) {
  return glm::inverse(cloud_vantage_of(frame).round_from_local);
}

void plan_cloud_picture(Plan& plan, const Frame& frame, const realtime::Channels& channels,
                        const Picture& picture) {
  const bool real_time = plan.state.options.real_time && !picture.still;
  const CloudPlanner planner(plan, frame, channels, effort_of(frame, real_time));
  planner.upload_shape();
  planner.cast_shadows();
  CloudView view = planner.view(picture.exposure);
  aim(view, frame, picture, planner.vantage().round_from_local);
  const Extent texels = {(picture.size.width + view.side - 1) / view.side,
                         (picture.size.height + view.side - 1) / view.side};
  planner.reserve_texels(texels);
  Commands& commands = plan.commands;
  commands.run(picture.multisampled_surfaces ? Shader::kCloudMarchMultisampled : Shader::kCloudMarch, texels);

  const auto last = std::exchange(plan.state.view.clouds, nullptr);
  if (real_time) {
    plan.state.view.clouds = std::make_shared<const CloudHistory>(
        follow_history(view, last.get(), frame, field_of(frame), planner.probits(), picture.exposure));
    commands.reserve<std::array<std::uint16_t, 12>>(Resource::kCloudHistory, 2 * texels.x * texels.y);
    commands.run(Shader::kCloudBlend, texels);
    commands.run(Shader::kCloudShow, texels);
  }
  commands.upload(Resource::kCloudView, view);
}

void plan_cloud_probes(Plan& plan, const Frame& frame, const realtime::Channels& channels,
                       std::span<const glm::dvec3> directions) {
  const CloudPlanner planner(plan, frame, channels, effort_of(frame, false));
  planner.upload_shape();
  planner.cast_shadows();
  std::vector<Float4> turned;
  turned.reserve(directions.size());
  for (const glm::dvec3& local : directions)
    turned.push_back(to_float4(glm::normalize(planner.vantage().round_from_local * local)));
  const int count = static_cast<int>(directions.size());
  const Extent texels = {std::min(count, kProbeColumns), (count + kProbeColumns - 1) / kProbeColumns};
  planner.reserve_texels(texels);
  plan.commands.upload(Resource::kCloudProbes, turned);
  plan.commands.upload(Resource::kCloudView, planner.view(1));
  plan.commands.run(Shader::kCloudProbe, texels);
}

void plan_cloud_shadows(Plan& plan, const Frame& frame, const realtime::Channels& channels,
                        const glm::dmat3& local_from_world) {
  const CloudPlanner planner(plan, frame, channels, effort_of(frame, plan.state.options.real_time));
  if (frame.clouds) planner.upload_shape();
  planner.cast_shadows(planner.vantage().round_from_local * local_from_world);
}

}  // namespace welkin::gpu
