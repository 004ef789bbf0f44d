// The clear sky's light at points of the round frame, which is the world of bindings/clear_light.wgsl here.
#import bindings/clear_light
#import clouds/shadows

@bind var<uniform> cloud_view: CloudView;

// The sun, or the moon once the sun has left the highest clouds.
struct KeyLight {
  direction: vec3f,
  is_moon: bool,
  gain: f32,
}

fn key_light_at(point: vec3f) -> KeyLight {
  let sun_sine = dot(cloud_up(cloud_shadows.means.radius_km, point), cloud_view.sun.xyz);
  if sun_sine > kLastSunSine { return KeyLight(cloud_view.sun.xyz, false, 1); }
  return KeyLight(cloud_view.moon.xyz, true, saturate((kLastSunSine - sun_sine) * 20));
}

fn from_eye_m(point: vec3f) -> vec3f {
  return (point - cloud_view.eye.xyz) * 1000;
}

fn key_illuminance(key: KeyLight, point: vec3f) -> vec3f {
  if key.is_moon { return clear_moon_illuminance(from_eye_m(point)) * key.gain; }
  return clear_sun_illuminance(from_eye_m(point));
}

// The mean radiance of the clear sky's upper and lower halves.
struct Skylight {
  above: vec3f,
  below: vec3f,
}

fn skylight_at(point: vec3f) -> Skylight {
  let light = clear_level_light(from_eye_m(point));
  return Skylight(light.above_lx / kPi, light.below_lx / kPi);
}

fn haze_before(point: vec3f) -> WelkinHaze {
  return clear_haze(from_eye_m(point));
}

// The map is of one light only.
fn beam_past_for(key: KeyLight, point: vec3f, beyond: Beyond, mean: f32) -> f32 {
  if key.is_moon != (cloud_shadows.of_moon != 0) { return mean; }
  return beam_past(point, beyond, mean);
}

// The width of a ray's share of the picture.
fn footprint_km(distance_km: f32) -> f32 {
  return cloud_view.footprint.x + cloud_view.footprint.y * distance_km;
}
