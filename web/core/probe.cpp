// The plans of a live probe.

#include "assets.hpp"
#include "commands.hpp"
#include "gpu/probe_plan.hpp"
#include "planner.hpp"
#include "targets.hpp"

namespace welkin::web {
namespace {

using gpu::ProbePlanner;

std::shared_ptr<ProbePlanner> make_probe(const val& options) {
  return std::make_shared<ProbePlanner>(probe_options_of(options));
}

/// What the host's side makes, and copies into it.
val describe_probe(const ProbePlanner& probe) {
  constexpr int kTexelBytes = 8;
  const auto cube_to_js = [](const gpu::ProbeCube& cube) {
    return object({{"side", cube.side},
                   {"offset", kTexelBytes * cube.first},
                   {"bytesPerRow", kTexelBytes * cube.stride}});
  };
  const Size panorama = probe.panorama_size();
  return object({{"panorama", object({{"width", panorama.width}, {"height", panorama.height}})},
                 {"levels", array_of(probe.cubes().first(probe.cubes().size() - 1), cube_to_js)},
                 {"lambert", cube_to_js(probe.cubes().back())},
                 {"cubes", id_of(gpu::Resource::kProbeShown)},
                 {"harmonics", id_of(gpu::Resource::kProbeHarmonics)}});
}

val plan_probe(ProbePlanner& probe, Planner& planner, const Scene& scene, const val& where,
               const val& exposure) {
  gpu::check_pre_exposure("pre_exposure", number_of(exposure));
  const ProbePlace place = probe_place_of(where);
  gpu::Plan plan = with_assets_at_hand(scene, [&](const Scene& drawn) {
    try {
      return probe.plan(drawn, place, number_of(exposure), planner.state());
    } catch (...) {
      probe.schedule().cut();
      throw;
    }
  });
  return object({{"commands", planner.propose(std::move(plan))}, {"shows", probe.shows()}});
}

void cut_probe(ProbePlanner& probe) { probe.schedule().cut(); }

val probe_light(ProbePlanner& probe) { return to_js(probe.schedule().key_light()); }

EMSCRIPTEN_BINDINGS(probe) {
  emscripten::class_<ProbePlanner>("Probe").smart_ptr<std::shared_ptr<ProbePlanner>>("SharedProbe");
  offer<make_probe>("makeProbe");
  offer<describe_probe>("describeProbe");
  offer<plan_probe>("planProbe");
  offer<cut_probe>("cutProbe");
  offer<probe_light>("probeLight");
}

}  // namespace
}  // namespace welkin::web
