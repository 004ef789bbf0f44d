#include "gpu/plan.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "gpu/cloud_plan.hpp"
#include "gpu/materials_uniforms.hpp"
#include "gpu/table_window.hpp"
#include "gpu/view_plan.hpp"
#include "lighting/gradient.hpp"
#include "scene/host_pixels.hpp"
#include "scene/realtime/lens.hpp"
#include "scene/realtime/lights_setup.hpp"
#include "scene/realtime/march_setup.hpp"
#include "scene/realtime/vantage.hpp"
#include "scene/surface_texels.hpp"
#include "welkin/error.hpp"

namespace welkin::gpu {
namespace {

const realtime::Globe& update_air(Plan& plan, const Frame& frame, const realtime::Channels& channels,
                                  std::optional<Channel> channel = {}) {
  PlanState& state = plan.state;
  if (!state.air) state = {{.options = state.options}};
  const bool tables = realtime::needs_solved_air(frame, channel);
  const bool settled = state.air && state.air->tables && !state.change.draft && !state.change.goal;
  if (settled && realtime::has_air(frame, channels.wavelengths_nm, state.air->key))
    return state.air->air.globe;

  realtime::AirKey key = realtime::air_key_of(frame, channels.wavelengths_nm);
  if (state.air && state.options.air_passes > 0 && can_give_way(*state.air, key)) {
    state.air = plan_gradual_air(plan.commands, state.change, state.air, key, state.options.air_passes);
  } else if (!state.air || state.air->key != key || (tables && !state.air->tables)) {
    state.change = {};
    state.air = plan_air(plan.commands, std::move(key), tables);
  }
  return state.air->air.globe;
}

void update_surface(Plan& plan, const Frame& frame, const realtime::ViewSetup& setup) {
  if (!frame.surface || setup.sun.pictured == 0) return;
  const SurfacePictures& pictures = frame.surface->pictures;
  if (plan.state.pictures != pictures)
    plan.commands.upload(Resource::kTexels, make_texels(pictures, Workers(1)));
  plan.state.pictures = pictures;
  plan.commands.upload(Resource::kSurfaceView, setup.surface);
}

/// Readies what the last pass reads: the view's tables, or the march's setup. `beside` plans passes that need
/// no more than the rays, and so run beside those of the light.
template <class Beside>
ViewPass prepare(Plan& plan, const Frame& frame, const realtime::ViewSetup& setup,
                 std::optional<Channel> channel, const std::optional<TableWindow>& read,
                 const Beside& beside) {
  update_surface(plan, frame, setup);
  ViewPass pass = pass_of(setup, plan.state.air->air);
  if (realtime::is_marched(frame, channel)) {
    plan.commands.upload(Resource::kMarch, make_march_setup(frame, setup, channel));
    beside(pass);
    return pass;
  }
  update_rays(plan, setup);
  beside(pass);
  pass.window = update_light(plan, setup, read);
  return pass;
}

bool is_clouded(const Frame& frame, std::optional<Channel> channel) {
  return channel ? is_of_clouds(*channel) : frame.clouds != nullptr;
}

ViewPass physical_pass(Plan& plan, const Frame& frame, const realtime::Output& output,
                       const Picture& picture) {
  const std::optional<Channel> channel = picture.channel;
  const realtime::Channels channels = realtime::color_channels(frame);
  realtime::ViewSetup setup =
      make_view_setup(frame, update_air(plan, frame, channels, channel), channels, output);
  picture_ground(setup, frame, realtime::Purpose::kPicture, channels, output.exposure);
  const bool clouded = is_clouded(frame, channel);
  if (clouded) setup.sun.ground = setup.lighting.second.ground = 0;
  const bool real_time = plan.state.options.real_time && !picture.still;
  const auto read = real_time && !clouded && !channel ? camera_window(setup) : std::nullopt;
  const ViewPass pass = prepare(plan, frame, setup, channel, read, [&](ViewPass& with_heavens) {
    plan_heavens(frame, setup, output, real_time, !realtime::is_marched(frame, channel), plan.commands,
                 plan.state.heavens, with_heavens);
  });
  if (clouded) {
    plan_air_light(plan, frame, channels, setup, local_from_cloud_world(frame), output.exposure);
    plan_cloud_picture(plan, frame, channels, picture);
  }
  return pass;
}

/// Another module of the same pass. It must exist.
Shader variant_of(Shader shader, const Variant& variant) {
  const auto sources = shader_sources();
  const auto found = std::ranges::find_if(sources, [&](const ShaderSource& source) {
    return source.variant == variant && source.pass == source_of(shader).pass;
  });
  return static_cast<Shader>(found - sources.begin());
}

ViewPass gradient_pass(const Frame& frame, const realtime::Output& output) {
  ViewPass pass{.gradient = pack_gradient(frame.gradient)};
  realtime::set_camera(pass.composite.lens, frame.view, glm::dmat3(1));
  pass.composite.scale = to_float4(glm::dvec3(output.exposure), output.largest);
  return pass;
}

bool is_plain_day(const ViewPass& pass) {
  const realtime::HeavensView& heavens = pass.heavens;
  return pass.second.role == realtime::kNoSecondTable && pass.lighting.shadow.axis.present == 0 &&
         heavens.sun.corona.w == 0 && heavens.moon.disk.bounds.w <= 0 && heavens.backdrop == 0 &&
         heavens.tiles.columns == 0;
}

Tile tile_of(const Picture& picture) {
  Tile tile = {.first_x = static_cast<float>(picture.x) + 0.5F,
               .first_y = static_cast<float>(picture.y) + 0.5F,
               .width = picture.size.width,
               .height = picture.size.height,
               .surfaces = picture.depth ? 1 : 0,
               .samples_in_mean = picture.multisampled_output ? 1 : static_cast<int>(kSampleOffsets.size())};
  std::ranges::transform(kSampleOffsets, tile.sample_offsets.begin(),
                         [](const glm::dvec2& offset) { return to_float4(glm::dvec3(offset, 0)); });
  return tile;
}

/// Runs a pass of shaders/bindings/usual_pixel.wgsl, if one serves.
bool run_usual_pass(Plan& plan, const Frame& frame, const Picture& picture, const ViewPass& pass) {
  if (picture.channel || picture.output != OutputKind::kHalf || picture.multisampled_surfaces ||
      frame.clouds || frame.sky != SkyModel::kPhysical || realtime::is_marched(frame) ||
      frame.view.projection != Projection::kPerspective ||
      (pass.heavens.backdrop > 0 && pass.knots.spacing == 0))
    return false;
  const Variant variant = {.pictured = realtime::is_pictured(frame)};
  const auto [width, height] = picture.size;
  if (frame.quality == Quality::kLow && plan.state.options.real_time && !picture.still &&
      kCoarseBlockWidth * abs(pass.composite.lens.plane_from_pixel.x) < realtime::kWidestBlendRad) {
    const auto threads = [](int pixels, int blocks, int each) {
      return ((pixels - 1) / (blocks * each) + 1) * (blocks + 1);
    };
    plan.commands.run(variant_of(Shader::kCompositeCoarse, variant),
                      {threads(width, kCoarseBlocksAcross, kCoarseBlockWidth),
                       threads(height, kCoarseBlocksDown, kCoarseBlockHeight)});
    return true;
  }
  if (pass.second.role != realtime::kNoSecondTable || pass.heavens.sun.corona.w != 0) return false;
  plan.commands.run(variant_of(Shader::kCompositeUsual, variant), {width, height});
  return true;
}

void run_last_pass(Commands& commands, const Frame& frame, const Picture& picture) {
  const bool physical = frame.sky == SkyModel::kPhysical;
  const bool marched = physical && realtime::is_marched(frame, picture.channel);
  const Variant variant = {physical && realtime::is_pictured(frame), picture.multisampled_surfaces,
                           is_clouded(frame, picture.channel), picture.output};
  const auto [width, height] = picture.size;
  if (marched && frame.march.half_resolution) {
    if (picture.output == OutputKind::kDrawn)
      throw InputError("march.half_resolution needs an output with StorageBinding usage");
    const auto samples = [](int pixels) {
      return (pixels + realtime::kBlockPixels - 1) / realtime::kBlockPixels * realtime::kBlockSamples;
    };
    commands.run(variant_of(Shader::kMarchBlockFloat, variant), {samples(width), samples(height)});
    return;
  }
  const Shader tabled = physical ? Shader::kCompositeFloat : Shader::kGradientFloat;
  const Shader shader = variant_of(marched ? Shader::kMarchFloat : tabled, variant);
  if (picture.output == OutputKind::kDrawn) {
    commands.draw = shader;
  } else {
    commands.run(shader, {width, height});
  }
}

/// Brings a view's tables up to date, with no picture.
void update_tables(Plan& plan, const realtime::ViewSetup& setup) {
  update_rays(plan, setup);
  ViewPass pass = pass_of(setup, plan.state.air->air);
  pass.window = update_light(plan, setup);
  plan.commands.upload(Resource::kView, pass);
}

WorldTables world_tables(const realtime::ViewSetup& setup, const realtime::Air& air,
                         const glm::dmat3& local_from_world) {
  const ViewPass pass = pass_of(setup, air);
  WorldTables tables = {pass.table,           pass.composite.lens, pass.sun,
                        pass.composite.scale, pass.second,         pass.filtered};
  const glm::dmat3 air_from_world = setup.air_from_local * local_from_world;
  for (int i = 0; i < 3; ++i) tables.lens.air_from_camera.at(i) = to_float4(air_from_world[i]);
  return tables;
}

/// A share of sunlight for each band, in lux by channel.
glm::dvec3 lux_of(const realtime::Palette& palette, const Float8& share) {
  glm::dvec3 sum(0);
  for (int channel = 0; channel < 3; ++channel)
    sum[channel] = std::inner_product(share.begin(), share.end(), palette.channels.at(channel).begin(), 0.0);
  return sum;
}

WorldLight world_light(const realtime::Luminary& light, const realtime::ViewSetup& setup,
                       const glm::dmat3& local_from_world, double exposure) {
  const Float4& per_white = setup.palette.per_white;
  return {
      .direction = to_float4(light.direction * local_from_world),
      .in_air = to_float4(glm::normalize(setup.air_from_local * light.direction), light.radius_rad),
      .beam_lx = to_float4(light.beam_scale * exposure / glm::dvec3(per_white.x, per_white.y, per_white.z)),
      .in_sight = 1};
}

}  // namespace

Plan plan_picture(const Frame& frame, const Picture& picture, PlanState state, Commands spare) {
  spare.clear();
  Plan plan{std::move(spare), std::move(state)};
  realtime::Output output{.exposure = picture.exposure};
  if (picture.output != OutputKind::kFloat) output.largest = realtime::kLargestHalf;
  ViewPass pass = frame.sky == SkyModel::kGradient ? gradient_pass(frame, output)
                                                   : physical_pass(plan, frame, output, picture);
  pass.composite.depth = picture.depth.value_or(realtime::DepthDecode{});
  pass.tile = tile_of(picture);
  plan.commands.upload(Resource::kView, pass);
  // The march is slow to compile, and too slow to gain from it.
  plan.commands.by_day = is_plain_day(pass) && !realtime::is_marched(frame, picture.channel);
  const bool has_last_pass = !picture.channel || !realtime::is_table(*picture.channel);
  if (has_last_pass && !run_usual_pass(plan, frame, picture, pass))
    run_last_pass(plan.commands, frame, picture);
  return plan;
}

Plan plan_probes(const Frame& frame, const realtime::Channels& channels,
                 std::span<const glm::dvec3> directions, PlanState state) {
  Plan plan{.state = std::move(state)};
  realtime::ViewSetup setup = make_probe_setup(frame, update_air(plan, frame, channels), channels);
  picture_ground(setup, frame, realtime::Purpose::kProbe, channels);
  if (frame.clouds) setup.sun.ground = setup.lighting.second.ground = 0;
  const std::vector<Float4> in_air = probe_directions(setup, directions);
  plan.commands.upload(Resource::kView,
                       prepare(plan, frame, setup, {},
                               frame.clouds ? std::nullopt : probes_window(setup, in_air), [](ViewPass&) {}));
  if (frame.clouds) {
    plan_air_light(plan, frame, channels, setup, local_from_cloud_world(frame), 1);
    plan_cloud_probes(plan, frame, channels, directions);
  }
  plan.commands.upload(Resource::kProbes, in_air);
  plan.commands.run(
      variant_of(realtime::is_marched(frame) ? Shader::kMarchProbe : Shader::kProbe,
                 {.pictured = realtime::is_pictured(frame), .clouded = frame.clouds != nullptr}),
      {static_cast<int>(directions.size())});
  return plan;
}

void plan_air_light(Plan& plan, const Frame& frame, const realtime::Channels& channels,
                    const realtime::ViewSetup& haze, const glm::dmat3& local_from_world, double exposure) {
  Commands& commands = plan.commands;
  if (!std::exchange(plan.state.view.light_table, true)) {
    commands.textures.push_back(
        {Resource::kLightTexture, {realtime::kDepthColumns, kLightRows, kLightSlices}});
    commands.textures.push_back({Resource::kPhaseTexture, {realtime::kPhaseAngles}});
    commands.run(Shader::kMaterialsLight, {realtime::kDepthColumns, kLightRows});
  }

  const realtime::Air& air = plan.state.air->air;
  const realtime::ViewSetup central =
      haze.rows.parallel ? make_probe_setup(frame, air.globe, channels, exposure) : haze;
  MaterialsView view = {.sky = world_tables(central, air, local_from_world),
                        .haze = world_tables(haze, air, local_from_world),
                        .globe = air.globe,
                        .sun_axis = air.sun_axis,
                        .sun = world_light(sun_of(frame, channels), central, local_from_world, exposure),
                        .moon = world_light(moon_of(frame, channels), central, local_from_world, exposure),
                        .shadow = central.lighting.shadow,
                        .forward = to_float4(-frame.view.local_from_camera[2] * local_from_world),
                        .sky_tint = to_float4(channels.sky_tint),
                        .aureole_rad = 1 / static_cast<float>(air.degree)};
  view.moon.in_sight = lights_in_sight(frame, haze.rows.parallel).moon ? 1 : 0;
  std::ranges::transform(air.glow.by_normal, view.glow_lx.begin(), [&](const Float8& radiance) {
    return to_float4(lux_of(channels.palette, radiance) * (kPi * exposure));
  });
  commands.upload(Resource::kMaterialsView, view);
}

MaterialsPlan plan_materials(Frame& frame, const glm::dmat3& local_from_world, double exposure, PlanState sky,
                             const SolvedView& haze, Commands spare) {
  spare.clear();
  frame.method = Method::kTables;
  frame.show_ground = true;
  MaterialsPlan plan{.sky = {std::move(spare), std::move(sky)}};
  const realtime::Channels channels = realtime::color_channels(frame);
  const realtime::Globe& globe = update_air(plan.sky, frame, channels);
  realtime::ViewSetup setup = make_probe_setup(frame, globe, channels, exposure);
  update_tables(plan.sky, setup);
  if (frame.view.projection == Projection::kOrthographic) {
    plan.haze = {.state = plan.sky.state};
    plan.haze->state.view = haze;
    setup = make_view_setup(frame, globe, channels, {.exposure = exposure});
    update_tables(*plan.haze, setup);
  }
  plan_air_light(plan.sky, frame, channels, setup, local_from_world, exposure);
  plan_cloud_shadows(plan.sky, frame, channels, local_from_world);
  if (plan.haze) plan.haze->state.cover = plan.sky.state.cover;
  return plan;
}

}  // namespace welkin::gpu
