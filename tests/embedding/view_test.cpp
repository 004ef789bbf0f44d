// GpuView as a host uses it.

#include "api/benchmark_job.hpp"
#include "cpu/sky.hpp"
#include "scene/host_camera.hpp"
#include "support/errors.hpp"
#include "textures.hpp"

namespace welkin::test {
namespace {

using testing::HasSubstr;

Texture flat_depth(double value) {
  return filled(WGPUTextureFormat_R32Float, std::vector<float>(kPixels, static_cast<float>(value)));
}

Texture cleared_depth(WGPUTextureFormat format, float value) {
  Texture texture = device().make_texture(
      kSize, format, WGPUTextureUsage_TextureBinding | WGPUTextureUsage_RenderAttachment);
  const auto view = gpu::own(wgpuTextureCreateView(texture.get(), nullptr));
  const bool stencil = format == WGPUTextureFormat_Depth24PlusStencil8;
  const WGPURenderPassDepthStencilAttachment attachment = {
      .view = view.get(),
      .depthLoadOp = WGPULoadOp_Clear,
      .depthStoreOp = WGPUStoreOp_Store,
      .depthClearValue = value,
      .stencilLoadOp = stencil ? WGPULoadOp_Clear : WGPULoadOp_Undefined,
      .stencilStoreOp = stencil ? WGPUStoreOp_Store : WGPUStoreOp_Undefined};
  device().submit([&](WGPUCommandEncoder encoder) {
    const WGPURenderPassDescriptor descriptor = {.depthStencilAttachment = &attachment};
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(encoder, &descriptor);
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
  });
  return texture;
}

class Embedding : public testing::Test {
 protected:
  Pixels draw(GpuTarget target, const Texture& output) {
    target.output = output.get();
    device().submit([&](WGPUCommandEncoder encoder) { view.record(encoder, scene, target); });
    return read_pixels(output);
  }

  Pixels draw_wall(const HostCamera& camera, const Texture& depth) {
    return draw({.pre_exposure = kExposure, .camera = camera, .color = wall.get(), .depth = depth.get()},
                float_output);
  }

