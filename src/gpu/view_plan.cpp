#include "gpu/view_plan.hpp"

#include <algorithm>

#include "gpu/table_window.hpp"

namespace welkin::gpu {
namespace {

using realtime::kSlices;

void reserve_rays(Commands& commands, const realtime::ViewTable& table) {
  const int rows = row_count(table);
  commands.reserve<realtime::Step>(Resource::kSteps, rows * kSlices * table.steps_per_slice);
  commands.reserve<realtime::Slice>(Resource::kSlices, rows * kSlices);
  commands.reserve<realtime::RowEnd>(Resource::kEnds, rows);
}

/// `rows` counts those of every table.
void reserve_tables(Commands& commands, const realtime::ViewTable& table, int rows) {
  commands.reserve<Float4>(Resource::kDiffuse, rows * kSlices * table.diffuse_columns);
  commands.reserve<float>(Resource::kLobes, rows * kSlices * table.columns);
  commands.reserve<Float4>(Resource::kAerial, rows * kSlices * table.columns);
  commands.reserve<Float4>(Resource::kSky, rows * table.columns);
  commands.textures.push_back({Resource::kSkyTexture, {table.columns, rows}});
  commands.textures.push_back({Resource::kAerialTexture, {table.columns, kSlices, rows}});
  commands.textures.push_back({Resource::kRootTexture, {kSlices, rows}});
}

/// Without its lobe no sky reaches its light's irradiance per steradian, and starlight is 1e-9 of the sun's.
/// Half floats nearly span both, so the copies need not follow the exposure. They gain bits once the light
/// has left the air above the horizon, and give way to a night's glow that outshines it.
float half_scale(const realtime::ViewSetup& setup, const realtime::Air& air, int table) {
  constexpr float kNightGain = 32;
  // No part of the night sky exceeds the radiance of a white wall by this much.
  constexpr float kGlowContrast = 64;
  const realtime::Sunlight& light = light_of(setup, table);
  const float dips_rad =
      std::atan(sqrt(air.globe.top_rho2) / air.globe.radius_km) - asin(setup.composite.lens.horizon_sin);
  const bool night = !setup.rows.parallel && asin(clamp(light.y, -1, 1)) < -dips_rad;
  float brightest = max(light.glow, 1) / (night ? kNightGain : 1);
  if (table == 0 || setup.second.role == realtime::kSecondSide) {
    const Float4& gain = setup.lighting.night;
    const float glow = std::ranges::max(air.glow.by_normal[1]) + std::ranges::max(air.glow.starlight);
    brightest += kGlowContrast * glow * max(gain.x, max(gain.y, gain.z));
  }
  const Float4& per_white = setup.palette.per_white;
  return realtime::kLargestHalf * min(per_white.x, min(per_white.y, per_white.z)) / brightest;
}

/// The bias keeps rounding from mixing the ground's first row into the sky's last.
TextureAxes texture_axes(const realtime::ViewTable& table, int tables) {
  const auto axis = [](const realtime::Warp& warp, int first, int count, int size) {
    return TextureAxis{warp, static_cast<float>((1.0 + warp.bend) * (count - 1) / size),
                       static_cast<float>((first + 0.4999) / size)};
  };
  const int rows = row_count(table) * tables;
  return {axis(table.sky, 0, table.sky_rows, rows),
          axis(table.ground, table.sky_rows, table.ground_rows, rows),
          axis(table.azimuth, 0, table.columns, table.columns)};
}

}  // namespace

void update_rays(Plan& plan, const realtime::ViewSetup& setup) {
  Commands& commands = plan.commands;
  SolvedView& last = plan.state.view;
  const realtime::ViewTable& table = setup.rows.table;
  const bool same_light = last.air == plan.state.air && last.palette == setup.palette;
  if (same_light && last.rows == setup.rows) return;
  reserve_rays(commands, table);
  commands.upload(Resource::kRows, make_rows(setup.rows, plan.state.air->air.globe));
  commands.run(Shader::kViewSteps, {kSlices, row_count(table)});
  last = {.air = plan.state.air,
          .rows = setup.rows,
          .palette = setup.palette,
          .light_table = last.light_table && same_light,
          .clouds = last.clouds};
}

TableWindow update_light(Plan& plan, const realtime::ViewSetup& setup,
                         const std::optional<TableWindow>& read) {
  Commands& commands = plan.commands;
  SolvedView& last = plan.state.view;
  const realtime::ViewTable& table = setup.rows.table;
  const int tables = table_count(setup);
  const bool moved = last.tables != tables || last.sun != setup.sun || last.lighting != setup.lighting;
  const TableWindow window = moved && read ? *read : whole_window(table);
  if (!moved && last.whole) return window;
  if (last.tables != tables) reserve_tables(commands, table, row_count(table) * tables);
  const int rows = window.rows * tables;
  // All but the last share no output, so a GPU runs them side by side.
  const bool brief = plan.state.air->air.degree <= 2;
  commands.run(brief ? Shader::kViewDiffuseBrief : Shader::kViewDiffuse,
               {table.diffuse_columns, kSlices, rows});
  commands.run(Shader::kViewDirect, {window.columns, kSlices, rows});
  commands.run(Shader::kViewBehind, {table.columns, row_count(table) * tables});
  if (setup.sun.pictured != 0) {
    commands.reserve<realtime::GroundLight>(Resource::kGround, row_count(table) * tables * table.columns);
    commands.run(Shader::kViewGround, {table.columns, table.ground_rows, tables});
  }
  commands.run(Shader::kViewSky, {window.columns, kSlices, rows});
  last.sun = setup.sun;
  last.lighting = setup.lighting;
  last.tables = tables;
  last.whole = !(moved && read);
  return window;
}

ViewPass pass_of(const realtime::ViewSetup& setup, const realtime::Air& air) {
  const realtime::ViewTable& table = setup.rows.table;
  const float first = half_scale(setup, air, 0);
  const float second = half_scale(setup, air, 1);
  return {
      .table = table,
      .palette = setup.palette,
      .sun = setup.sun,
      .lighting = setup.lighting,
      .second = setup.second,
      .composite = setup.composite,
      .filtered = {to_float4(1.0 / glm::dvec3(table.columns, kSlices, row_count(table) * table_count(setup))),
                   {first, second, 1 / first, 1 / second}},
      .axes = texture_axes(table, table_count(setup))};
}

}  // namespace welkin::gpu
