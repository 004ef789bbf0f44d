// The EnergyPlus weather format, as the data dictionary in its Auxiliary Programs guide has it.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/format.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "io/csv.hpp"
#include "io/precipitation.hpp"
#include "io/text_file.hpp"
#include "welkin/almanac.hpp"
#include "welkin/error.hpp"
#include "welkin/weather_file.hpp"

namespace welkin {
namespace {

using std::chrono::minutes;

struct EpwField {
  std::size_t index;
  std::string_view name;
  double lowest, highest;
  double missing = INFINITY;  ///< This and all above it.
};

namespace epw {

constexpr EpwField kLatitude = {6, "latitude", -90, 90};
constexpr EpwField kLongitude = {7, "longitude", -180, 360};
constexpr EpwField kZone = {8, "time zone", -12, 14};
constexpr EpwField kElevation = {9, "elevation", -1000, 9999.9};
constexpr EpwField kRowsPerHour = {2, "number of records an hour", 1, 60};

constexpr EpwField kYear = {0, "year", 0, 9999};
constexpr EpwField kMonth = {1, "month", 1, 12};
constexpr EpwField kDay = {2, "day", 1, 31};
constexpr EpwField kHour = {3, "hour", 1, 24};
constexpr EpwField kMinute = {4, "minute", 0, 60};
constexpr EpwField kTemperature = {6, "temperature", -90, 70, 99.9};
constexpr EpwField kHumidity = {8, "relative humidity", 0, 110, 999};
constexpr EpwField kPressure = {9, "station pressure", 31'000, 120'000, 999'999};
constexpr EpwField kDirectBeam = {14, "direct normal radiation", -10, 9998, 9999};
constexpr EpwField kWindDirection = {20, "wind direction", 0, 360, 999};
constexpr EpwField kWindSpeed = {21, "wind speed", 0, 120, 999};
constexpr EpwField kTotalCover = {22, "total sky cover", 0, 10, 99};
constexpr EpwField kOpaqueCover = {23, "opaque sky cover", 0, 10, 99};
/// 999 and 999.9 are not the dictionary's code, but converters write them.
constexpr EpwField kVisibility = {24, "visibility", 0, 998, 999};
constexpr EpwField kCeiling = {25, "ceiling height", 0, 88'888, 99'999};
constexpr EpwField kWeatherObserved = {26, "present weather observation", 0, 8, 9};
constexpr EpwField kWeatherCodes = {27, "present weather codes", 0, 999'999'998, 999'999'999};
constexpr EpwField kAerosolDepth = {29, "aerosol optical depth", 0, 0.999, 0.999};
constexpr EpwField kFallDepth = {33, "liquid precipitation depth", 0, 998, 999};
constexpr EpwField kFallHours = {34, "liquid precipitation quantity", 0, 98, 99};

}  // namespace epw

class EpwLine {
 public:
  EpwLine(CsvScanner scanner, std::string_view file_name) : record_(scanner.next()), file_name_(file_name) {}

  [[nodiscard]] const CsvRecord& record() const { return record_; }
  [[nodiscard]] std::string text(std::size_t index) const {
    return index < record_.cells.size() ? to_lower(record_.cells[index]) : "";
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    throw InputError(formatted("{}, line {}: {}", file_name_, record_.line, problem));
  }

  [[nodiscard]] double number(const EpwField& field) const {
    const std::optional<CsvNumber> read = read_csv_number(text(field.index));
    if (read &&
        (read->value >= field.missing || (read->value >= field.lowest && read->value <= field.highest)))
      return read->value;
    refuse(formatted("field {}, the {}, is {}; it must be a number from {} to {}{}", field.index + 1,
                     field.name, quote(text(field.index)), field.lowest, field.highest,
                     std::isinf(field.missing) ? "" : formatted(", or {} if it is missing", field.missing)));
  }

  [[nodiscard]] int integer(const EpwField& field) const { return static_cast<int>(number(field)); }

  [[nodiscard]] std::optional<double> given(const EpwField& field) const {
    if (text(field.index).empty()) return std::nullopt;
    const double value = number(field);
    return value < field.missing ? std::optional(value) : std::nullopt;
  }

