#include "gpu/target_plan.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/format.hpp"
#include "scene/host_camera.hpp"
#include "scene/host_pixels.hpp"
#include "scene/realtime/march_setup.hpp"
#include "welkin/error.hpp"

namespace welkin::gpu {
namespace {

bool is_multisampled(const TextureTraits& texture) { return texture.samples > 1; }

void check_shape(std::string_view field, const TextureTraits& texture) {
  if (!texture.flat) throw InputError(formatted("target.{} must be two-dimensional", field));
  if (texture.samples != 1 && texture.samples != std::ssize(kSampleOffsets))
    throw InputError(formatted("target.{} has {} samples; it must have 1 or 4", field, texture.samples));
}

void check_input(std::string_view field, const TextureTraits& texture, const Size& size) {
  check_shape(field, texture);
  if (!texture.sampled)
    throw InputError(formatted("target.{} must be made with TextureBinding usage", field));
  if (texture.size != size) {
    throw InputError(formatted("target.{} is {}x{}; it must be {}x{} like target.output", field,
                               texture.size.width, texture.size.height, size.width, size.height));
  }
}

bool has_format(const TextureTraits& texture, std::initializer_list<std::string_view> formats) {
  return std::ranges::find(formats, texture.format) != formats.end();
}

/// Of 16 bits a channel or fewer.
bool has_short_color(const TextureTraits& texture) {
  return has_format(texture, {"rgba16float", "rg11b10ufloat", "rgb10a2unorm", "rgba8unorm", "rgba8unorm-srgb",
                              "bgra8unorm", "bgra8unorm-srgb"});
}

void check_color_format(std::string_view field, const TextureTraits& texture) {
  if (!has_short_color(texture) && texture.format != "rgba32float")
    throw InputError(
        formatted("target.{} must have a float or unorm format with red, green and blue", field));
}

void check_surfaces(const TargetTraits& target) {
  if (target.color.id == nullptr || target.depth.id == nullptr || !target.camera) {
    throw InputError("target.color and target.depth go together, and need target.camera");
  }
  if (target.color.id == target.output.id) {
    throw InputError(
        "target.color must be another texture than target.output: a pass cannot read what it writes");
  }
  check_input("color", target.color, target.output.size);
  check_input("depth", target.depth, target.output.size);
  if (is_multisampled(target.color) != is_multisampled(target.depth))
    throw InputError("target.color and target.depth must have the same number of samples");
  check_color_format("color", target.color);
  if (!has_format(target.depth, {"depth32float", "depth32float-stencil8", "depth24plus",
                                 "depth24plus-stencil8", "depth16unorm", "r32float"})) {
    throw InputError("target.depth must have a depth format, or r32float");
  }
}

OutputKind output_kind(const TextureTraits& output) {
  check_shape("output", output);
  if (output.stored && output.format == "rgba16float") return OutputKind::kHalf;
  if (output.stored && output.format == "rgba32float") return OutputKind::kFloat;
  if (output.drawn && has_short_color(output)) return OutputKind::kDrawn;
  throw InputError(
      "target.output must be rgba16float or rgba32float with StorageBinding usage, or have RenderAttachment "
      "usage and red, green and blue of at most 16 bits, float or unorm");
}

}  // namespace

void check_pre_exposure(std::string_view field, double value) {
  if (std::isnan(value) || value < 1e-12 || value > 1e12)
    throw InputError(formatted("{} is {}; it must be from 1e-12 to 1e12", field, value));
}

Plan plan_host_picture(const Scene& scene, const TargetTraits& target, PlanState state, Scratch& scratch) {
  const OutputKind output = output_kind(target.output);
  check_pre_exposure("target.pre_exposure", target.pre_exposure);
  if (target.color.id != nullptr || target.depth.id != nullptr) check_surfaces(target);
  Picture picture{.size = target.output.size,
                  .output = output,
                  .exposure = target.pre_exposure,
                  .channel = target.channel,
                  .multisampled_surfaces = is_multisampled(target.depth),
                  .multisampled_output = is_multisampled(target.output)};
  const Frame& frame = scratch.resolver.resolve(scene, picture.size, target.camera);
  if (target.channel) {
    realtime::check_channel(frame, *target.channel);
    if (realtime::is_table(*target.channel))
      throw InputError("target.channel is a table, which only Renderer draws");
  }
  if (target.camera && target.depth.id != nullptr) picture.depth = depth_decode(*target.camera);
  return plan_picture(frame, picture, std::move(state), std::move(scratch.commands));
}

MaterialsPlan plan_host_materials(const Scene& scene, const HostCamera& camera, double pre_exposure,
                                  PlanState sky, const SolvedView& haze, Scratch& scratch) {
  check_pre_exposure("pre_exposure", pre_exposure);
  Frame& frame = scratch.resolver.resolve(scene, scene.camera.size, camera);
  if (frame.sky == SkyModel::kGradient)
    throw InputError("the gradient sky has no functions for materials; use the physical sky");
  return plan_materials(frame, local_from_world(frame, camera), pre_exposure, std::move(sky), haze,
                        std::move(scratch.commands));
}

DisplayJob display_job_of(const ScreenTraits& target) {
  const TextureTraits& output = target.output;
  if (!output.drawn || !has_short_color(output) || output.format == "rg11b10ufloat") {
    throw InputError(
        "target.output must be rgba8unorm or bgra8unorm, with or without -srgb, or rgb10a2unorm or "
        "rgba16float, and have RenderAttachment usage");
  }
  check_shape("output", output);
  if (target.input.id == nullptr || target.input.id == output.id)
    throw InputError("target.input must be a texture, and another than target.output");
  check_input("input", target.input, output.size);
  check_color_format("input", target.input);
  if (is_multisampled(target.input) || is_multisampled(output))
    throw InputError("target.input and target.output must have one sample; resolve the input first");
  check_pre_exposure("target.pre_exposure", target.pre_exposure);

  DisplayJob job = {.pre_exposure = target.pre_exposure,
                    .channel = target.channel,
                    .srgb = output.format.ends_with("-srgb")};
  if (output.format == "rgb10a2unorm") job.top_code = 1023;
  if (output.format == "rgba16float") job.top_code = 0;
  return job;
}

}  // namespace welkin::gpu