  Scene scene = small_scene();
  Renderer on_cpu{{.backend = Backend::kCpu}};
  GpuSky gpu_sky{device().handle()};
  GpuView view{gpu_sky};
  Texture half_output = device().make_texture(kSize, WGPUTextureFormat_RGBA16Float, kOutputUsage);
  Texture float_output = device().make_texture(kSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
  Texture wall = filled(WGPUTextureFormat_RGBA32Float, Pixels(kPixels, {0.1, 0.2, 0.05, 0.5}));
};

TEST_F(Embedding, TheBenchmarksFrameMatchesTheCpu) {
  const BenchmarkJob job(scene, BenchmarkView::kGround);
  scene = job.scene_at(0);
  std::vector<std::uint16_t> expected(job.color.size());
  cpu::Sky(cpu::find_target(""), Workers())
      .composite(resolve(scene, job.camera), depth_decode(job.camera), job.pre_exposure,
                 {job.depth.data(), job.color.data(), expected.data()});
  const Texture color = filled(WGPUTextureFormat_RGBA16Float, job.color);
  const Texture depth = filled(WGPUTextureFormat_R32Float, job.depth);
  const Pixels found = draw(
      {.pre_exposure = job.pre_exposure, .camera = job.camera, .color = color.get(), .depth = depth.get()},
      half_output);
  EXPECT_LT(worst_difference(found, from_halves(expected)), 0.005);
  EXPECT_NEAR(found.back().g, 0.25, 0.002) << "the near plain";
  EXPECT_GT(found.front().b, found.front().r) << "the sky";
}

TEST_F(Embedding, TheMarchServesAHostsSurfaces) {
  const BenchmarkJob job(scene, BenchmarkView::kGround);
  scene = job.scene_at(0);
  scene.method = Method::kMarch;
  const Texture color = filled(WGPUTextureFormat_RGBA16Float, job.color);
  const Texture depth = filled(WGPUTextureFormat_R32Float, job.depth);
  cpu::Sky sky(cpu::find_target(""), Workers());
  for (const bool half_resolution : {false, true}) {
    scene.march.half_resolution = half_resolution;
    std::vector<std::uint16_t> expected(job.color.size());
    sky.composite(resolve(scene, job.camera), depth_decode(job.camera), job.pre_exposure,
                  {job.depth.data(), job.color.data(), expected.data()});
    const Pixels found = draw(
        {.pre_exposure = job.pre_exposure, .camera = job.camera, .color = color.get(), .depth = depth.get()},
        half_output);
    EXPECT_LT(worst_difference(found, from_halves(expected)), 0.005) << half_resolution;
  }
}

TEST_F(Embedding, TheDepthChannelShowsHowAHostsDepthWasRead) {
  const Texture depth = flat_depth(0.25);
  GpuTarget target = {.camera = HostCamera{.clip_from_view = columns_of(perspective(1, 1e4)),
                                           .depth = DepthEncoding::kLinear,
                                           .far_m = 8000},
                      .color = wall.get(),
                      .depth = depth.get(),
                      .channel = Channel::kDepth};
  EXPECT_NEAR(draw(target, float_output)[kPixels / 2 + 48].r, 2000, 1);
  target.channel = Channel::kSkyTable;
  EXPECT_THAT(refusal([&] { return draw(target, float_output); }), HasSubstr("target.channel"));
}

TEST_F(Embedding, TheSunDoesNotOverflowHalfFloats) {
  scene.camera = {.look = Bearing{20, 20}, .fov_deg = 2};
  for (const double exposure : {1e-12, 1.0, 1e12}) {
    const Pixels pixels = draw({.pre_exposure = exposure}, half_output);
    const auto in_range = [](const glm::vec4& p) {
      return p.r >= 0 && p.g >= 0 && p.b >= 0 && std::isfinite(p.r + p.g + p.b);
    };
    EXPECT_TRUE(std::ranges::all_of(pixels, in_range)) << exposure;
    if (exposure >= 1) {
      EXPECT_EQ(pixels[kPixels / 2 + 48].g, 65504) << exposure;
    }
  }
  EXPECT_GT(draw({}, float_output)[kPixels / 2 + 48].g, 5e8) << "32 bits hold the sun's luminance";
}

TEST_F(Embedding, HalfFloatsHoldTheSkyFromNoonToNight) {
  scene.camera.look = Bearing{90, 10};
  for (const double sun_deg : {60, 0, -6, -9, -12, -30}) {
    scene.sun = Bearing{0, sun_deg};
    const double exposure = exposure_of(estimate_ev100(sun_deg));
    EXPECT_LT(worst_difference(draw({.pre_exposure = exposure}, half_output),
                               from_image(on_cpu.render(scene), exposure)),
              0.01)
        << sun_deg;
  }
}

TEST_F(Embedding, SpaceStaysDarkInHalfFloats) {
  scene.show.stars = false;
  scene.place.height_m = 4e5;
  scene.camera.look = Bearing{180, 20};
  const Pixels pixels = draw({}, half_output);
  EXPECT_LT(std::ranges::max(pixels, {}, [](const glm::vec4& p) { return p.g; }).g, 1e-3);
}

TEST_F(Embedding, AHostsCameraSeesWhatTheScenesWould) {
  scene.atmosphere.ground_albedo.clear();
  // 500 m up, and turned to the west.
  const glm::dmat4 pose = glm::rotate(glm::translate(glm::dmat4(1), {0, 500, 0}), kPi / 2, {0, 1, 0});
  const Pixels found =
      draw({.camera = HostCamera{columns_of(pose), columns_of(perspective(1, 1e4))}}, float_output);
  scene.place.height_m += 500;
  scene.camera.look = Bearing{270, 0};
  EXPECT_LT(worst_difference(found, from_image(on_cpu.render(scene))), 0.002);
}

TEST_F(Embedding, ReadsDepthFormats) {
  const HostCamera camera = {.clip_from_view = columns_of(perspective(1000, 20'000))};
  const Pixels expected = draw_wall(camera, flat_depth(0.75));
  EXPECT_GT(expected[kPixels / 4].b, 0.1) << "haze lightens the wall";
  EXPECT_EQ(expected[kPixels / 4].a, 0.5);
  for (const auto format : {WGPUTextureFormat_Depth32Float, WGPUTextureFormat_Depth24Plus,
                            WGPUTextureFormat_Depth24PlusStencil8, WGPUTextureFormat_Depth16Unorm}) {
    EXPECT_LT(worst_difference(draw_wall(camera, cleared_depth(format, 0.75F)), expected), 1e-3) << format;
    EXPECT_EQ(draw_wall(camera, cleared_depth(format, 1)),
              draw({.pre_exposure = kExposure, .camera = camera}, float_output));
  }
}

TEST_F(Embedding, TheGradientLeavesSurfacesAlone) {
  scene.sky = SkyModel::kGradient;
  const HostCamera camera = {.clip_from_view = columns_of(perspective(1, 100))};
  EXPECT_EQ(draw_wall(camera, flat_depth(0.5)), Pixels(kPixels, {0.1, 0.2, 0.05, 0.5}));
  EXPECT_LT(worst_difference(draw_wall(camera, flat_depth(1)), from_image(on_cpu.render(scene), kExposure)),
            1e-3);
}

TEST_F(Embedding, ViewsWithDifferentAirShareAnEncoder) {
  GpuView second(gpu_sky);
  Scene hazy = scene;
  hazy.weather.visibility_km = 3;
  const Texture other = device().make_texture(kSize, WGPUTextureFormat_RGBA32Float, kOutputUsage);
  device().submit([&](WGPUCommandEncoder encoder) {
    view.record(encoder, scene, {.output = float_output.get()});
    second.record(encoder, hazy, {.output = other.get()});
  });
  const Pixels clear = from_image(on_cpu.render(scene));
  EXPECT_LT(worst_difference(read_pixels(float_output), clear), 0.002);
  EXPECT_LT(worst_difference(read_pixels(other), from_image(on_cpu.render(hazy))), 0.002);
  EXPECT_LT(worst_difference(draw({}, float_output), clear), 0.002);
}

TEST_F(Embedding, RecoversFromADroppedEncoder) {
  view.record(gpu::own(wgpuDeviceCreateCommandEncoder(device().handle(), nullptr)).get(), scene,
              {float_output.get()});
  gpu_sky.invalidate();
  EXPECT_LT(worst_difference(draw({}, float_output), from_image(on_cpu.render(scene))), 0.002);
}

TEST_F(Embedding, TheGpuPlacesTheStarsAndKeepsTheMoonAsTheCpuWould) {
  // A thin moon, and stars that set.
  scene = {.place = {-24.6, -70.4},
           .time = parse_time("2026-06-18T23:50Z"),
           .atmosphere = {.ground_albedo = {0.2}},
           .camera = {.look = Bearing{290, 20}, .size = kSize},
           .quality = Quality::kLow};
  const auto expect_as_on_cpu = [&](const Texture& output) {
    scene.time += std::chrono::seconds(1);
    const Pixels expected = from_image(on_cpu.render(scene));
    EXPECT_LT(worst_difference(draw({}, output), expected), 0.005);
    Scene starless = scene;
    starless.show.stars = false;
    EXPECT_GT(worst_difference(expected, from_image(on_cpu.render(starless))), 0.1) << "no star shows";
  };
  expect_as_on_cpu(float_output);
  scene.style.star_size = 6;
  expect_as_on_cpu(float_output);
  // With more tiles than there are threads to sum them.
  scene.style.star_size = 1;
  scene.camera.size = {580, 450};
  expect_as_on_cpu(device().make_texture(scene.camera.size, WGPUTextureFormat_RGBA32Float, kOutputUsage));
}

TEST_F(Embedding, ABadTargetIsRefusedByNameAndSpoilsNothing) {
  const HostCamera camera = {.clip_from_view = columns_of(perspective(1, 100))};
  HostCamera scaled = camera;
  scaled.world_from_view[0] = 2;
  const HostCamera by_rows = {.clip_from_view = columns_of(glm::transpose(perspective(0.1, 100)))};
  const Texture depth = flat_depth(1);
  const Texture bytes = device().make_texture(kSize, WGPUTextureFormat_RGBA8Unorm, kOutputUsage);
  const Texture small =
      device().make_texture({8, 8}, WGPUTextureFormat_R32Float, WGPUTextureUsage_TextureBinding);
  const Texture integers =
      device().make_texture(kSize, WGPUTextureFormat_RGBA8Uint, WGPUTextureUsage_TextureBinding);
  WGPUTexture output = float_output.get();
  const std::vector<std::pair<GpuTarget, std::string>> cases = {
      {{}, "target.output"},
      {{bytes.get()}, "rgba16float"},
      {{wall.get()}, "StorageBinding"},
      {{output, NAN}, "target.pre_exposure"},
      {{output, 1, HostCamera{}}, "camera.clip_from_view"},
      {{output, 1, by_rows}, "column by column"},
      {{output, 1, scaled}, "camera.world_from_view"},
      {{output, 1, camera, wall.get()}, "go together"},
      {{output, 1, camera, output, depth.get()}, "another texture"},
      {{output, 1, camera, wall.get(), small.get()}, "target.depth is 8x8"},
      {{output, 1, camera, wall.get(), wall.get()}, "depth format"},
      {{output, 1, camera, integers.get(), depth.get()}, "target.color"},
  };
  device().submit([&](WGPUCommandEncoder encoder) {
    for (const auto& item : cases) {
      EXPECT_THAT(refusal([&] { view.record(encoder, scene, item.first); }), HasSubstr(item.second));
    }
    view.record(encoder, scene, {output});
  });
  EXPECT_LT(worst_difference(read_pixels(float_output), from_image(on_cpu.render(scene))), 0.002);
}

}  // namespace
}  // namespace welkin::test