 private:
  CsvRecord record_;
  std::string_view file_name_;
};

CsvScanner find_location(std::string_view text, std::string_view name) {
  constexpr int kMostTitleLines = 100;
  for (const char separator : {',', ';', '\t'}) {
    CsvScanner scanner(without_byte_order_mark(text), separator);
    for (int line = 0; line <= kMostTitleLines && !scanner.at_end(); ++line, scanner.skip_line()) {
      if (EpwLine(scanner, name).text(0) == "location") return scanner;
    }
  }
  throw InputError(formatted("{}: it is no EPW file, which is UTF-8 text that starts with LOCATION", name));
}

std::optional<std::vector<ObservedCloud>> reported_cover(const EpwLine& row) {
  constexpr double kUnlimited = 77'777;
  constexpr double kCirroform = 88'888;
  constexpr double kCirrusBaseM = 8000;
  const std::optional<double> total = row.given(epw::kTotalCover);
  const std::optional<double> opaque = row.given(epw::kOpaqueCover);
  if (!total && !opaque) return std::nullopt;

  std::vector<ObservedCloud> clouds;
  const double tenths = opaque.value_or(total.value_or(0));
  if (tenths > 0) {
    ObservedCloud& cloud = clouds.emplace_back(tenths / 10);
    const double ceiling_m = row.given(epw::kCeiling).value_or(kUnlimited);
    if (ceiling_m == kCirroform) cloud.base_m = kCirrusBaseM;
    // Files without ceilings also write 0, or 22000 for an unlimited one.
    if (ceiling_m > 0 && ceiling_m < 20'000) cloud.base_m = ceiling_m;
  }
  if (total > tenths) clouds.push_back({.cover = total.value_or(0) / 10, .form = CloudForm::kVeil});
  return clouds;
}

/// The share of the hour for which the sun was hidden, from the beam of a clear day by Meinel and Meinel
/// 1976.
std::optional<std::vector<ObservedCloud>> cover_from_beam(const EpwLine& row, double sun_elevation_deg) {
  constexpr double kLowestSunDeg = 10;
  constexpr double kLeftByHaze = 0.8;
  const std::optional<double> beam = row.given(epw::kDirectBeam);
  if (!beam || sun_elevation_deg < kLowestSunDeg) return std::nullopt;
  const double clear = 1353 * std::pow(0.7, std::pow(std::sin(radians(sun_elevation_deg)), -0.678));
  const double tenths = std::round(10 * std::min(1.0, 1 - *beam / (kLeftByHaze * clear)));
  return std::vector<ObservedCloud>(tenths > 0 ? 1 : 0, {.cover = tenths / 10});
}

/// Nine digits, each for one family of weather and 9 for none. Most count light, moderate, heavy in threes.
void read_weather_codes(const EpwLine& row, Observation& seen) {
  // A spreadsheet drops the leading zero of a thunderstorm; far fewer digits are a filler.
  const double codes = row.given(epw::kWeatherObserved) == 0 ? row.given(epw::kWeatherCodes).value_or(0) : 0;
  if (codes < 1e6) return;
  const auto digit = [&](int place) { return static_cast<int>(codes / std::pow(10, 9 - place)) % 10; };
  const auto rate = [&](int place, const FallRates& rates) {
    return digit(place) == 9 ? 0 : rates.at(digit(place) % 3);
  };
  seen.thunder = digit(1) <= 1;
  seen.rain_mm_per_h = std::max({rate(2, kRainRates), rate(3, digit(3) < 3 ? kRainRates : kDrizzleRates),
                                 rate(6, kRainRates), rate(9, kRainRates)});
  seen.snow_mm_per_h = std::max(digit(4) < 6 ? rate(4, kSnowRates) : 0, rate(5, kSnowRates));
  // The code for fog is also that for mist.
  seen.fog = (digit(7) <= 1 || digit(7) == 5 || digit(7) == 7) && seen.visibility_km.value_or(1) < 1;
  if (digit(8) == 0 || digit(8) == 2 || digit(8) == 7) seen.aerosol = AerosolPreset::kSmoke;
  if (digit(7) == 3 || digit(7) == 4 || digit(8) == 3 || digit(8) == 6)
    seen.aerosol = AerosolPreset::kDesertDust;
}

/// A gauge is better than a code, but does not tell rain from snow.
void read_gauge(const EpwLine& row, Observation& seen) {
  const double depth_mm = row.given(epw::kFallDepth).value_or(0);
  if (depth_mm == 0) return;
  const double mm_per_h = depth_mm / std::max(row.given(epw::kFallHours).value_or(1), 1.0);
  const bool is_coded = seen.rain_mm_per_h > 0 || seen.snow_mm_per_h > 0;
  const bool is_snow = is_coded ? seen.snow_mm_per_h > 0 : row.given(epw::kTemperature).value_or(1) <= 0;
  seen.rain_mm_per_h = is_snow ? 0 : mm_per_h;
  seen.snow_mm_per_h = is_snow ? mm_per_h : 0;
}

Observation observation_of(const EpwLine& row, double elevation_m) {
  Observation seen = {.clouds = reported_cover(row),
                      .visibility_km = row.given(epw::kVisibility),
                      .wind_m_per_s = row.given(epw::kWindSpeed)};
  // Automatic stations report no more than 10 miles, and 777.7 stands for unlimited.
  if (seen.visibility_km == 777.7) seen.visibility_km = 16.1;
  seen.sees_farther = seen.visibility_km == 16.0 || seen.visibility_km == 16.1;
  if (seen.wind_m_per_s > 0) seen.wind_from_deg = row.given(epw::kWindDirection);
  if (const auto percent = row.given(epw::kHumidity)) seen.humidity = std::min(*percent / 100, 1.0);
  // Down to sea level through the standard atmosphere.
  if (const auto pascals = row.given(epw::kPressure))
    seen.pressure_hpa = *pascals / 100 / std::pow(1 - 2.25577e-5 * elevation_m, 5.25588);
  // The broadband depth is that at 700 nm (Molineaux and others, 1998). Files without one also write 0.
  constexpr double kRuralAngstromExponent = 1.13;
  if (const double depth = row.given(epw::kAerosolDepth).value_or(0); depth > 0)
    seen.aerosol_optical_depth = depth * std::pow(700.0 / 550, kRuralAngstromExponent);
  read_weather_codes(row, seen);
  read_gauge(row, seen);
  return seen;
}

}  // namespace

class WeatherFile::Rows {
 public:
  Rows(std::string text, std::string name) : text_(std::move(text)), name_(std::move(name)) {
    CsvScanner scanner = find_location(text_, name_);
    read_location(EpwLine(scanner, name_));
    for (scanner.skip_line(); !scanner.at_end(); scanner.skip_line()) {
      const EpwLine line(scanner, name_);
      const auto& [cells, number, fault] = line.record();
      if (rows_.empty() && !read_csv_number(line.text(0))) {
        read_heading(line);
      } else if (!fault.empty()) {
        line.refuse(fault);
      } else if (!std::ranges::all_of(cells, &std::string::empty)) {
        if (rows_.empty()) width_ = cells.size();
        if (rows_.size() == kMostRows) line.refuse(formatted("at most {} rows are accepted", kMostRows));
        rows_.push_back({stamp_of(line), scanner});
      }
    }
    if (rows_.empty()) throw InputError(formatted("{}: there is a header, but no rows below it", name_));
    range_ = formatted("{} to {}", text_of(rows_.front().stamp), text_of(rows_.back().stamp));
    std::ranges::stable_sort(rows_, {}, &Row::in_any_year);
  }

