#pragma once

// Places as people type them: 35.68N, S33°52.1', 35°40'48"N, 35:40:48, N 35 40 48. Ranges are left to the
// caller. Each InputError is a clause about the text, which it does not repeat.

#include <cstdint>
#include <string>
#include <string_view>

namespace welkin {

enum class Coordinate : std::uint8_t { kLatitude, kLongitude };

/// In degrees, north or east. A comma in it is a decimal mark.
[[nodiscard]] double read_coordinate(std::string_view text, Coordinate coordinate);

struct PlaceText {
  double latitude_deg = 0;
  double longitude_deg = 0;
  std::string height_m;  ///< What follows them, without a unit. It may be empty.
};

/// The latitude comes first, unless letters say otherwise.
[[nodiscard]] PlaceText read_place_text(std::string_view text);

}  // namespace welkin
