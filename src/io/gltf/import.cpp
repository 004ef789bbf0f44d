#include "io/gltf/import.hpp"

#include <assimp/MemoryIOWrapper.h>

#include <assimp/Importer.hpp>
#include <map>

#include "core/format.hpp"
#include "core/load.hpp"
#include "core/text.hpp"
#include "welkin/error.hpp"

namespace welkin::gltf {
namespace {

using Json = nlohmann::json;
using Files = std::map<std::string, std::string_view>;

class FilesInMemory final : public Assimp::IOSystem {
 public:
  explicit FilesInMemory(Files files) : files_(std::move(files)) {}

  bool Exists(const char* name) const override { return files_.contains(name); }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }

  // NOLINTBEGIN(cppcoreguidelines-owning-memory,cppcoreguidelines-pro-type-reinterpret-cast): assimp's
  // interface.
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    const std::string_view bytes = files_.at(name);
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* file) override { delete file; }
  // NOLINTEND(cppcoreguidelines-owning-memory,cppcoreguidelines-pro-type-reinterpret-cast)

 private:
  Files files_;
};

/// assimp would take integers for floats, and make room for any count.
void check_primitives(const Document& document) {
  Load load;
  for (const Json& mesh : document.list("meshes")) {
    for (const Json& primitive : mesh.at("primitives")) {
      std::uint32_t count = 0;
      for (const auto& [name, index] : primitive.at("attributes").items()) {
        const Json& accessor = document.entry("accessors", index);
        const auto length =
            static_cast<std::uint32_t>(std::clamp(accessor.at("count").get<double>(), 0.0, 4e9));
        check_load({.vertices = length}, "model");
        if (name == "POSITION") count = length;
        if ((name == "POSITION" || name == "NORMAL" || name.starts_with("TEXCOORD")) &&
            accessor.at("componentType") != kFloatType)
          throw InputError(formatted("its {} values are quantised; export them as floats", name));
      }
      const bool is_indexed = primitive.contains("indices");
      const std::size_t corners =
          is_indexed ? document.entry("accessors", primitive["indices"]).at("count").get<std::uint32_t>()
                     : count;
      // Primitives may share one long list of vertices.
      load.vertices += std::min<std::size_t>(count, corners);
      load.triangles += corners / 3;
    }
  }
  check_load(load, "model");
}

/// assimp takes these parts for granted.
void check_sparse_accessors(const Document& document) {
  for (const Json& accessor : document.list("accessors")) {
    if (!accessor.contains("sparse")) continue;
    for (const char* part : {"indices", "values"}) {
      if (!accessor["sparse"].contains(part))
        throw InputError(formatted("a sparse accessor has no {}", part));
      static_cast<void>(document.entry("bufferViews", accessor["sparse"][part].at("bufferView")));
    }
  }
}

/// assimp recurses through them.
Json root_nodes(const Document& document) {
  constexpr int kDeepest = 256;
  std::map<std::size_t, std::size_t> parents;
  const Json& nodes = document.list("nodes");
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    for (const Json& child : nodes[i].value("children", Json::array())) {
      static_cast<void>(document.entry("nodes", child));
      if (!parents.emplace(child.get<std::size_t>(), i).second)
        throw InputError(formatted("nodes[{}] has two parents", child.dump()));
    }
  }
  Json roots = Json::array();
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    int depth = 0;
    for (auto up = parents.find(i); up != parents.end(); up = parents.find(up->second)) {
      if (++depth > kDeepest)
        throw InputError(formatted("its nodes form a loop, or are nested more than {} deep", kDeepest));
    }
    if (depth == 0) roots.push_back(i);
  }
  if (document.list("scenes").empty()) return roots;
  roots = document.entry("scenes", document.json().value("scene", Json(0U))).value("nodes", Json::array());
  for (const Json& root : roots) {
    static_cast<void>(document.entry("nodes", root));
    if (!parents.emplace(root.get<std::size_t>(), nodes.size()).second)
      throw InputError(
          formatted("its scene has nodes[{}] twice, or as both a root and a child", root.dump()));
  }
  return roots;
}

}  // namespace

std::unique_ptr<const aiScene> import_scene(const Document& document) {
  check_primitives(document);
  check_sparse_accessors(document);
  const Json roots = root_nodes(document);
  if (roots.empty()) return nullptr;

  Json json = document.json();
  json.emplace("meshes", Json::array());
  json["scene"] = 0;
  json["scenes"] = Json::array({{{"nodes", roots}}});
  for (const char* unused : {"animations", "cameras", "skins"}) json.erase(unused);
  for (std::size_t i = 0; Json& node : json["nodes"]) {
    for (const char* unused : {"camera", "skin", "extensions"}) node.erase(unused);
    node["name"] = std::to_string(i++);
  }
  for (Json& mesh : json["meshes"]) {
    for (Json& primitive : mesh["primitives"]) primitive.erase("targets");
  }
  for (std::size_t i = 0; i < document.list("images").size(); ++i)
    json["images"][i] = {{"uri", std::to_string(i)}};
  Files files;
  for (std::size_t i = 0; i < document.buffers().size(); ++i) {
    json["buffers"][i]["uri"] = formatted("{}.bin", i);
    files[formatted("{}.bin", i)] = document.buffers()[i];
  }
  const std::string text = json.dump();
  files["model.gltf"] = text;

  Assimp::Importer importer;
  importer.SetIOHandler(std::make_unique<FilesInMemory>(std::move(files)).release());
  if (importer.ReadFile("model.gltf", 0) == nullptr)
    throw InputError(formatted("the glTF is damaged ({})", trim(importer.GetErrorString())));
  return std::unique_ptr<const aiScene>(importer.GetOrphanedScene());
}

}  // namespace welkin::gltf
