#include "welkin/renderer.hpp"

#include "api/classic_channels.hpp"
#include "api/composite.hpp"
#include "api/coverage.hpp"
#include "api/cpu_engine.hpp"
#include "api/engine_light.hpp"
#include "api/exposure.hpp"
#include "api/gpu_engine.hpp"
#include "api/probe.hpp"
#include "api/reference_engine.hpp"
#include "channels/graph.hpp"
#include "channels/pictures.hpp"
#include "core/format.hpp"
#include "core/image.hpp"
#include "display/channel_view.hpp"
#include "display/develop.hpp"
#include "scene/keyframes.hpp"
#include "scene/realtime/march_setup.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

constexpr int kMostThreads = 4096;

RendererOptions checked(RendererOptions options) {
  if (options.threads < 0 || options.threads > kMostThreads) {
    throw InputError(
        formatted("threads: {} is not between 0 (every core) and {}", options.threads, kMostThreads));
  }
  if (options.samples < 0) throw InputError(formatted("samples: {} is negative", options.samples));
  return options;
}

/// The scene that stands in for a classic one, in a channel that the classic model lacks.
std::optional<Scene> physical_for(const Scene& scene, Channel channel) {
  if (!is_classic(scene) || (is_of_surface(channel) && channel != Channel::kShadow)) return std::nullopt;
  Scene physical = scene;
  physical.shading = Shading::kPhysical;
  return physical;
}

struct Choice {
  Backend backend;
  std::unique_ptr<Engine> engine;
};

Choice choose_engine(const RendererOptions& options) {
  if (options.backend == Backend::kReference) return {Backend::kReference, make_reference_engine(options)};
  if (options.backend != Backend::kCpu) {
    if (auto engine = make_gpu_engine(options.backend == Backend::kGpu))
      return {Backend::kGpu, std::move(engine)};
  }
  return {Backend::kCpu, make_cpu_engine(options)};
}

}  // namespace

Workers workers_for(const RendererOptions& options) { return Workers(checked(options).threads); }

struct Renderer::State {
  Workers workers;
  Choice chosen;
  bool may_fall_back = false;  ///< To software Vulkan, from a CPU that kAuto chose.
  Choice fallback = {Backend::kGpu, nullptr};
  bool fell_back = false;  ///< In the latest call.

  [[nodiscard]] const Choice& latest() const { return fell_back ? fallback : chosen; }

  Engine& engine(bool only_gpu = false) {
    const bool falls_back = only_gpu && may_fall_back;
    if (falls_back && !fallback.engine) fallback.engine = make_gpu_engine(true);
    fell_back = falls_back;
    return *latest().engine;
  }
};

Renderer::Renderer(const RendererOptions& options)
    : state_(std::make_unique<State>(State{Workers(checked(options).threads), choose_engine(options)})) {
  state_->may_fall_back = options.backend == Backend::kAuto && backend() == Backend::kCpu;
}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Backend Renderer::backend() const { return state_->latest().backend; }

std::string Renderer::device_name() const { return state_->latest().engine->device_name(); }

Image Renderer::render(const Scene& scene) {
  if (has_keyframes_to_apply(scene)) return render(apply_keyframes(scene));
  if (is_classic(scene)) return render_classic_image(scene, Channel::kComposite, state_->workers);
  const Frame frame = resolve(scene);
  Engine& engine = state_->engine(needs_gpu(scene));
  return has_stage(scene) ? engine.render_stage(scene, {}) : engine.render(frame);
}

Image Renderer::render(const Scene& scene, const Size& size) {
  Scene resized = scene;
  resized.camera.size = size;
  return render(resized);
}

Image Renderer::render(const Scene& scene, Channel channel) {
  if (has_keyframes_to_apply(scene)) return render(apply_keyframes(scene), channel);
  if (const std::optional<Scene> physical = physical_for(scene, channel)) return render(*physical, channel);
  if (is_classic(scene)) return render_classic_image(scene, channel, state_->workers);
  const Frame frame = resolve(scene);
  if (is_surface_term(channel) && !has_surfaces(scene)) return make_image(frame.view.size);
  if (!is_surface_term(channel)) realtime::check_channel(frame, channel);
  Engine& engine = state_->engine(needs_gpu(scene, channel));
  const bool sees_stage = has_stage(scene) && (is_surface_term(channel) || !realtime::is_table(channel));
  return sees_stage ? engine.render_stage(scene, {.channel = channel})
                    : engine.render_channel(frame, channel);
}

void Renderer::render_strips(const Scene& scene, const std::function<void(const Image&)>& take) {
  if (is_classic(scene) || has_stage(scene)) {
    take(render(scene));
  } else {
    state_->engine(needs_gpu(scene)).render_strips(resolve(scene), take);
  }
}

Image Renderer::composite(const Scene& scene, const HostImage& host, std::optional<Channel> channel) {
  return composite_samples(state_->engine(shows_clouds(scene, channel)), scene, host, channel);
}

DisplayImage Renderer::display(const Scene& scene, const Image& image, Channel channel) {
  if (const std::optional<Scene> physical = physical_for(scene, channel))
    return display(*physical, image, channel);
  if (is_surface_term(channel) || (is_classic(scene) && is_of_surface(channel))) {
    Scene sized = scene;
    sized.camera.size = image.size;
    return term_picture(image, channel, render(sized, Channel::kCoverage), scene.shading);
  }
  const std::optional<Image> view = channel_view(image, channel);
  return view ? develop(*view, {.tonemap = ToneMap::kRaw}, {}, state_->workers) : display(scene, image);
}

DisplayImage Renderer::display(const Scene& scene, const Image& image) {
  const Frame frame = resolve(scene);
  DevelopOptions options = develop_options(frame);
  options.unitless = options.unitless || is_classic(scene);
  return develop(image, frame.display, options, state_->workers);
}

Light Renderer::light(const Scene& scene) { return light_by(state_->engine(), resolve(scene)); }

Light Renderer::light_as_rendered(const Scene& scene) {
  return light_by(state_->engine(needs_gpu(scene)), resolve(scene));
}

Radiances Renderer::probe(const Scene& scene, std::span<const Ray> rays,
                          std::span<const double> wavelengths_nm) {
  return probe_rays(state_->engine(shows_clouds(scene)), scene, rays, wavelengths_nm);
}

}  // namespace welkin
