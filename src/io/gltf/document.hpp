#pragma once

#include <deque>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "welkin/picture.hpp"

namespace welkin::gltf {

/// An accessor's componentType.
inline constexpr int kFloatType = 5126;

/// A glTF or GLB file with its buffers. It alone touches the disk. Its errors are clauses to follow the
/// file's name.
class Document {
 public:
  /// It keeps pointing into `file`.
  Document(std::string_view file, const std::filesystem::path& path);

  [[nodiscard]] const nlohmann::json& json() const { return json_; }
  [[nodiscard]] const std::vector<std::string_view>& buffers() const { return buffers_; }

  /// An array of the top level. It may be empty.
  [[nodiscard]] const nlohmann::json& list(const std::string& name) const;
  /// Throws InputError if it has no such entry.
  [[nodiscard]] const nlohmann::json& entry(const std::string& list_name, const nlohmann::json& index) const;

  [[nodiscard]] Picture image(std::size_t index) const;
  /// Of an accessor of floats, with so many to an element.
  [[nodiscard]] std::vector<float> floats(const nlohmann::json& index, std::size_t components) const;

 private:
  [[nodiscard]] std::string fetch(const std::string& uri, std::string_view role) const;
  [[nodiscard]] std::string_view view(const nlohmann::json& index) const;

  std::filesystem::path folder_;
  nlohmann::json json_;
  std::deque<std::string> fetched_;
  std::vector<std::string_view> buffers_;
};

}  // namespace welkin::gltf
