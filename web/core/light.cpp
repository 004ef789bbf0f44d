// Renderer::light in two halves, since a browser cannot wait for its GPU.

#include "api/engine_light.hpp"
#include "api/realtime_engine.hpp"
#include "assets.hpp"
#include "commands.hpp"
#include "planner.hpp"

namespace welkin::web {
namespace {

/// Leaves the one question that `light` asks of a back end to a function.
class AskingEngine final : public RealtimeEngine {
 public:
  using Answer =
      std::function<std::vector<float>(const Frame&, const realtime::Channels&, std::span<const glm::dvec3>)>;

  explicit AskingEngine(Answer answer) : answer_(std::move(answer)) {}

  [[nodiscard]] std::string device_name() const override { return "WebGPU"; }
  [[nodiscard]] Image render(const Frame& /*frame*/) override {
    throw MachineError("only a view draws pictures");
  }

 private:
  [[nodiscard]] std::vector<float> probe(const Frame& frame, const realtime::Channels& channels,
                                         std::span<const glm::dvec3> directions) override {
    return answer_(frame, channels, directions);
  }

  [[nodiscard]] bool draws_clouds() const override { return true; }

  Answer answer_;
};

/// The commands, and what to read back after them; or undefined for a sky that needs none.
val plan_light(Planner& planner, const Scene& scene) {
  val result = val::undefined();
  AskingEngine engine([&](const Frame& frame, const auto& channels, std::span<const glm::dvec3> directions) {
    result =
        object({{"commands", planner.propose(gpu::plan_probes(frame, channels, directions, planner.state()))},
                {"resource", id_of(gpu::Resource::kProbes)},
                {"bytes", directions.size() * sizeof(Float4)}});
    return std::vector<float>(3 * directions.size());
  });
  static_cast<void>(with_assets_at_hand(
      scene, [&](const Scene& lit) { return engine.light(planner.scratch().resolver.resolve(lit)); }));
  return result;
}

val finish_light(Planner& planner, const Scene& scene, const val& rgb) {
  AskingEngine engine([&](const auto&...) { return emscripten::convertJSArrayToNumberVector<float>(rgb); });
  const Light light = light_by(engine, planner.scratch().resolver.resolve(scene));
  return object({{"sun", to_js(light.sun)},
                 {"moon", to_js(light.moon)},
                 {"key_light", to_js(light.key_light == KeyLight::kMoon ? "moon" : "sun")},
                 {"sky_illuminance_lx", light.sky_illuminance_lx},
                 {"horizontal_illuminance_lx", light.horizontal_illuminance_lx},
                 {"harmonics", array_of(light.harmonics, [](const Rgb& term) { return to_js(term); })}});
}

EMSCRIPTEN_BINDINGS(light) {
  offer<plan_light>("planLight");
  offer<finish_light>("finishLight");
}

}  // namespace
}  // namespace welkin::web