  [[nodiscard]] const Place& place() const { return place_; }
  [[nodiscard]] minutes utc_offset() const { return utc_offset_; }

  [[nodiscard]] Observation at(Time time) const {
    // A row holds the instant of its stamp, and so does the next one if there is no such row.
    const Time before = time - Time::duration(1);
    const Stamp wanted = stamp_at(before);
    const Row* row = find(wanted);
    if (row == nullptr) row = find(stamp_at(time));
    if (row == nullptr) {
      throw InputError(
          formatted("{}: it has no row for {}; its rows run from {}", name_, text_of(wanted), range_));
    }
    const EpwLine line(row->start, name_);
    const std::size_t width = line.record().cells.size();
    if (const std::size_t needed = std::max(width_, epw::kCeiling.index + 1);
        width < needed || width > width_)
      line.refuse(formatted("the row has {} fields; it must have {}", width, needed));
    Observation seen = observation_of(line, place_.height_m);
    if (!seen.clouds) {
      const Time middle = before - since_midnight(before) + wanted.end - step_ / 2;
      seen.clouds = cover_from_beam(line, sun_position(place_, middle).bearing.elevation_deg);
    }
    return seen;
  }

 private:
  static constexpr std::size_t kMostRows = 2'000'000;

  struct Stamp {
    Date date;
    minutes end;  ///< Of the row's interval, after midnight.
  };

