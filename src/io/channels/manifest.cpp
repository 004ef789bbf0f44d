#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "channels/graph.hpp"
#include "channels/point_columns.hpp"
#include "channels/set.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "io/channels/formats.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

using Manifest = nlohmann::ordered_json;

constexpr std::string_view kManifestFormat = "welkin-channels";

Manifest sample_row(const TermSample& sample, bool exact) {
  Manifest row = {{"x", sample.x}, {"y", sample.y}};
  const auto add = [&](std::string_view name, double value) {
    row[name] = exact ? Manifest(std::llround(value * kFixedOne)) : Manifest(value);
  };
  const auto inputs = cells_of(sample.point);
  for (std::size_t i = 0; i < inputs.size(); ++i) add(kPointColumns.at(i).name, inputs.at(i));
  row["shininess"] = sample.point.shininess;
  const auto terms = cells_of(sample.values);
  for (std::size_t i = 0; i < terms.size(); ++i) add(kTermColumns.at(i), terms.at(i));
  return row;
}

void add_setup(Manifest& manifest, const ChannelSetup& setup) {
  const auto triple = [](const Vec3& v) { return Manifest::array({v.x, v.y, v.z}); };
  manifest["exact"] = setup.exact.has_value();
  manifest["injected"] = setup.injected.empty() ? Manifest() : Manifest(setup.injected);
  manifest["lamp_m"] = setup.lamp_m ? triple(*setup.lamp_m) : Manifest();
  manifest["eye_m"] = triple(setup.eye_m);
  if (const auto& camera = setup.exact) {
    manifest["camera"] = {{"eye", camera->eye},     {"right", camera->right},
                          {"up", camera->up},       {"forward", camera->forward},
                          {"focal", camera->focal}, {"half_height", camera->half_height}};
  }
  manifest["triangles_drawn"] = setup.triangles_drawn;
  manifest["triangles_dropped"] = setup.triangles_dropped;
  manifest["samples"] = Manifest::array();
  for (const TermSample& sample : setup.samples)
    manifest["samples"].push_back(sample_row(sample, setup.exact.has_value()));
}

}  // namespace

std::string_view shading_name(Shading shading) {
  return shading == Shading::kClassic ? "classic" : "physical";
}

SetLabel label_of(int version, std::string_view shading) {
  if (version < 1 || version > kChannelSetVersion) {
    throw InputError(formatted("it is of version {}, and this Welkin reads channel sets up to version {}",
                               version, kChannelSetVersion));
  }
  for (const Shading known : {Shading::kClassic, Shading::kPhysical}) {
    if (to_lower(shading) == shading_name(known)) return {known};
  }
  if (shading.empty()) return {};
  throw InputError(formatted("its shading is {}; it must be classic or physical", quote(shading)));
}

SetLabel read_manifest(std::string_view text) {
  try {
    // The plain kind copies no value as an object grows, so deep nesting cannot exhaust the stack.
    const auto manifest = nlohmann::json::parse(text);
    const auto format = manifest.find("format");
    if (format == manifest.end() || *format != std::string(kManifestFormat)) return {};
    const auto version = manifest.at("version").get<double>();
    if (version != std::trunc(version) || std::abs(version) > std::numeric_limits<int>::max())
      throw InputError(formatted("the manifest is damaged: {} is no version", version));
    SetLabel label = label_of(static_cast<int>(version), manifest.value("shading", ""));
    if (manifest.contains("channels")) {
      label.channels.emplace();
      for (const auto& name : manifest["channels"]) {
        // A later Welkin may list more.
        if (const auto channel = find_channel(name.get<std::string>())) label.channels->push_back(*channel);
      }
    }
    return label;
  } catch (const nlohmann::json::exception& error) {
    throw InputError(formatted("the manifest is damaged ({})", error.what()));
  }
}

std::string manifest_text(const ChannelSet& set) {
  Manifest manifest = {
      {"format", kManifestFormat}, {"version", kChannelSetVersion},        {"width", set.size.width},
      {"height", set.size.height}, {"shading", shading_name(set.shading)}, {"warnings", set.warnings}};
  for (const Channel channel : channels_of(set)) manifest["channels"].push_back(name_of(channel));
  if (set.setup) add_setup(manifest, *set.setup);
  return manifest.dump(2, ' ', false, Manifest::error_handler_t::replace) + '\n';
}

std::string samples_csv(const ChannelSetup& setup) {
  std::string text;
  const auto add_line = [&](const TermSample& sample, bool header) {
    const Manifest row = sample_row(sample, setup.exact.has_value());
    for (const auto& [name, value] : row.items()) text += (header ? name : value.dump()) + ',';
    text.back() = '\n';
  };
  add_line({}, true);
  for (const TermSample& sample : setup.samples) add_line(sample, false);
  return text;
}

}  // namespace welkin
