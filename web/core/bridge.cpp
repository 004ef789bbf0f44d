#include "bridge.hpp"

#include <cmath>
#include <limits>

#include "core/format.hpp"
#include "welkin/error.hpp"

namespace welkin::web {
namespace {

val triple(double a, double b, double c) {
  return array_of(std::array{a, b, c}, [](double x) { return x; });
}

}  // namespace

val object(std::initializer_list<Field> fields) {
  val result = val::object();
  for (const Field& field : fields) result.set(field.name, field.value);
  return result;
}

val copy_of(std::span<const std::byte> bytes) {
  const auto* first = static_cast<const std::uint8_t*>(static_cast<const void*>(bytes.data()));
  return val(emscripten::typed_memory_view(bytes.size(), first)).call<val>("slice");
}

val to_js(std::string_view text) { return val(std::string(text)); }
val to_js(const Vec3& vector) { return triple(vector.x, vector.y, vector.z); }
val to_js(const Rgb& color) { return triple(color.r, color.g, color.b); }

val to_js(const Bearing& bearing) {
  return object({{"azimuth_deg", bearing.azimuth_deg}, {"elevation_deg", bearing.elevation_deg}});
}

val to_js(const Beam& beam) {
  return object({{"bearing", to_js(beam.bearing)},
                 {"direction", to_js(beam.direction)},
                 {"color", to_js(beam.color)},
                 {"illuminance_lx", beam.illuminance_lx}});
}

val to_js(Time time) {
  return val::global("Date").new_(std::chrono::duration<double, std::milli>(time.time_since_epoch()).count());
}

double number_of(const val& value) {
  return value.isNumber() ? value.as<double>() : std::numeric_limits<double>::quiet_NaN();
}

std::string text_of(const val& value) { return val::global("String")(value).as<std::string>(); }

int integer_of(const val& value, std::string_view field) {
  const double number = number_of(value);
  if (number != std::floor(number) || std::abs(number) > std::numeric_limits<int>::max())
    throw InputError(formatted("{} must be a whole number", field));
  return static_cast<int>(number);
}

Vec3 vector_of(const val& value, std::string_view field) {
  if (is_given(value) && number_of(value["length"]) == 3) {
    const Vec3 vector = {number_of(value[0]), number_of(value[1]), number_of(value[2])};
    if (std::isfinite(vector.x + vector.y + vector.z)) return vector;
  }
  throw InputError(formatted("{} must be three finite numbers", field));
}

val failure_of(const std::exception& error) {
  return ask_host("failure", dynamic_cast<const InputError*>(&error) != nullptr, to_js(error.what()));
}

}  // namespace welkin::web