  struct Row {
    Stamp stamp;
    CsvScanner start;

    [[nodiscard]] std::pair<std::chrono::month_day, minutes> in_any_year() const {
      return {stamp.date.month() / stamp.date.day(), stamp.end};
    }
  };

  void read_location(const EpwLine& line) {
    place_ = {line.number(epw::kLatitude), line.number(epw::kLongitude), line.number(epw::kElevation)};
    rows_offset_ = utc_offset_ = minutes(std::lround(60 * line.number(epw::kZone)));
  }

  void read_heading(const EpwLine& line) {
    if (line.text(0) == "data periods") step_ = minutes(60 / line.integer(epw::kRowsPerHour));
    // PVGIS writes this comment, and stamps its rows in UTC whatever zone it names.
    if (line.text(1).starts_with("irradiance time offset")) rows_offset_ = {};
  }

  /// Hourly files give the minute as 0 or as 60.
  [[nodiscard]] Stamp stamp_of(const EpwLine& line) const {
    const std::chrono::year year(line.integer(epw::kYear));
    const int month = line.integer(epw::kMonth);
    const Date date = year / month / line.integer(epw::kDay);
    const int hour = line.integer(epw::kHour);
    const int minute = step_ < minutes(60) ? line.integer(epw::kMinute) : 0;
    return {date, minutes(60 * (hour - 1) + (minute == 0 ? 60 : minute))};
  }

  [[nodiscard]] Time::duration since_midnight(Time time) const {
    return time + rows_offset_ - std::chrono::floor<std::chrono::days>(time + rows_offset_);
  }

  [[nodiscard]] Stamp stamp_at(Time time) const {
    return {std::chrono::floor<std::chrono::days>(time + rows_offset_),
            (since_midnight(time) / step_ + 1) * step_};
  }

  [[nodiscard]] const Row* find(const Stamp& wanted) const {
    const auto years = std::ranges::equal_range(
        rows_, std::pair{wanted.date.month() / wanted.date.day(), wanted.end}, {}, &Row::in_any_year);
    if (years.empty()) return nullptr;
    const auto same = std::ranges::find(years, wanted.date, [](const Row& row) { return row.stamp.date; });
    return same == years.end() ? &years.front() : &*same;
  }

  [[nodiscard]] std::string text_of(const Stamp& stamp) const {
    const auto clock = [](minutes time) {
      return formatted("{:02}:{:02}", time.count() / 60, time.count() % 60);
    };
    return formatted("{:02}-{:02} {}-{} {}", static_cast<unsigned>(stamp.date.month()),
                     static_cast<unsigned>(stamp.date.day()), clock(stamp.end - step_), clock(stamp.end),
                     rows_offset_ == utc_offset_ ? "standard time" : "UTC");
  }

  std::string text_;
  std::string name_;
  Place place_;
  minutes utc_offset_{};
  minutes rows_offset_{};
  minutes step_{60};
  std::size_t width_ = 0;
  std::vector<Row> rows_;  ///< In the order of a year. They point into the text.
  std::string range_;      ///< From the file's first row to its last.
};

WeatherFile::WeatherFile(std::string epw, std::string name)
    : rows_(std::make_shared<const Rows>(std::move(epw), std::move(name))) {}

const Place& WeatherFile::place() const { return rows_->place(); }

minutes WeatherFile::utc_offset() const { return rows_->utc_offset(); }

Observation WeatherFile::at(Time time) const { return rows_->at(time); }

WeatherFile read_epw(const std::filesystem::path& path) {
  return WeatherFile(read_text_file(path, kMaxWeatherFileBytes), path.string());
}

}  // namespace welkin
