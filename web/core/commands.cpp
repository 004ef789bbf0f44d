#include "commands.hpp"

#include "gpu/target_plan.hpp"

namespace welkin::web {
namespace {

using gpu::BindingKind;
using gpu::Resource;

constexpr int kByDayBit = 1;
constexpr int kDraftBit = 2;
constexpr int kPassesOfShader = 4;

/// All that settles a pipeline and its bindings.
int pass_id(gpu::Shader shader, bool draft, bool by_day) {
  return kPassesOfShader * static_cast<int>(shader) + (draft ? kDraftBit : 0) +
         (by_day && source_of(shader).has_night ? kByDayBit : 0);
}

val extent_to_js(const gpu::Extent& extent) {
  return array_of(std::array{extent.x, extent.y, extent.z}, [](int side) { return side; });
}

/// A GPUBindGroupLayoutEntry, less its number and stages. It is the twin of gpu/pipeline.cpp's.
val layout_of(const gpu::Binding& binding) {
  const bool of_host = owner_of(binding.resource) == gpu::Owner::kHost;
  const auto buffer = [](std::string_view type, bool dynamic = false) {
    return object({{"buffer", object({{"type", to_js(type)}, {"hasDynamicOffset", dynamic}})}});
  };
  const auto sampled = [&](std::string_view dimension, bool multisampled = false) {
    return object({{"texture", object({{"sampleType", to_js(of_host ? "unfilterable-float" : "float")},
                                       {"viewDimension", to_js(dimension)},
                                       {"multisampled", multisampled}})}});
  };
  const auto written = [](std::string_view format, std::string_view dimension) {
    return object(
        {{"storageTexture", object({{"format", to_js(format)}, {"viewDimension", to_js(dimension)}})}});
  };
  switch (binding.kind) {
    case BindingKind::kUniform:
      return buffer("uniform");
    case BindingKind::kUniformElement:
      return buffer("uniform", true);
    case BindingKind::kReadBuffer:
      return buffer("read-only-storage");
    case BindingKind::kWriteBuffer:
      return buffer("storage");
    case BindingKind::kSampler:
      return object({{"sampler", val::object()}});
    case BindingKind::kRead2d:
      return sampled("2d");
    case BindingKind::kRead3d:
      return sampled("3d");
    case BindingKind::kReadMultisampled:
      return sampled("2d", true);
    case BindingKind::kWriteHalf2d:
      return written("rgba16float", "2d");
    case BindingKind::kWriteHalf3d:
      return written("rgba16float", "3d");
    case BindingKind::kWriteFloat2d:
      break;
  }
  return written("rgba32float", "2d");
}

val sampler_of(Resource resource) {
  const val mode = to_js(resource == Resource::kWrapping ? "repeat" : "clamp-to-edge");
  const val linear = to_js("linear");
  return object({{"addressModeU", mode},
                 {"addressModeV", mode},
                 {"addressModeW", mode},
                 {"magFilter", linear},
                 {"minFilter", linear}});
}

val bindings_of(const gpu::ShaderSource& source, bool draft) {
  return array_of(source.bindings, [&](const gpu::Binding& binding) {
    const Resource resource = bound_for(binding.resource, draft);
    val result = object({{"resource", id_of(resource)}, {"layout", layout_of(binding)}});
    if (binding.kind == BindingKind::kSampler) result.set("sampler", sampler_of(resource));
    if (binding.kind == BindingKind::kUniformElement) result.set("size", gpu::kElementBytes);
    if (resource == Resource::kOutput) result.set("slot", to_js("output"));
    if (resource == Resource::kHostColor) result.set("slot", to_js("color"));
    if (resource == Resource::kHostDepth) result.set("slot", to_js("depth"));
    if (is_of_haze(resource)) result.set("of_haze", true);
    return result;
  });
}

val describe_pass(int pass) {
  const gpu::ShaderSource& source = source_of(static_cast<gpu::Shader>(pass / kPassesOfShader));
  return object({{"module", to_js(source.name)},
                 {"constants", (pass & kByDayBit) != 0 ? object({{"with_night", 0}}) : val::object()},
                 {"drawn", source.variant.output == gpu::OutputKind::kDrawn},
                 {"bindings", bindings_of(source, (pass & kDraftBit) != 0)}});
}

val describe_materials() { return bindings_of(gpu::materials_source(), false); }

val buffer_to_js(const gpu::ReserveBuffer& buffer) {
  return object({{"resource", id_of(buffer.resource)}, {"bytes", buffer.bytes}});
}

val texture_to_js(const gpu::ReserveTexture& texture) {
  val result = object({{"resource", id_of(texture.resource)},
                       {"size", extent_to_js(texture.texels)},
                       {"dimension", to_js(texture.texels.z > 1 ? "3d" : "2d")},
                       {"format", to_js("rgba16float")}});
  if (!texture.halves.empty()) result.set("texels", copy_of(std::as_bytes(std::span(texture.halves))));
  return result;
}

val upload_to_js(const gpu::Upload& upload) {
  return object({{"resource", id_of(upload.resource)},
                 {"first", upload.first},
                 {"bytes", upload.bytes},
                 {"room", upload.partial ? 0 : std::max(upload.bytes, upload.room)}});
}

EMSCRIPTEN_BINDINGS(commands) {
  offer<describe_pass>("describePass");
  offer<describe_materials>("describeMaterials");
}

}  // namespace

int id_of(Resource resource) {
  const int index = static_cast<int>(resource);
  return owner_of(resource) == gpu::Owner::kShared ? -1 - index : index;
}

val commands_to_js(const gpu::Commands& commands) {
  const auto dispatch_to_js = [&](const gpu::Dispatch& dispatch) {
    return object({{"pass", pass_id(dispatch.shader, dispatch.draft, commands.by_day)},
                   {"workgroups", extent_to_js(dispatch.workgroups)},
                   {"offset", dispatch.element * gpu::kElementBytes}});
  };
  val result = object({{"buffers", array_of(commands.buffers, buffer_to_js)},
                       {"textures", array_of(commands.textures, texture_to_js)},
                       {"uploads", array_of(commands.uploads, upload_to_js)},
                       {"data", copy_of(commands.data)},
                       {"dispatches", array_of(commands.dispatches, dispatch_to_js)}});
  if (commands.draw) result.set("draw", pass_id(*commands.draw, false, false));
  return result;
}

}  // namespace welkin::web
