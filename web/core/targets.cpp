#include "targets.hpp"

#include <algorithm>

#include "core/format.hpp"
#include "welkin/error.hpp"

namespace welkin::web {
namespace {

// GPUTextureUsage's.
constexpr unsigned kTextureBinding = 0x04;
constexpr unsigned kStorageBinding = 0x08;
constexpr unsigned kRenderAttachment = 0x10;

double number_or(const val& value, double fallback) { return is_given(value) ? number_of(value) : fallback; }

/// The names are in the enumeration's order, and the first is the default.
template <class Choice>
Choice choice_of(const val& value, std::string_view field, const std::array<std::string_view, 3>& names) {
  const auto found = is_given(value) ? std::ranges::find(names, text_of(value)) : names.begin();
  if (found == names.end())
    throw InputError(formatted("{} must be {}, {} or {}", field, names[0], names[1], names[2]));
  return static_cast<Choice>(found - names.begin());
}

WorldFrame world_of(const val& value) {
  return choice_of<WorldFrame>(value, "world", {"y_up", "z_up", "ecef"});
}

Matrix4 matrix_of(const val& value, std::string_view field) {
  Matrix4 matrix{};
  if (!is_given(value) || number_of(value["length"]) != matrix.size())
    throw InputError(formatted("camera.{} must be 16 numbers, column by column", field));
  std::ranges::copy(emscripten::convertJSArrayToNumberVector<double>(value), matrix.begin());
  return matrix;
}

std::optional<Channel> channel_of(const val& value) {
  return is_given(value) ? std::optional(parse_channel(text_of(value))) : std::nullopt;
}

}  // namespace

gpu::TextureTraits TargetReader::texture(const val& given, const char* field) {
  const val object = given[field];
  if (!is_given(object)) return {};
  if (!object["format"].isString())
    throw InputError(formatted("target.{} must be a GPUTexture, and not a view of one", field));
  const auto known = std::ranges::find_if(
      textures_, [&](const Texture& other) { return other.object.strictlyEquals(object); });
  const Texture& held =
      known != textures_.end() ? *known : textures_.emplace_back(object, object["format"].as<std::string>());
  const auto usage = object["usage"].as<unsigned>();
  return {.id = &held,
          .size = {object["width"].as<int>(), object["height"].as<int>()},
          .format = held.format,
          .samples = object["sampleCount"].as<int>(),
          .flat = object["dimension"].as<std::string>() == "2d",
          .sampled = (usage & kTextureBinding) != 0,
          .stored = (usage & kStorageBinding) != 0,
          .drawn = (usage & kRenderAttachment) != 0};
}

gpu::TargetTraits TargetReader::target(const val& given) {
  return {.output = texture(given, "output"),
          .color = texture(given, "color"),
          .depth = texture(given, "depth"),
          .pre_exposure = number_or(given["pre_exposure"], 1),
          .camera = is_given(given["camera"]) ? std::optional(camera_of(given["camera"])) : std::nullopt,
          .channel = channel_of(given["channel"])};
}

gpu::ScreenTraits TargetReader::screen(const val& given) {
  return {.output = texture(given, "output"),
          .input = texture(given, "input"),
          .pre_exposure = number_or(given["pre_exposure"], 1),
          .channel = channel_of(given["channel"])};
}

HostCamera camera_of(const val& given) {
  if (!is_given(given)) throw InputError("camera must have a clip_from_view");
  HostCamera camera = {.clip_from_view = matrix_of(given["clip_from_view"], "clip_from_view"),
                       .world = world_of(given["world"]),
                       .depth = choice_of<DepthEncoding>(given["depth"], "camera.depth",
                                                         {"projected", "logarithmic", "linear"}),
                       .far_m = number_or(given["far_m"], 0)};
  if (is_given(given["world_from_view"]))
    camera.world_from_view = matrix_of(given["world_from_view"], "world_from_view");
  return camera;
}

ProbePlace probe_place_of(const val& given) {
  return {is_given(given["position_m"]) ? vector_of(given["position_m"], "position_m") : Vec3{},
          world_of(given["world"])};
}

ProbeOptions probe_options_of(const val& given) {
  ProbeOptions options;
  const auto take = [&](const char* name, int& option) {
    if (is_given(given[name])) option = integer_of(given[name], name);
  };
  take("side", options.side);
  take("levels", options.levels);
  take("frames", options.frames);
  take("interval_frames", options.interval_frames);
  options.disks = given["disks"].isTrue();
  options.change_deg = number_or(given["change_deg"], options.change_deg);
  return options;
}

}  // namespace welkin::web
