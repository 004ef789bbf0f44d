#pragma once

// What `welkin bench` times. docs/performance.md has the method.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "welkin/renderer.hpp"

namespace welkin {

/// Two timestamps a frame must fit one WebGPU query set.
inline constexpr int kMostBenchmarkFrames = 2000;

enum class BenchmarkView : std::uint8_t {
  kGround,  ///< Level, over a plain that the host drew, with the sun in the picture.
  kSpace,   ///< From 400 km, with the limb across the middle and nothing drawn by the host.
  kGlobe,   ///< Likewise, over the scene's own surface. The others have a uniform ground.
  kNight,   ///< As kGround, under the real sky of a night with a full moon in the picture.
  kDusk,    ///< Earlier that night, when twilight and the moon both light the air.
  kScene,   ///< The scene's models and terrain from its camera, or else a million triangles of mountains.
  kChange,  ///< As kGround, and then with haze closing in. On gpu.
  kProbe,   ///< No picture: a whole refresh of a live probe with the default options.
  kOwn,     ///< The scene's own camera, with nothing drawn by the host. On gpu.
};

struct PassTime {
  std::string name;
  double ms = 0;
};

/// The processor's time to record a frame, while the camera flies and the sun moves.
struct RecordingCost {
  double own_us = 0;     ///< Resolving the scene, planning, and the executor's look-ups and checks.
  double webgpu_us = 0;  ///< Inside the calls that upload and encode.
};

/// Medians.
struct Timings {
  Backend backend = Backend::kCpu;
  std::string device;
  bool software = true;  ///< The processor did the work.
  int threads = 0;
  std::size_t triangles = 0;  ///< Of BenchmarkView::kScene.
  double frame_ms = 0;        ///< With the sun moving.
  double cold_ms = 0;         ///< With every table rebuilt.
  /// On a GPU: the processor's time to record those two frames.
  std::optional<double> record_ms, cold_record_ms;
  std::optional<RecordingCost> recording;  ///< On a GPU: frame after frame, with none drawn.
  std::optional<double> changing_ms;       ///< Of BenchmarkView::kChange: its dearest frame.
  std::optional<double> floor_ms;          ///< On a GPU: a pass with only the last one's reads and writes.
  std::optional<double> megabytes;         ///< On a GPU: the buffers and textures of the sky.
  std::vector<PassTime> passes;            ///< Of a cold frame.
};

/// Takes the air, the quality and the size from `scene`. By default it times 200 frames on a hardware GPU,
/// and else 11.
[[nodiscard]] Timings run_benchmark(const Scene& scene, BenchmarkView view, const RendererOptions& options,
                                    std::optional<int> frames);

/// Timings::recording alone, by default of 500 frames. The GPU draws none of them.
[[nodiscard]] RecordingCost run_recording_benchmark(const Scene& scene, BenchmarkView view,
                                                    std::optional<int> frames);

/// The median time of a whole render in exact mode, from the scene to every channel. A scene without models
/// or terrain gets 130,050 triangles of terrain that fill the picture, under a lamp.
struct ExactTiming {
  int threads = 0;
  std::size_t triangles = 0;
  double covered = 0;  ///< The share of the pixels.
  double frame_ms = 0;
};
[[nodiscard]] ExactTiming run_exact_benchmark(Scene scene, int threads, std::optional<int> frames);

}  // namespace welkin
