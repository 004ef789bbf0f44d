#include "gpu/host_target.hpp"

#include <algorithm>
#include <utility>

namespace welkin::gpu {
namespace {

/// Empty for a format that no target may have.
std::string_view format_name(WGPUTextureFormat format) {
  using Named = std::pair<WGPUTextureFormat, std::string_view>;
  static constexpr auto kNames =
      std::to_array<Named>({{WGPUTextureFormat_RGBA16Float, "rgba16float"},
                            {WGPUTextureFormat_RGBA32Float, "rgba32float"},
                            {WGPUTextureFormat_RG11B10Ufloat, "rg11b10ufloat"},
                            {WGPUTextureFormat_RGB10A2Unorm, "rgb10a2unorm"},
                            {WGPUTextureFormat_RGBA8Unorm, "rgba8unorm"},
                            {WGPUTextureFormat_RGBA8UnormSrgb, "rgba8unorm-srgb"},
                            {WGPUTextureFormat_BGRA8Unorm, "bgra8unorm"},
                            {WGPUTextureFormat_BGRA8UnormSrgb, "bgra8unorm-srgb"},
                            {WGPUTextureFormat_R32Float, "r32float"},
                            {WGPUTextureFormat_Depth16Unorm, "depth16unorm"},
                            {WGPUTextureFormat_Depth24Plus, "depth24plus"},
                            {WGPUTextureFormat_Depth24PlusStencil8, "depth24plus-stencil8"},
                            {WGPUTextureFormat_Depth32Float, "depth32float"},
                            {WGPUTextureFormat_Depth32FloatStencil8, "depth32float-stencil8"}});
  const auto* found = std::ranges::find(kNames, format, &Named::first);
  return found != kNames.end() ? found->second : "";
}

TextureTraits traits_of(WGPUTexture texture) {
  if (texture == nullptr) return {};
  const WGPUTextureUsage usage = wgpuTextureGetUsage(texture);
  return {.id = texture,
          .size = {static_cast<int>(wgpuTextureGetWidth(texture)),
                   static_cast<int>(wgpuTextureGetHeight(texture))},
          .format = format_name(wgpuTextureGetFormat(texture)),
          .samples = static_cast<int>(wgpuTextureGetSampleCount(texture)),
          .flat = wgpuTextureGetDimension(texture) == WGPUTextureDimension_2D,
          .sampled = (usage & WGPUTextureUsage_TextureBinding) != 0,
          .stored = (usage & WGPUTextureUsage_StorageBinding) != 0,
          .drawn = (usage & WGPUTextureUsage_RenderAttachment) != 0};
}

}  // namespace

Plan plan_target(const Scene& scene, const GpuTarget& target, PlanState state, Scratch& scratch) {
  const TargetTraits traits = {traits_of(target.output), traits_of(target.color), traits_of(target.depth),
                               target.pre_exposure,      target.camera,           target.channel};
  return plan_host_picture(scene, traits, std::move(state), scratch);
}

DisplayJob display_job_of(const GpuScreen& target) {
  return display_job_of(
      ScreenTraits{traits_of(target.output), traits_of(target.input), target.pre_exposure, target.channel});
}

}  // namespace welkin::gpu
