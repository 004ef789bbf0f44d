#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>

#include "files.hpp"
#include "welkin/image_file.hpp"

namespace welkin::test {
namespace {

using Json = nlohmann::json;
using testing::Contains;
using testing::ElementsAre;
using testing::FloatEq;
using testing::HasSubstr;

template <class Value>
std::string bytes_of(const std::vector<Value>& values) {
  std::string bytes(values.size() * sizeof(Value), 0);
  std::memcpy(bytes.data(), values.data(), bytes.size());
  return bytes;
}

/// One textured triangle, in the folder "model".
class Gltf : public testing::Test {
 protected:
  Gltf() {
    write_bytes(folder / "model/mesh.bin", buffer());
    write_image(folder / "model/skin.png", DisplayImage{{2, 1}, {255, 0, 0, 0, 0, 255}});
  }

  static std::string buffer(float first = 0, std::uint16_t last_index = 2) {
    return bytes_of<float>({first, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0.25, 1, 0.25, 0, 1}) +
           bytes_of<std::uint16_t>({0, 1, last_index, 0});
  }

  [[nodiscard]] std::string as_glb() const {
    Json packed = json;
    packed["buffers"][0].erase("uri");
    std::string text = packed.dump();
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
      return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
    };
    const std::string chunks =
        word(text.size()) + "JSON" + text + word(buffer().size()) + std::string("BIN\0", 4) + buffer();
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
  }

  [[nodiscard]] ModelData read(const std::string& bytes) const {
    write_bytes(file, bytes);
    return read_model(file).data();
  }
  [[nodiscard]] ModelData read() const { return read(json.dump()); }

  void expect_refusal(const std::string& cause) const {
    EXPECT_THAT(refusal([&] { return read(); }), blames(file, cause));
  }

  ScratchFolder folder;
  std::filesystem::path file = folder / "model/model.gltf";
  Json json = Json::parse(R"({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"name": "sail", "primitives": [
        {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}], "images": [{"uri": "skin.png"}],
    "buffers": [{"uri": "mesh.bin", "byteLength": 68}], "bufferViews": [{"buffer": 0, "byteLength": 68}],
    "accessors": [
        {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
        {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
        {"bufferView": 0, "byteOffset": 60, "componentType": 5123, "count": 3, "type": "SCALAR"}]})");
};

TEST_F(Gltf, ReadsVerticesAndTexturesAsTheyAreStored) {
  const ModelData model = read();
  const Mesh& mesh = model.meshes.at(0);
  EXPECT_THAT(mesh.indices, ElementsAre(0, 1, 2));
  EXPECT_THAT(mesh.vertices.at(1).position, ElementsAre(1, 0, 0));
  EXPECT_THAT(mesh.vertices.at(1).uv, ElementsAre(1, 0.25));
  const Material& material = model.materials.at(mesh.material);
  EXPECT_THAT(std::get<0>(material.color_texture.picture.codes()), ElementsAre(255, 0, 0, 0, 0, 255));
  // The specification's defaults.
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.roughness, 1);
  EXPECT_FALSE(material.double_sided);
  EXPECT_THAT(model.notes, testing::IsEmpty());
}

TEST_F(Gltf, GlbAndFilesFromWindowsGiveTheSameModel) {
  const ModelData plain = read();
  EXPECT_EQ(read(as_glb()), plain);
  EXPECT_EQ(read("\xef\xbb\xbf" + json.dump(1) + "\r\n"), plain);
  write_bytes(folder / "model/my maps/skin.png", read_file(folder / "model/skin.png"));
  for (const char* uri : {"my%20maps/skin.png", "my maps\\skin.png", "./my maps/../skin.png"}) {
    json["images"][0]["uri"] = uri;
    EXPECT_EQ(read(), plain) << uri;
  }
}

