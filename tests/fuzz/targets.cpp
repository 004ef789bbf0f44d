// Each parser, followed by a law that whatever it accepts must obey.

#include "targets.hpp"

#include <array>
#include <cctype>
#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "../support/scratch_folder.hpp"
#include "astronomy/place_text.hpp"
#include "cli/sequence/frame_files.hpp"
#include "cli/timeline_options.hpp"
#include "core/image.hpp"
#include "core/text.hpp"
#include "gpu/replace_functions.hpp"
#include "io/channels/formats.hpp"
#include "io/table.hpp"
#include "io/text_file.hpp"
#include "io/toml.hpp"
#include "welkin/error.hpp"
#include "welkin/grade_file.hpp"
#include "welkin/model_file.hpp"
#include "welkin/scene_file.hpp"
#include "welkin/weather_file.hpp"

namespace welkin::test {
namespace {

/// A refusal within a law breaks it too.
template <class Law>
void require(const char* what, const Law& holds) {
  try {
    if (holds()) return;
  } catch (const InputError& error) {
    throw std::logic_error(std::string(what) + ": " + error.what());
  }
  throw std::logic_error(what);
}

std::filesystem::path as_scratch_file(std::string_view bytes, const std::string& name) {
  static const ScratchFolder folder;
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

/// Scenes name files, and those must be below the working folder. An escape could hide a slash or a dot.
void refuse_outside_paths(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool follows_letter = i > 0 && std::isalpha(static_cast<unsigned char>(text[i - 1])) != 0;
    if ((text[i] == '/' && !follows_letter) || text[i] == '\\' || text.substr(i).starts_with(".."))
      throw InputError("it may name a file elsewhere");
  }
}

void require_saved(const Scene& scene) {
  require("a saved scene is the same", [&] { return parse_scene(format_scene(scene)) == scene; });
}

void require_usable(const Observation& seen) {
  require("an observation makes a valid scene", [&] {
    Scene scene;
    apply_observation(scene, seen);
    validate(scene);
    return true;
  });
}

void fuzz_time(std::string_view bytes) {
  const std::string_view text = take_line(bytes);
  const std::string_view zone = take_line(bytes);
  const Time time = parse_time(text, zone);
  require("a written time is the same", [&] { return parse_time(format_time(time)) == time; });
}

void fuzz_place(std::string_view bytes) {
  const PlaceText place = read_place_text(take_line(bytes));
  require("a place is finite",
          [&] { return std::isfinite(place.latitude_deg) && std::isfinite(place.longitude_deg); });
  if (!bytes.empty()) static_cast<void>(read_coordinate(bytes, Coordinate::kLatitude));
}

void fuzz_table(std::string_view bytes) {
  const std::vector<ColumnSpec> columns = {{"lat", true, "latitude"}, {"height_m"}};
  const Table table(bytes, "table", columns);
  std::vector<NumberColumn> added = {{"sum"}};
  for (std::size_t row = 0; row < table.row_count(); ++row)
    added[0].values.push_back(table.number(row, table.column("lat"), -90, 90) +
                              table.number(row, table.column("height_m")));
  std::ostringstream written;
  table.write(written, added);
  require("a written table has the same numbers", [&] {
    const Table again(written.str(), "again", columns);
    bool same = again.row_count() == table.row_count();
    for (std::size_t row = 0; same && row < table.row_count(); ++row)
      same = again.number(row, again.column("lat")) == table.number(row, table.column("lat"));
    return same;
  });
}

void fuzz_epw(std::string_view bytes) {
  const WeatherFile file{std::string(bytes)};
  require_usable(file.at(parse_time("2001-06-21T11:30Z") - file.utc_offset()));
}

void fuzz_metar(std::string_view bytes) { require_usable(parse_metar(bytes)); }

void fuzz_cube(std::string_view bytes) { static_cast<void>(parse_grade(bytes)); }

void fuzz_toml(std::string_view bytes) { static_cast<void>(read_toml(bytes, "file")); }

void fuzz_scene(std::string_view bytes) {
  refuse_outside_paths(bytes);
  if (to_lower(bytes).find("terrain") != std::string::npos &&
      bytes.find("\nterrain.resolution = 2\n") == std::string::npos)
    throw InputError("its mountains would take minutes to grow");
  require_saved(parse_scene(bytes));
}

/// An option and its value on each line, --set among them.
void fuzz_options(std::string_view bytes) {
  refuse_outside_paths(bytes);
  cli::Arguments::Values values;
  while (!bytes.empty()) {
    const std::string line(take_line(bytes));
    const std::size_t space = line.find(' ');
    values[line.substr(0, space)].push_back(line.substr(space + 1));
  }
  const cli::Arguments arguments(values);
  static_cast<void>(cli::numbered_path(arguments.text("--output"), 7));
  const cli::SceneOptions options(arguments);
  require_saved(options.scene());
  if (cli::has_timeline(arguments)) static_cast<void>(cli::timeline_of(arguments, options));
}

void fuzz_manifest(std::string_view bytes) { static_cast<void>(read_manifest(bytes)); }

void fuzz_channel_image(std::string_view bytes) {
  const ChannelFile file =
      bytes.starts_with('P') ? read_pfm_channel(bytes, Channel::kComposite)
                             : read_exr_channels(as_scratch_file(bytes, "set.exr"), {}, Channel::kComposite);
  for (const auto& entry : file.channels) {
    const ChannelImage& image = entry.second;
    const std::size_t count = std::visit([](const auto& values) { return values.size(); }, image.values);
    require("a channel fills its set", [&] { return count == pixel_count(file.size) * image.components; });
  }
}

void fuzz_heights(std::string_view bytes) {
  static_cast<void>(read_height_map(as_scratch_file(bytes, "heights")));
}

void fuzz_gltf(std::string_view bytes) {
  static_cast<void>(read_model(as_scratch_file(bytes, "model.gltf")));
}

/// The user's functions, then a compiler's message about them.
void fuzz_wgsl(std::string_view bytes) {
  constexpr std::string_view kCode = "fn term_a() {}\n/* fn term_b */ fn helper() {}\n";
  const std::string_view own = bytes.substr(0, bytes.find('\f'));
  const std::string code = gpu::replace_functions(kCode, own);
  require("the user's functions are kept", [&] { return code.ends_with(own); });
  // As the device gives it.
  if (bytes.find('\n', own.size()) == std::string_view::npos)
    gpu::blame_own_functions(bytes.substr(own.size()), kCode, own);
}

constexpr auto kFuzzTargets = std::to_array<FuzzTarget>({
    {"channel-image", fuzz_channel_image},
    {"cube", fuzz_cube},
    {"epw", fuzz_epw},
    {"gltf", fuzz_gltf},
    {"heights", fuzz_heights},
    {"manifest", fuzz_manifest},
    {"metar", fuzz_metar},
    {"options", fuzz_options},
    {"place", fuzz_place},
    {"scene", fuzz_scene},
    {"table", fuzz_table},
    {"time", fuzz_time},
    {"toml", fuzz_toml},
    {"wgsl", fuzz_wgsl},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() { return kFuzzTargets; }

bool try_input(const FuzzTarget& target, std::string_view bytes) {
  try {
    target.read(bytes);
    return true;
  } catch (const InputError& error) {
    const std::string message = error.what();
    if (message.empty() || message.find('\n') != std::string::npos)
      throw std::logic_error("a refusal is not one line: " + message);
    return false;
  }
}

}  // namespace welkin::test
