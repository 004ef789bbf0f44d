#include <sys/resource.h>

#include <iostream>
#include <nlohmann/json.hpp>

#include "api/benchmark.hpp"
#include "api/panorama_benchmark.hpp"
#include "command.hpp"
#include "core/format.hpp"
#include "geometry/stage.hpp"
#include "renderer_options.hpp"
#include "scene_options.hpp"
#include "sequence/benchmark.hpp"
#include "target_option.hpp"

namespace welkin::cli {
namespace {

nlohmann::ordered_json json_of(const RecordingCost& cost) {
  return {{"own_us", cost.own_us}, {"webgpu_us", cost.webgpu_us}};
}

std::string text_of(const RecordingCost& cost) {
  return formatted("Recording alone, with the camera moving too\n{:<34}{:>10.1f} µs\n{:<34}{:>10.1f} µs\n",
                   "  Welkin's own work", cost.own_us, "  inside WebGPU's calls", cost.webgpu_us);
}

void print_json(const Timings& timings, const Size& size) {
  nlohmann::ordered_json json = {{"backend", backend_name(timings.backend)},
                                 {"device", timings.device},
                                 {"software", timings.software},
                                 {"width", size.width},
                                 {"height", size.height},
                                 {"threads", timings.threads},
                                 {"frame_ms", timings.frame_ms},
                                 {"cold_ms", timings.cold_ms}};
  if (timings.triangles > 0) json["triangles"] = timings.triangles;
  if (timings.record_ms) json["record_ms"] = *timings.record_ms;
  if (timings.cold_record_ms) json["cold_record_ms"] = *timings.cold_record_ms;
  if (timings.recording) json["recording"] = json_of(*timings.recording);
  if (timings.changing_ms) json["changing_ms"] = *timings.changing_ms;
  if (timings.floor_ms) json["floor_ms"] = *timings.floor_ms;
  if (timings.megabytes) json["megabytes"] = *timings.megabytes;
  for (const auto& [name, ms] : timings.passes) json["passes"].push_back({{"name", name}, {"ms", ms}});
  std::cout << json.dump(2) << '\n';
}

void print_table(const Timings& timings, const Size& size) {
  const auto line = [](std::string_view name, double ms) {
    std::cout << formatted("{:<34}{:>10.3f} ms\n", name, ms);
  };
  std::cout << formatted("{}x{} on the {} back end ({}{})\n", size.width, size.height,
                         backend_name(timings.backend), timings.device,
                         timings.backend == Backend::kCpu ? formatted(", threads: {}", timings.threads) : "");
  if (timings.triangles > 0) std::cout << formatted("{} triangles\n", timings.triangles);
  for (const auto& [name, ms] : timings.passes) line("  " + name, ms);
  if (timings.floor_ms) line("The last one's reads and writes", *timings.floor_ms);
  line("A frame, with the sun moving", timings.frame_ms);
  if (timings.record_ms) line("  to record it", *timings.record_ms);
  line("A frame that rebuilds every table", timings.cold_ms);
  if (timings.cold_record_ms) line("  to record it", *timings.cold_record_ms);
  if (timings.changing_ms) line("The dearest frame of a change", *timings.changing_ms);
  if (timings.recording) std::cout << text_of(*timings.recording);
  if (timings.megabytes)
    std::cout << formatted("{:<34}{:>10.1f} MB\n", "Buffers and textures", *timings.megabytes);
}

void bench_exact(const Arguments& arguments, const Scene& scene) {
  arguments.allow_one_of({"--exact", "--view"});
  const RendererOptions options = renderer_options_of(arguments);
  if (options.backend != Backend::kAuto && options.backend != Backend::kCpu)
    arguments.refuse("--backend", "exact mode is timed on the cpu back end");
  const auto [threads, triangles, covered, frame_ms] =
      run_exact_benchmark(scene, options.threads, arguments.integer("--frames", 1, kMostBenchmarkFrames));
  const auto [width, height] = scene.camera.size;
  const nlohmann::ordered_json json = {{"backend", "cpu"},    {"width", width},         {"height", height},
                                       {"threads", threads},  {"triangles", triangles}, {"covered", covered},
                                       {"frame_ms", frame_ms}};
  std::cout << (arguments.has("--json")
                    ? json.dump(2) + '\n'
                    : formatted("{}x{} in exact mode, {:.0f}% covered by {} triangles (threads: {})\n"
                                "{:<34}{:>10.3f} ms\n",
                                width, height, 100 * covered, triangles, threads, "Every channel", frame_ms));
}

void bench_panorama(const Arguments& arguments, Scene scene) {
  arguments.allow_one_of({"--panorama", "--exact", "--view"});
  const auto [width, height] = scene.camera.size = panorama_size(arguments, scene);
  const auto [backend, device, panorama_ms, frame_ms] = run_panorama_benchmark(
      scene, renderer_options_of(arguments), arguments.integer("--frames", 1, kMostBenchmarkFrames));
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-union-access): glibc declares it so.
  const double peak_mb = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  const nlohmann::ordered_json json = {{"backend", backend_name(backend)},
                                       {"device", device},
                                       {"width", width},
                                       {"height", height},
                                       {"panorama_ms", panorama_ms},
                                       {"cpu_1080p_frame_ms", frame_ms},
                                       {"peak_megabytes", peak_mb}};
  std::cout << (arguments.has("--json")
                    ? json.dump(2) + '\n'
                    : formatted("{}x{} on the {} back end ({})\n{:<34}{:>10.3f} ms\n{:<34}{:>10.3f} "
                                "ms\n{:<34}{:>10.1f} MB\n",
                                width, height, backend_name(backend), device, "The panorama, in strips",
                                panorama_ms, "A 1080p frame on the cpu back end", frame_ms,
                                "The process, at its largest", peak_mb));
}

void bench_frames(const Arguments& arguments, const Scene& scene) {
  const std::vector<std::string> views = {"ground", "space",  "globe", "night", "dusk",
                                          "scene",  "change", "probe", "own"};
  const auto chosen = arguments.choice("--view", views);
  const BenchmarkView usual = has_stage(scene) ? BenchmarkView::kScene : BenchmarkView::kGround;
  const BenchmarkView view = chosen ? static_cast<BenchmarkView>(*chosen) : usual;
  const RendererOptions options = renderer_options_of(arguments);
  const std::optional<int> frames = arguments.integer("--frames", 1, kMostBenchmarkFrames);
  if (arguments.has("--recording")) {
    if (options.backend != Backend::kAuto && options.backend != Backend::kGpu)
      arguments.refuse("--backend", "recording is timed on the gpu back end");
    const RecordingCost cost = run_recording_benchmark(scene, view, frames);
    std::cout << (arguments.has("--json") ? json_of(cost).dump(2) + '\n' : text_of(cost));
    return;
  }
  const Timings timings = run_benchmark(scene, view, options, frames);
  (arguments.has("--json") ? print_json : print_table)(timings, scene.camera.size);
}

void run_bench(const Arguments& arguments) {
  arguments.allow_one_of({"--recording", "--sequence", "--panorama", "--exact"});
  if (arguments.has("--sequence")) {
    bench_sequence(arguments);
    return;
  }
  const Scene scene = scene_of(arguments);
  if (arguments.has("--panorama")) {
    bench_panorama(arguments, scene);
  } else if (arguments.has("--exact")) {
    bench_exact(arguments, scene);
  } else {
    bench_frames(arguments, scene);
  }
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time each pass of a frame with a moving sun, in the given air, quality and size",
          .groups = {{"Benchmark",
                      {{"--view", "NAME",
                        "ground (default), night, dusk; space: the limb from 400 km; globe: that, with the "
                        "surface; scene: models and terrain (default with them); change: of weather; probe: "
                        "its refresh; own: the scene's camera"},
                       {"--recording", "", "Time only the host's work to record a frame for a GPU"},
                       {"--exact", "", "Time `channels --exact` instead"},
                       {"--panorama", "", "Time a bake's panorama instead, and measure its memory"},
                       {"--sequence", "", "Time a day of 10,000 frames instead, and watch its memory"},
                       {"--frames", "N", "How many to time (default 200 on a hardware GPU, else 11)"},
                       {"--json", "", "Print JSON"}}},
                     place_options(),
                     sky_options(),
                     camera_options(),
                     backend_options()},
          .examples = {"welkin bench", "welkin bench --backend cpu --size 3840x2160 --view space --json"},
          .run = run_bench};
}

}  // namespace welkin::cli
