#pragma once

#include <filesystem>
#include <optional>

#include "io/toml.hpp"
#include "scene/key.hpp"

namespace welkin {

inline constexpr int kSceneFileVersion = 1;

[[nodiscard]] constexpr bool names_file(KeyType type) {
  using enum KeyType;
  return type == kPicture || type == kGrade || type == kModel || type == kHeights;
}

/// Stores one entry of a file, and returns its key; or nothing, if the entry only opens a table or a list of
/// tables. Paths count from `folder`. Throws KeyError.
std::optional<KeyRef> apply_entry(Scene& scene, const TomlEntry& entry,
                                  const std::filesystem::path& folder = {});

/// The valid scene of a whole file's entries, of which `version` and `zone` must come first. Throws KeyError.
[[nodiscard]] Scene scene_of(const std::vector<TomlEntry>& entries, const std::filesystem::path& folder = {});

}  // namespace welkin
