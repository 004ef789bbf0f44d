#include <algorithm>
#include <ranges>

#include "api/benchmark_job.hpp"
#include "gpu/host_target.hpp"
#include "gpu/probe.hpp"
#include "gpu/recorder.hpp"
#include "gpu/stopwatch.hpp"

namespace welkin {
namespace {

constexpr int kRecordedFrames = 500;

bool has_timestamps(const gpu::Adapter& adapter) {
  return !adapter.info.software &&
         wgpuAdapterHasFeature(adapter.handle.get(), WGPUFeatureName_TimestampQuery) != 0;
}

/// A host that draws the job. A hardware GPU is timed by its timestamps, and any other by the clock.
class Rig {
 public:
  Rig(const BenchmarkJob& job, const gpu::Adapter& adapter)
      : job_(job),
        timestamps_(has_timestamps(adapter)),
        device_(adapter, timestamps_),
        output_(device_.make_texture(job.scene.camera.size, WGPUTextureFormat_RGBA16Float,
                                     WGPUTextureUsage_StorageBinding)),
        color_(filled(WGPUTextureFormat_RGBA16Float, std::as_bytes(std::span(job.color)))),
        depth_(filled(WGPUTextureFormat_R32Float, std::as_bytes(std::span(job.depth)))),
        recorder_(std::make_shared<gpu::SharedSky>(device_.handle())) {
    recorder_.sky().options = {};
  }

  struct Medians {
    double ms;
    double record_ms;
    double most_ms;
  };

  [[nodiscard]] gpu::Plan plan(const Scene& scene, bool cold) { return plan(scene, cold, job_.camera); }

  [[nodiscard]] gpu::Plan plan(const Scene& scene, bool cold, const HostCamera& camera) {
    gpu::PlanState state = recorder_.state();
    if (cold) state.view = {};
    if (cold && state.air) state.air = std::make_shared<const gpu::SolvedAir>();
    return gpu::plan_target(scene,
                            {.output = output_.get(),
                             .pre_exposure = job_.pre_exposure,
                             .camera = job_.has_host ? std::optional(camera) : std::nullopt,
                             .color = color_.get(),
                             .depth = depth_.get()},
                            std::move(state), recorder_.scratch());
  }

  /// The encoders are dropped, so that a software GPU does not share the cores. That leaves the tables stale.
  [[nodiscard]] RecordingCost time_recording(int frames) {
    std::vector<double> own_us;
    std::vector<double> webgpu_us;
    HostCamera camera = job_.camera;
    recorder_.sky().options.air_passes = job_.changes ? changing_passes() : 0;
    for (int frame = 0; frame < frames; ++frame) {
      Scene scene = job_.scene_at(frame);
      if (job_.changes) scene.weather.visibility_km = 40 - 0.01 * frame;
      if (const auto& draft = recorder_.sky().change.draft) draft->setup.wait();
      camera.world_from_view[12] += 0.5;
      camera.world_from_view[13] += 0.1;
      const auto encoder = gpu::own(wgpuDeviceCreateCommandEncoder(device_.handle(), nullptr));
      const double whole_ms = wall_time_ms([&] {
        recorder_.record(encoder.get(), plan(scene, false, camera),
                         {output_.get(), color_.get(), depth_.get()});
      });
      const std::chrono::duration<double, std::micro> inside = recorder_.sky().executor.time_in_webgpu();
      own_us.push_back(1000 * whole_ms - inside.count());
      webgpu_us.push_back(inside.count());
      // Lets the queue reuse the memory of its uploads.
      device_.submit([](WGPUCommandEncoder /*encoder*/) {});
      device_.wait();
    }
    recorder_.sky().options.air_passes = 0;
    return {median(own_us), median(webgpu_us)};
  }

  /// The visibility falls by a thousandth in each frame.
  [[nodiscard]] double time_change(int frames) {
    Scene scene = job_.scene_at(0);
    recorder_.sky().options.air_passes = changing_passes();
    double visibility_km = 40;
    const auto closing_in = [&](int frame) {
      scene = job_.scene_at(frame);
      scene.weather.visibility_km = visibility_km = std::max(0.999 * visibility_km, 1.0);
      return plan(scene, false);
    };
    // A first solution makes the buffers and compiles the blend. The frames that count span another, with
    // the steps in between.
    int frames_to_solve = 0;
    for (; !recorder_.sky().change.goal && frames_to_solve < kMostBenchmarkFrames; ++frames_to_solve)
      time(1, closing_in);
    const int span = std::clamp(5 * frames_to_solve / 2, frames, kMostBenchmarkFrames);
    const double ms = time(span, closing_in).most_ms;
    recorder_.sky().options.air_passes = 0;
    return ms;
  }

  [[nodiscard]] double megabytes() const { return static_cast<double>(recorder_.bytes()) / 1e6; }

  Medians time(int frames, const std::function<gpu::Plan(int frame)>& plan_of) {
    std::vector<double> record_ms;
    const auto work = [&](WGPUCommandEncoder encoder, int frame,
                          const WGPUComputePassTimestampWrites* writes) {
      record_ms.push_back(wall_time_ms([&] {
        recorder_.record(encoder, plan_of(frame), {output_.get(), color_.get(), depth_.get()}, writes);
      }));
    };
    const std::vector<double> ms = timestamps_ ? gpu::device_times_ms(device_, frames, work)
                                               : gpu::clock_times_ms(device_, frames, work);
    return {median(ms), median(record_ms), std::ranges::max(ms)};
  }

