#include "astronomy/time_text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <utility>

#include "core/format.hpp"
#include "core/text.hpp"
#include "welkin/error.hpp"

namespace welkin {
namespace {

namespace chrono = std::chrono;

constexpr std::array<std::string_view, 12> kMonths = {"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

/// By hand, because std::chrono::parse takes one fixed format and cannot say what is wrong with a text.
class TimeReader {
 public:
  TimeReader(std::string_view text, std::string_view example)
      : text_(text), example_(example), lower_(to_lower(trim(text))) {}

  TimeText read() {
    TimeText result{.date = read_date()};
    if (rest().empty()) return result;
    if (take_any("t_, ").empty()) fail();
    result.time_of_day = read_clock();
    if (!rest().empty()) result.offset = read_offset();
    if (!rest().empty()) fail();
    return result;
  }

 private:
  [[noreturn]] void fail(std::string_view reason) const {
    throw InputError(formatted("{} {}", quote(text_), reason));
  }
  [[noreturn]] void fail() const { fail(formatted("is not understood; write it like {}", example_)); }

  [[nodiscard]] std::string_view rest() const { return std::string_view(lower_).substr(position_); }

  bool take(std::string_view word) {
    if (!rest().starts_with(word)) return false;
    position_ += word.size();
    return true;
  }

  std::string_view take_any(std::string_view characters, std::size_t most = std::string_view::npos) {
    const std::string_view run = rest().substr(0, std::min(most, rest().find_first_not_of(characters)));
    position_ += run.size();
    return run;
  }

  [[nodiscard]] int number(std::string_view digits) const {
    int value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc{}) fail();
    return value;
  }

  int take_two_digits() {
    const std::string_view digits = take_any(kDigits, 2);
    if (digits.size() != 2) fail();
    return number(digits);
  }

  /// The number of an English month's name or abbreviation, or 0.
  static int month_named(std::string_view word) {
    const auto is_named = [&](std::string_view name) { return to_lower(name).starts_with(word); };
    const auto index = std::ranges::find_if(kMonths, is_named) - kMonths.begin();
    return word.size() < 3 || index == std::ssize(kMonths) ? 0 : static_cast<int>(index) + 1;
  }

  [[nodiscard]] int month_number(std::string_view field) const {
    const int named = month_named(field);
    return named != 0 ? named : number(field);
  }

  std::string_view take_date_field() {
    const std::string_view digits = take_any(kDigits);
    return digits.empty() ? take_any(kLetters) : digits;
  }

  Date read_date() {
    constexpr std::string_view kSeparators = "-/., ";
    const std::string_view first = take_date_field();
    if (first.size() == 8 && month_named(first) == 0) {
      return checked_date(first.substr(0, 4), number(first.substr(4, 2)), number(first.substr(6)));
    }
    if (first.size() == 5 && lower_.find_first_not_of("0123456789.,") == std::string::npos) {
      fail(
          formatted("looks like a spreadsheet's day count, which may start in 1900 or 1904; write it like {}",
                    example_));
    }
    const bool dotted = take_any(kSeparators).starts_with('.');
    const std::string_view second = take_date_field();
    take_any(kSeparators);
    const std::string_view third = take_any(kDigits);

    if (month_named(first) != 0) return checked_date(third, month_named(first), number(second));
    if (first.size() > 2) return checked_date(first, month_number(second), number(third));
    // Wherever dates are written with dots, the day comes first.
    if (dotted || month_named(second) != 0) return checked_date(third, month_number(second), number(first));
    return date_in_either_order(third, number(first), number(second));
  }

  [[nodiscard]] Date date_in_either_order(std::string_view year, int first, int second) const {
    const Date date = checked_date(year, std::min(first, second), std::max(first, second));
    if (first != second && std::max(first, second) <= 12) {
      fail(formatted(
          "may have the day or the month first; write the date as {0}-{2:02}-{1:02} or {0}-{1:02}-{2:02}",
          year, first, second));
    }
    return date;
  }

  [[nodiscard]] Date checked_date(std::string_view year_digits, int month, int day) const {
    const chrono::year year{number(year_digits)};
    if (year_digits.size() != 4) fail(formatted("needs a year of four digits; write it like {}", example_));
    if (month < 1 || month > 12)
      fail(formatted("has no month {}; write year, month and day, like {}", month, example_));
    const auto last = static_cast<unsigned>((year / month / chrono::last).day());
    if (day < 1 || std::cmp_greater(day, last)) {
      fail(formatted("does not exist: {} {} has days 1 to {}", kMonths.at(month - 1), year_digits, last));
    }
    return year / month / day;
  }

  Time::duration read_clock() {
    int hour = number(take_any(kDigits, 2));
    int minute = 0;
    int second = 0;
    chrono::microseconds fraction{};
    if (next_clock_field()) {
      minute = take_two_digits();
      if (next_clock_field()) {
        second = take_two_digits();
        if (take(".") || take(",")) fraction = read_fraction();
      }
    }
    skip_spaces();
    if (const bool afternoon = take("pm"); afternoon || take("am")) {
      if (hour < 1 || hour > 12) fail("has AM or PM, so its hour must be from 1 to 12");
      hour = hour % 12 + (afternoon ? 12 : 0);
      skip_spaces();
    }
    // 24:00 ends a day. A leap second, which Time does not count, is read as the second after it.
    const Time::duration clock =
        chrono::hours{hour} + chrono::minutes{minute} + chrono::seconds{second} + fraction;
    if (minute > 59 || second > (minute == 59 ? 60 : 59) || (hour > 23 && clock != chrono::hours{24})) {
      fail("does not exist: a clock runs from 00:00:00 to 23:59:59");
    }
    return clock;
  }

  /// Unicode's locale data puts a narrow no-break space before AM and PM.
  void skip_spaces() {
    take_any(" ");
    take("\u202f");
  }

  bool next_clock_field() { return take(":") || rest().find_first_of(kDigits) == 0; }

  chrono::microseconds read_fraction() {
    std::string digits(take_any(kDigits));
    if (digits.empty()) fail();
    digits.resize(6, '0');
    return chrono::microseconds{number(digits)};
  }

  chrono::minutes read_offset() {
    if (take("z")) return {};
    if ((take("utc") || take("gmt") || take("ut")) && rest().empty()) return {};
    if (rest().find_first_of(kLetters) == 0) {
      fail("ends in a name; end it with Z or an offset such as +02:00, or give an IANA zone separately");
    }
    skip_spaces();
    const bool west = take("-") || take("\u2212");
    if (!west && !take("+")) fail();
    const int hours = number(take_any(kDigits, 2));
    const int minutes = next_clock_field() ? take_two_digits() : 0;
    if (hours > 15 || minutes > 59) fail("has an offset that no zone has; offsets run from -15:59 to +15:59");
    return chrono::minutes{(west ? -1 : 1) * (hours * 60 + minutes)};
  }

  std::string_view text_;
  std::string_view example_;
  std::string lower_;
  std::size_t position_ = 0;
};

}  // namespace

TimeText read_time_text(std::string_view text, std::string_view example) {
  return TimeReader(text, example).read();
}

}  // namespace welkin
