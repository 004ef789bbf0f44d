// Reads the night's own light. The twin of src/atmosphere/realtime/glow.hpp.
#import bindings/view
#import lib/bands
#import lib/glow

// What enters the top of the air along a line with the given clearance.
fn glow_behind(clearance: f32) -> Float8 {
  let path = airglow_path(radius_of(air.globe, air.globe.top_rho2), sqrt(max(air.globe.top_rho2 - clearance, 0)));
  return air.glow.starlight + air.glow.airglow * path;
}
