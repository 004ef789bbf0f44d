#pragma once

// From what a host asks for to a plan, whichever binding of WebGPU its textures are of.

#include <string_view>

#include "gpu/display_plan.hpp"
#include "gpu/plan.hpp"

namespace welkin::gpu {

/// What a plan needs to know of a host's texture.
struct TextureTraits {
  const void* id = nullptr;  ///< Tells textures apart. Null: there is none.
  Size size;
  std::string_view format;  ///< As the WebGPU specification spells it.
  int samples = 1;
  bool flat = true;      ///< It has two dimensions.
  bool sampled = false;  ///< Its usage has TextureBinding,
  bool stored = false;   ///< StorageBinding
  bool drawn = false;    ///< and RenderAttachment.
};

/// Of a GpuTarget.
struct TargetTraits {
  TextureTraits output, color, depth;
  double pre_exposure = 1;
  std::optional<HostCamera> camera;
  std::optional<Channel> channel;
};

/// Of a GpuScreen.
struct ScreenTraits {
  TextureTraits output, input;
  double pre_exposure = 1;
  std::optional<Channel> channel;
};

/// Throws InputError, naming the field.
void check_pre_exposure(std::string_view field, double value);

/// Throws InputError, naming the field, unless the target is as GpuTarget describes. WebGPU would report some
/// of these mistakes only when the host finishes its encoder.
[[nodiscard]] Plan plan_host_picture(const Scene& scene, const TargetTraits& target, PlanState state,
                                     Scratch& scratch);

/// Likewise, for GpuMaterials::record.
[[nodiscard]] MaterialsPlan plan_host_materials(const Scene& scene, const HostCamera& camera,
                                                double pre_exposure, PlanState sky, const SolvedView& haze,
                                                Scratch& scratch);

/// Whether the materials take this resource from MaterialsPlan::haze, where there is one.
[[nodiscard]] constexpr bool is_of_haze(Resource resource) {
  return resource == Resource::kAerialTexture || resource == Resource::kRootTexture;
}

/// Like `plan_host_picture`, for a GpuScreen.
[[nodiscard]] DisplayJob display_job_of(const ScreenTraits& target);

}  // namespace welkin::gpu