 private:
  /// Frames with clouds have room for most of a round.
  [[nodiscard]] int changing_passes() const { return resolve(job_.scene).clouds ? 12 : 1; }

  [[nodiscard]] gpu::Owned<WGPUTexture> filled(WGPUTextureFormat format,
                                               std::span<const std::byte> texels) const {
    if (!job_.has_host) return nullptr;
    auto texture = device_.make_texture(job_.scene.camera.size, format,
                                        WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst);
    device_.write(texture.get(), texels);
    return texture;
  }

  const BenchmarkJob& job_;
  bool timestamps_;
  gpu::Device device_;
  gpu::Owned<WGPUTexture> output_, color_, depth_;
  gpu::Recorder recorder_;
};

/// For each shader of a plan, in order, a plan of its dispatches alone.
std::vector<gpu::Plan> by_shader(const gpu::Plan& whole) {
  std::vector<gpu::Plan> parts;
  for (const gpu::Dispatch& dispatch : whole.commands.dispatches) {
    auto part = std::ranges::find(parts, dispatch.shader,
                                  [](const gpu::Plan& plan) { return plan.commands.dispatches[0].shader; });
    if (part == parts.end()) part = parts.emplace(part);
    part->commands.by_day = whole.commands.by_day;
    part->commands.dispatches.push_back(dispatch);
  }
  return parts;
}

}  // namespace

Timings time_gpu_probe(const BenchmarkJob& job, std::optional<int> frames) {
  const gpu::Adapter adapter = gpu::best_adapter();
  const gpu::Device device(adapter, has_timestamps(adapter));
  const auto sky = std::make_shared<gpu::SharedSky>(device.handle());
  gpu::Probe probe(sky, {.frames = 1, .change_deg = 0});
  int drawn = 0;
  std::vector<double> record_ms;
  const auto time = [&](int count, bool cold) {
    // The last timestamp comes after the copies into the textures.
    const auto work = [&](WGPUCommandEncoder encoder, int, const WGPUComputePassTimestampWrites* writes) {
      WGPUComputePassTimestampWrites first = writes != nullptr ? *writes : WGPUComputePassTimestampWrites{};
      WGPUComputePassTimestampWrites last = first;
      first.endOfPassWriteIndex = last.beginningOfPassWriteIndex = WGPU_QUERY_SET_INDEX_UNDEFINED;
      if (cold) sky->air = nullptr;
      record_ms.push_back(wall_time_ms([&] {
        probe.record(encoder, job.scene_at(drawn++), {}, job.pre_exposure,
                     writes != nullptr ? &first : nullptr);
      }));
      const WGPUComputePassDescriptor end = {.timestampWrites = writes != nullptr ? &last : nullptr};
      wgpuComputePassEncoderEnd(gpu::own(wgpuCommandEncoderBeginComputePass(encoder, &end)).get());
    };
    return median(
        (has_timestamps(adapter) ? gpu::device_times_ms : gpu::clock_times_ms)(device, count, work));
  };
  const int count = frames.value_or(adapter.info.software ? kSoftwareFrames : kHardwareFrames);
  time(1, true);  // Compiles the shaders.
  const double cold_ms = time(std::min(count, kMostColdFrames), true);
  record_ms.clear();
  const double frame_ms = time(count, false);
  return {.device = adapter.info.name,
          .software = adapter.info.software,
          .frame_ms = frame_ms,
          .cold_ms = cold_ms,
          .record_ms = median(record_ms)};
}

RecordingCost time_gpu_recording(const BenchmarkJob& job, std::optional<int> frames) {
  return Rig(job, gpu::best_adapter()).time_recording(frames.value_or(kRecordedFrames));
}

Timings time_gpu(const BenchmarkJob& job, std::optional<int> frames) {
  const gpu::Adapter adapter = gpu::best_adapter();
  const int count = frames.value_or(adapter.info.software ? kSoftwareFrames : kHardwareFrames);
  const int cold_count = std::min(count, kMostColdFrames);
  Rig rig(job, adapter);
  const auto cold_plan = [&](int frame) { return rig.plan(job.scene_at(frame), true); };
  rig.time(1, cold_plan);  // Compiles the shaders.
  const Rig::Medians cold = rig.time(cold_count, cold_plan);
  const Rig::Medians warm =
      rig.time(count, [&](int frame) { return rig.plan(job.scene_at(frame + cold_count), false); });
  Timings timings{.device = adapter.info.name,
                  .software = adapter.info.software,
                  .frame_ms = warm.ms,
                  .cold_ms = cold.ms,
                  .record_ms = warm.record_ms,
                  .cold_record_ms = cold.record_ms};
  if (job.changes) timings.changing_ms = rig.time_change(count);
  timings.megabytes = rig.megabytes();
  timings.recording = rig.time_recording(frames.value_or(kRecordedFrames));

  // Backwards, since a pass that runs out of turn leaves nonsense for those after it.
  const std::vector<gpu::Plan> parts = by_shader(cold_plan(0));
  rig.time(1, cold_plan);
  for (const gpu::Plan& part : std::views::reverse(parts)) {
    const auto& dispatches = part.commands.dispatches;
    const double ms = rig.time(dispatches.size() > 1 ? cold_count : count, [&](int) { return part; }).ms;
    timings.passes.insert(timings.passes.begin(), {std::string(source_of(dispatches[0].shader).name), ms});
  }
  gpu::Plan bare;
  bare.commands.run(gpu::Shader::kBare, {job.scene.camera.size.width, job.scene.camera.size.height});
  timings.floor_ms = rig.time(count, [&](int) { return bare; }).ms;
  return timings;
}

}  // namespace welkin