TEST_F(Gltf, ReadsEveryPartOfAMaterial) {
  json["extensionsUsed"] = {"KHR_materials_emissive_strength", "KHR_texture_transform"};
  json["samplers"] = Json::parse(R"([{"wrapS": 33071, "wrapT": 33648}])");
  json["textures"][0]["sampler"] = 0;
  json["materials"][0] = Json::parse(R"({
    "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.125,
                             "roughnessFactor": 0.375, "metallicRoughnessTexture": {"index": 0}},
    "normalTexture": {"index": 0, "scale": 2}, "occlusionTexture": {"index": 0, "strength": 0.5},
    "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25,
    "doubleSided": true, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  const Material found = read().materials.at(0);
  const Texture texture = {Picture({2, 1}, std::vector<std::uint8_t>{255, 0, 0, 0, 0, 255}), Wrap::kClamp,
                           Wrap::kMirror};
  EXPECT_EQ(found, (Material{.color = {0.5, 0.25, 1},
                             .alpha = 0.75,
                             .alpha_mode = AlphaMode::kMask,
                             .alpha_cutoff = 0.25,
                             .metallic = 0.125,
                             .roughness = 0.375,
                             .emission = {4, 2, 0},
                             .normal_scale = 2,
                             .occlusion_strength = 0.5,
                             .metallic_roughness_texture = texture,
                             .normal_texture = texture,
                             .occlusion_texture = texture,
                             .emission_texture = texture}));
}

TEST_F(Gltf, AppliesATexturesTransform) {
  json["extensionsUsed"] = {"KHR_texture_transform"};
  json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
      Json::parse(R"({"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 4]}})");
  EXPECT_THAT(read().meshes.at(0).vertices.at(1).uv, ElementsAre(FloatEq(2.5), FloatEq(1)));
}

