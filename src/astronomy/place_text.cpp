#include "astronomy/place_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

#include "core/text.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

/// The marks that maps, cameras and word processors write. A longer one comes before its own start.
constexpr auto kPlainMarks = std::to_array<std::pair<std::string_view, char>>({
    {"°", 'd'},    {"º", 'd'},      {"˚", 'd'},      {"deg", 'd'},   {"''", '"'},
    {"′′", '"'},   {"’’", '"'},     {"″", '"'},      {"”", '"'},     {"′", '\''},
    {"’", '\''},   {"´", '\''},     {"north", 'n'},  {"south", 's'}, {"east", 'e'},
    {"west", 'w'}, {"\u2212", '-'}, {"\u00A0", ' '}, {"\t", ' '},
});

std::string with_plain_marks(std::string_view text) {
  const std::string lower = to_lower(text);
  std::string plain;
  for (std::string_view rest = lower; !rest.empty();) {
    const auto* mark =
        std::ranges::find_if(kPlainMarks, [&](const auto& m) { return rest.starts_with(m.first); });
    plain += mark == kPlainMarks.end() ? rest.front() : mark->second;
    rest.remove_prefix(mark == kPlainMarks.end() ? 1 : mark->first.size());
  }
  return plain;
}

struct TypedAngle {
  double degrees = 0;
  std::optional<Coordinate> coordinate;  ///< If a letter tells it.
};

class AngleScanner {
 public:
  AngleScanner(std::string_view plain, bool has_decimal_commas)
      : rest_(trim(plain)), has_decimal_commas_(has_decimal_commas) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }

  /// The next character if it is one of these, or else 0.
  char take(std::string_view any) {
    if (rest_.find_first_of(any) != 0) return 0;
    const char taken = rest_.front();
    rest_ = trim(rest_.substr(1));
    return taken;
  }

  std::optional<TypedAngle> take_angle() {
    char letter = take(kHemispheres);
    const char sign = take("+-");
    const std::size_t end = rest_.find_first_not_of(has_decimal_commas_ ? "0123456789., " : "0123456789. ");
    const bool has_letter =
        letter != 0 || (end < rest_.size() && rest_.substr(end).find_first_of(kHemispheres) == 0);
    const std::optional<double> degrees = take_degrees(has_letter);
    if (!degrees) return std::nullopt;
    if (letter == 0) letter = take(kHemispheres);
    if (letter != 0 && sign == '-') throw InputError("it has both a minus sign and N, S, E or W; keep one");
    TypedAngle angle = {sign == '-' || letter == 's' || letter == 'w' ? -*degrees : *degrees};
    if (letter != 0)
      angle.coordinate = letter == 'n' || letter == 's' ? Coordinate::kLatitude : Coordinate::kLongitude;
    return angle;
  }

 private:
  static constexpr std::string_view kHemispheres = "nsew";

  std::optional<double> take_number() {
    constexpr std::size_t kLongest = 64;
    if (rest_.find_first_of("0123456789.") != 0) return std::nullopt;
    std::string digits(rest_.substr(0, kLongest));
    if (has_decimal_commas_) std::ranges::replace(digits, ',', '.');
    double number = 0;
    const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc{}) return std::nullopt;
    rest_ = trim(rest_.substr(stop - digits.data()));
    return number;
  }

  /// Only a letter tells "35 40 N" from a latitude and a longitude.
  std::optional<double> take_degrees(bool has_letter) {
    std::optional<double> sum = take_number();
    if (!sum) return std::nullopt;
    double last = *sum;
    char before = take("d:");
    for (const auto& [mark, per_degree] : {std::pair{"'", 60}, {"\"", 3600}}) {
      AngleScanner ahead = *this;
      const std::optional<double> part = ahead.take_number();
      if (!part) break;
      const bool is_marked = ahead.take(mark) != 0;
      if (!is_marked && before != ':' && !has_letter && !ahead.ends_with_letter()) break;
      if (*part >= 60 || last != std::floor(last))
        throw InputError("minutes and seconds must be below 60, and follow a whole number");
      *this = ahead;
      *sum += *part / per_degree;
      last = *part;
      before = take(":");
    }
    return before == ':' ? std::nullopt : sum;
  }

  [[nodiscard]] bool ends_with_letter() const { return rest_.find_first_of(kHemispheres) == 0; }

  std::string_view rest_;
  bool has_decimal_commas_;
};

std::optional<PlaceText> scan_place(std::string_view plain, bool has_decimal_commas) {
  const bool has_semicolon = plain.find(';') != std::string_view::npos;
  AngleScanner scanner(plain, has_decimal_commas);
  std::optional<TypedAngle> first = scanner.take_angle();
  const char separator = scanner.take(",;/");
  std::optional<TypedAngle> second = scanner.take_angle();
  if (!first || !second) return std::nullopt;
  const bool has_letters = first->coordinate && second->coordinate;
  if (has_decimal_commas && separator != ';' && !has_letters) return std::nullopt;

  // Divided as the angles are, or else 46,56 7 and 46 7,96 would pass for three numbers.
  const bool has_height = !scanner.rest().empty();
  const char divider = scanner.take(has_semicolon ? ";" : ",");
  std::string_view height = scanner.rest();
  if (height.ends_with('m')) height = trim(height.substr(0, height.size() - 1));
  if (has_height && (divider == 0 || (divider != separator && !has_letters) || height.empty() ||
                     height.find_first_of(",;") != std::string_view::npos))
    return std::nullopt;

  if (has_letters && first->coordinate == second->coordinate)
    throw InputError("it needs one latitude, N or S, and one longitude, E or W");
  if (first->coordinate == Coordinate::kLongitude || second->coordinate == Coordinate::kLatitude)
    std::swap(first, second);
  return PlaceText{first->degrees, second->degrees, std::string(height)};
}

}  // namespace

double read_coordinate(std::string_view text, Coordinate coordinate) {
  const bool is_latitude = coordinate == Coordinate::kLatitude;
  const std::string plain = with_plain_marks(text);
  AngleScanner scanner(plain, true);
  const std::optional<TypedAngle> angle = scanner.take_angle();
  if (!angle || !scanner.rest().empty()) {
    throw InputError(is_latitude ? "it must be a number of degrees, or like 35.68N or 35°40'48\"N"
                                 : "it must be a number of degrees, or like 139.69E or 139°41'24\"E");
  }
  if (angle->coordinate.value_or(coordinate) != coordinate)
    throw InputError(is_latitude ? "a latitude is N or S" : "a longitude is E or W");
  return angle->degrees;
}

PlaceText read_place_text(std::string_view text) {
  const std::string plain = with_plain_marks(text);
  std::optional<PlaceText> place;
  if (plain.find(';') == std::string::npos) place = scan_place(plain, false);
  if (!place) place = scan_place(plain, true);
  if (place) return *place;
  throw InputError(
      "it must be LAT,LON or LAT,LON,HEIGHT_M, such as -33.87,151.21 or 35.68N,139.69E or "
      "35:40:48N,139:41:24E; with decimal commas, divide them by semicolons");
}

}  // namespace welkin
