// The time zones, from the browser's Intl.

#include "astronomy/zone.hpp"

#include "bridge.hpp"
#include "core/format.hpp"
#include "core/text.hpp"
#include "welkin/error.hpp"

namespace welkin {

std::chrono::seconds zone_offset(std::string_view zone, Time time) {
  const web::val seconds = web::ask_host("zoneOffset", web::to_js(zone), web::to_js(time));
  if (!web::is_given(seconds))
    throw InputError(formatted("unknown time zone {}; give an IANA name such as Europe/Zurich", quote(zone)));
  return std::chrono::seconds(seconds.as<int>());
}

LocalOffsets zone_offsets(std::string_view zone, LocalTime local) {
  using std::chrono::seconds;
  // No offset reaches a day, and clocks do not change twice in two.
  const auto as_utc = std::chrono::floor<seconds>(Time(local.time_since_epoch()));
  std::chrono::sys_seconds early = as_utc - std::chrono::days(1);
  std::chrono::sys_seconds late = as_utc + std::chrono::days(1);
  const seconds before = zone_offset(zone, early);
  const seconds after = zone_offset(zone, late);
  while (before != after && late - early > seconds(1)) {
    const auto middle = early + (late - early) / 2;
    (zone_offset(zone, middle) == before ? early : late) = middle;
  }
  if (as_utc < late + std::min(before, after)) return {.before = before, .after = before};
  if (as_utc >= late + std::max(before, after)) return {.before = after, .after = after};
  return {.before = before, .after = after, .change = late};
}

}  // namespace welkin