TEST_F(Gltf, NodesCarryTheirChildrenAndLamps) {
  json["extensionsUsed"] = {"KHR_lights_punctual"};
  json["extensions"] = Json::parse(R"({"KHR_lights_punctual": {"lights": [
      {"type": "spot", "intensity": 40, "range": 9, "spot": {"outerConeAngle": 0.5}}]}})");
  // A quarter turn about +Y takes +X to -Z, and -Z to -X.
  json["nodes"] = Json::parse(R"([
      {"translation": [10, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [2, 2, 2], "children": [1]},
      {"translation": [1, 0, 0], "mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])");
  const ModelData model = read();
  const Matrix4& map = model.meshes.at(0).instances.at(0);
  EXPECT_NEAR(map[2], -2, 1e-5);
  EXPECT_NEAR(map[12], 10, 1e-5);
  EXPECT_NEAR(map[14], -2, 1e-5);
  const Lamp& lamp = model.lamps.at(0);
  EXPECT_NEAR(lamp.placement.position_m.value().z, -2, 1e-5);
  EXPECT_EQ(lamp.intensity_cd, 40);
  EXPECT_EQ(lamp.range_m, 9);
  EXPECT_NEAR(lamp.spot.value().aim.azimuth_deg, 270, 1e-3);
  EXPECT_NEAR(lamp.spot.value().outer_deg, 28.648, 1e-3);
}

TEST_F(Gltf, SaysWhatItLeavesOut) {
  json["extensionsUsed"] = {"KHR_materials_sheen"};
  EXPECT_THAT(read().notes, Contains(HasSubstr("KHR_materials_sheen")));
  json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
  expect_refusal("needs the extension");
}

TEST_F(Gltf, RefusesAFileThatIsCutAnywhere) {
  for (const std::string& whole : {json.dump(), as_glb()}) {
    for (std::size_t size = 5; size < whole.size(); size += 7)
      EXPECT_THAT(refusal([&] { return read(whole.substr(0, size)); }), blames(file, "cut short")) << size;
  }
  write_bytes(folder / "model/skin.png", read_file(folder / "model/skin.png").substr(0, 45));
  expect_refusal("skin.png");
  write_bytes(folder / "model/mesh.bin", buffer().substr(0, 40));
  expect_refusal("40 of its 68 bytes");
}

TEST_F(Gltf, NamesAMissingTexture) {
  json["images"][0]["uri"] = "maps/gone.png";
  expect_refusal("missing; it must be at " + (folder / "model/maps/gone.png").string());
}

TEST_F(Gltf, NamesTheMeshOfABadVertex) {
  write_bytes(folder / "model/mesh.bin", buffer(std::numeric_limits<float>::quiet_NaN()));
  expect_refusal("sail");
  expect_refusal("position of vertex 0 is NaN");
  write_bytes(folder / "model/mesh.bin", buffer(0, 3));
  expect_refusal("sail");
}

TEST_F(Gltf, OpensOnlyFilesBesideOrBelowIt) {
  const std::filesystem::path outside = folder / "model-2/skin.png";
  write_bytes(outside, read_file(folder / "model/skin.png"));
  std::filesystem::create_symlink(outside, folder / "model/link.png");
  for (const std::string& uri :
       std::vector<std::string>{"../model-2/skin.png", "%2e%2e/model-2/skin.png", "..\\model-2\\skin.png",
                                outside.string(), "file://" + outside.string(), "link.png"}) {
    json["images"][0]["uri"] = uri;
    expect_refusal("outside the model's folder");
  }
  json["images"][0]["uri"] = "skin.png";
  write_bytes(folder / "mesh.bin", buffer());
  json["buffers"][0]["uri"] = "../mesh.bin";
  expect_refusal("outside the model's folder");
}

TEST_F(Gltf, RefusesWhatIsPastALimitBeforeMakingRoomForIt) {
  json["accessors"][2]["count"] = 3'000'000'000;
  expect_refusal("at most 10000000");
  json["buffers"][0]["byteLength"] = 5'000'000'000;
  expect_refusal("1000 MB");
}

TEST_F(Gltf, RefusesASmallFileThatWouldFillTheMemory) {
  EXPECT_THAT(refusal([&] { return read("{\"a\": " + std::string(100, '[')); }),
              blames(file, "more than 64 deep"));
  EXPECT_THAT(refusal([&] { return read("{\"a\": [" + std::string(8'000'000, ',')); }),
              blames(file, "more than 8000000 values"));
  json["scenes"][0]["nodes"] = {0, 0};
  expect_refusal("nodes[0] twice");
  json["accessors"][1]["count"] = 400'000'000;
  expect_refusal("400000000 vertices");
}

TEST_F(Gltf, RefusesADamagedStructure) {
  const Json good = json;
  json["nodes"][0]["children"] = {0};
  expect_refusal("loop");
  json = good;
  json["accessors"][0]["count"] = 300;
  expect_refusal("damaged");
  json = good;
  json["asset"]["version"] = "1.0";
  expect_refusal("only 2.0");
  EXPECT_THAT(refusal([&] { return read("v 0 0 0\n"); }), blames(file, "neither glTF nor GLB"));
}

// The counts are those of the files' own accessors.
TEST(GltfSamples, AllOpen) {
  const auto samples = outside_data("samples/gltf");
  if (!samples) GTEST_SKIP() << "WELKIN_TEST_DATA is not set";
  const auto triangles = [&](const char* name) {
    const Model model = read_model(*samples / name);
    std::size_t count = 0;
    for (const Mesh& mesh : model.data().meshes) count += mesh.instances.size() * mesh.indices.size() / 3;
    return count;
  };
  EXPECT_EQ(triangles("Box/Box.glb"), 12);
  EXPECT_EQ(triangles("Box/Box.gltf"), 12);
  EXPECT_EQ(triangles("box-textured-embedded.gltf"), 12);
  EXPECT_EQ(triangles("hierarchy/24_gpu_instancing.gltf"), 2 + (958 + 941) * 4032);
  EXPECT_EQ(triangles("lights/Cubes.glb"), 36);
  EXPECT_NEAR(read_model(*samples / "lights/Cubes.glb").data().lamps.at(0).intensity_cd, 79.577, 1e-3);
  EXPECT_THAT(read_model(*samples / "lights/spot.gltf").data().notes, Contains(HasSubstr("no meshes")));
}

}  // namespace
}  // namespace welkin::test
