#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <utility>

#include "core/load.hpp"
#include "io/toml.hpp"
#include "scene/key.hpp"

namespace welkin {

/// The files that a scene names. Each is read once, so a model that stands in many places has one set of
/// meshes.
class SceneFiles {
 public:
  explicit SceneFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Throws InputError too as soon as the models together are past a limit.
  [[nodiscard]] KeyValue read(const std::string& path, KeyType type);

 private:
  std::filesystem::path folder_;
  std::map<std::pair<std::string, KeyType>, KeyValue> read_;
  Load load_;
};

inline constexpr int kSceneFileVersion = 1;

[[nodiscard]] constexpr bool names_file(KeyType type) {
  using enum KeyType;
  return type == kPicture || type == kGrade || type == kModel || type == kHeights;
}

/// Stores one entry of a file, and returns its key; or nothing, if the entry only opens a table or a list of
/// tables. Throws KeyError.
std::optional<KeyRef> apply_entry(Scene& scene, const TomlEntry& entry, SceneFiles& files);

/// The valid scene of a whole file's entries, of which `version` and `zone` must come first. Throws KeyError.
[[nodiscard]] Scene scene_of(const std::vector<TomlEntry>& entries, const std::filesystem::path& folder = {});

}  // namespace welkin
