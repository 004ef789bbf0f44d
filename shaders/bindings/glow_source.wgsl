// Scatters the night's own light. The twin of src/atmosphere/realtime/glow.hpp. The pass that imports this defines
// `glow_term(shell: i32, degree: i32) -> Float8`, which reads Glow.sources.
#import bindings/view
#import lib/bands

// What a unit of scattering depth sends along a line of sight whose elevation has the sine `mu`.
fn glow_source(shell: f32, mu: f32) -> Float8 {
  let shells = linear_taps(shell, air.shell_count);
  var legendre = vec2f(0);
  var sum = Float8();
  for (var degree = 0; degree <= air.degree; degree++) {
    legendre = next_legendre(air.moments[degree].recurrence, mu, legendre);
    sum += legendre.x * band_mix(glow_term(shells.first, degree), glow_term(shells.first + 1, degree), shells.fraction);
  }
  return sum;
}
