// The plans of views, materials and displays.

#include "planner.hpp"

#include "api/exposure.hpp"
#include "assets.hpp"
#include "commands.hpp"
#include "targets.hpp"

namespace welkin::web {

val Planner::propose(gpu::Plan plan) {
  val commands = commands_to_js(plan.commands);
  proposed_ = std::move(plan.state);
  scratch_.commands = std::move(plan.commands);
  scratch_.commands.clear();
  return commands;
}

void Planner::commit() {
  *shared_ = static_cast<const gpu::SharedState&>(proposed_);
  view_ = proposed_.view;
  heavens_ = proposed_.heavens;
}

namespace {

std::shared_ptr<Planner> make_sky(const val& given) {
  GpuOptions options = {.real_time = !given["real_time"].isFalse()};
  if (is_given(given["air_passes"]))
    options.air_passes = integer_of(given["air_passes"], "options.air_passes");
  if (options.air_passes < 0) throw InputError("options.air_passes must not be negative");
  return std::make_shared<Planner>(std::make_shared<gpu::SharedState>(gpu::SharedState{.options = options}));
}

std::shared_ptr<Planner> make_view(const Planner& sky) { return std::make_shared<Planner>(sky.sibling()); }

bool sees_only_sky(const View& view) {
  const auto looks_up = [&](double x, double y) { return view_ray(view, {x, y})->direction.y > 0; };
  const auto [width, height] = view.size;
  return view.projection == Projection::kPerspective && looks_up(0, 0) && looks_up(width, 0) &&
         looks_up(0, height) && looks_up(width, height);
}

val plan_view(Planner& planner, const Scene& scene, const val& given) {
  TargetReader reader;
  const gpu::TargetTraits target = reader.target(given);
  return planner.propose(with_assets_at_hand(scene, [&](const Scene& drawn) {
    gpu::Scratch& scratch = planner.scratch();
    if (has_asked_for_earth() ||
        !sees_only_sky(scratch.resolver.resolve(drawn, target.output.size, target.camera).view))
      return plan_host_picture(drawn, target, planner.state(), scratch);
    // It is the same picture, and spares a download of megabytes.
    Scene groundless = drawn;
    groundless.show.ground = false;
    return plan_host_picture(groundless, target, planner.state(), scratch);
  }));
}

val plan_for_materials(Planner& sky, Planner& haze, const Scene& scene, const val& camera,
                       const val& exposure) {
  gpu::MaterialsPlan plan = with_assets_at_hand(scene, [&](const Scene& drawn) {
    return plan_host_materials(drawn, camera_of(camera), number_of(exposure), sky.state(), haze.state().view,
                               sky.scratch());
  });
  return object({{"sky", sky.propose(std::move(plan.sky))},
                 {"haze", plan.haze ? haze.propose(std::move(*plan.haze)) : val::undefined()}});
}

/// `metered` stands in for the scene's EV100, if that has none.
val plan_screen(Planner& planner, const Scene& scene, const val& given, const val& metered) {
  TargetReader reader;
  const gpu::DisplayJob job = display_job_of(reader.screen(given));
  Scene shown = scene;
  if (!shown.display.ev100 && is_given(metered))
    shown.display.ev100 = std::clamp(number_of(metered), -30.0, 40.0);
  // With no grades in a browser's scenes, there is nothing worth keeping.
  gpu::DisplayState state;
  return planner.propose({plan_display(shown, job, state, planner.scratch()), planner.state()});
}

val needs_of(Planner& planner, const Scene& scene) {
  const Frame& frame = planner.scratch().resolver.resolve(scene);
  return object({{"meter", !frame.display.ev100 && frame.sky == SkyModel::kPhysical},
                 {"history", frame.clouds != nullptr && planner.state().options.real_time}});
}

/// The EV100 for rows of red, green and blue, before the scene's compensation.
double meter(Planner& planner, const Scene& scene, const val& rgb, int width) {
  Image image = {.rgb = emscripten::convertJSArrayToNumberVector<float>(rgb)};
  image.size = {width, static_cast<int>(image.rgb.size() / 3 / width)};
  DevelopOptions options = develop_options(planner.scratch().resolver.resolve(scene));
  options.compensation_ev = 0;
  return developed_ev100(image, {}, options);
}

EMSCRIPTEN_BINDINGS(planner) {
  emscripten::class_<Planner>("Planner")
      .smart_ptr<std::shared_ptr<Planner>>("SharedPlanner")
      .function("commit", &Planner::commit)
      .function("invalidate", &Planner::invalidate);
  offer<make_sky>("makeSky");
  offer<make_view>("makeView");
  offer<plan_view>("planView");
  offer<plan_for_materials>("planMaterials");
  offer<plan_screen>("planScreen");
  offer<needs_of>("needsOf");
  offer<meter>("meter");
}

}  // namespace
}  // namespace welkin::web
