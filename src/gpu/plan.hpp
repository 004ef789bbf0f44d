#pragma once

// Which passes a frame needs, and in what order. These are pure functions.

#include <memory>
#include <optional>
#include <span>

#include "gpu/air_plan.hpp"
#include "gpu/command.hpp"
#include "gpu/heavens_plan.hpp"
#include "scene/realtime/view_setup.hpp"
#include "scene/resolver.hpp"
#include "welkin/channel.hpp"
#include "welkin/gpu.hpp"

namespace welkin {
struct CoverSource;
}

namespace welkin::gpu {

struct CloudHistory;

/// What a view's tables were made from.
struct SolvedView {
  std::shared_ptr<const SolvedAir> air;
  realtime::RowsKey rows;
  realtime::Palette palette{};
  realtime::Sunlight sun{};
  realtime::Lighting lighting{};
  int tables = 0;
  bool whole = false;        ///< Whether they hold more than the window of one picture.
  bool light_table = false;  ///< Whether that of the materials is current.
  std::shared_ptr<const CloudHistory> clouds;
};

/// What all views on a device share. The rest is lost with `air`.
struct SharedState {
  GpuOptions options = {.real_time = false};
  std::shared_ptr<const SolvedAir> air;
  AirChange change;
  std::optional<SurfacePictures> pictures;   ///< Those of the texels.
  std::shared_ptr<const CoverSource> cover;  ///< That of the clouds' map. With it comes their noise.
};

/// Which tables are current. At first, none is.
struct PlanState : SharedState {
  SolvedView view;
  HeavensState heavens;
};

struct Plan {
  Commands commands;
  PlanState state;  ///< Once they have run.
};

/// What one frame leaves so that the next need not allocate it. No plan depends on it.
struct Scratch {
  Resolver resolver;
  Commands commands;
};

/// What the output texture is to hold.
struct Picture {
  int x = 0, y = 0;  ///< Where it starts in the frame's view.
  Size size;
  OutputKind output = OutputKind::kFloat;
  double exposure = 1;
  std::optional<realtime::DepthDecode> depth;  ///< If the host has surfaces.
  std::optional<Channel> channel;  ///< In place of the picture. A table is only brought up to date.
  bool multisampled_surfaces = false;
  bool multisampled_output = false;
  bool still = false;  ///< Even in real time.
};

/// `spare` only lends its memory.
[[nodiscard]] Plan plan_picture(const Frame& frame, const Picture& picture, PlanState state,
                                Commands spare = {});

/// Leaves a Float4 in Resource::kProbes for each local direction: three channels of the physical sky.
[[nodiscard]] Plan plan_probes(const Frame& frame, const realtime::Channels& channels,
                               std::span<const glm::dvec3> directions, PlanState state);

/// Readies the rest of what shaders/host/materials.wgsl binds, once the plan has brought a view's tables up
/// to date. `haze` is the setup, with this exposure, of the tables that `welkin_haze` will read.
void plan_air_light(Plan& plan, const Frame& frame, const realtime::Channels& channels,
                    const realtime::ViewSetup& haze, const glm::dmat3& local_from_world, double exposure);

/// What shaders/host/materials.wgsl binds: the tables of two views.
struct MaterialsPlan {
  Plan sky;
  std::optional<Plan> haze;  ///< Follows `sky`, for an orthographic camera.
};

/// It sets the frame's method and ground to those of the materials.
[[nodiscard]] MaterialsPlan plan_materials(Frame& frame, const glm::dmat3& local_from_world, double exposure,
                                           PlanState sky, const SolvedView& haze, Commands spare = {});

}  // namespace welkin::gpu
