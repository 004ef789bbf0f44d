#pragma once

// Between C++ and JavaScript. web/src/core.ts declares the other side.

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <exception>
#include <initializer_list>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "welkin/light.hpp"
#include "welkin/place.hpp"
#include "welkin/time.hpp"

namespace welkin::web {

using emscripten::val;

struct Field {
  template <class T>
  Field(const char* field_name, const T& held) : name(field_name), value(held) {}

  const char* name;
  val value;
};

[[nodiscard]] val object(std::initializer_list<Field> fields);

template <class Range, class Convert>
[[nodiscard]] val array_of(const Range& items, const Convert& convert) {
  val list = val::array();
  for (int i = 0; const auto& item : items) list.set(i++, convert(item));
  return list;
}

/// A Uint8Array of its own: a view of the module's memory is lost when that grows.
[[nodiscard]] val copy_of(std::span<const std::byte> bytes);

/// As many as a Uint8Array holds whole.
template <class Item>
[[nodiscard]] std::vector<Item> items_of(const val& bytes) {
  std::vector<Item> items(bytes["length"].as<std::size_t>() / sizeof(Item));
  const std::size_t size = items.size() * sizeof(Item);
  auto* first = static_cast<std::uint8_t*>(static_cast<void*>(items.data()));
  val(emscripten::typed_memory_view(size, first)).call<void>("set", bytes.call<val>("subarray", 0, size));
  return items;
}

[[nodiscard]] val to_js(std::string_view text);
[[nodiscard]] val to_js(const Vec3& vector);
[[nodiscard]] val to_js(const Rgb& color);
[[nodiscard]] val to_js(const Bearing& bearing);
[[nodiscard]] val to_js(const Beam& beam);
[[nodiscard]] val to_js(Time time);

[[nodiscard]] inline bool is_given(const val& value) { return !value.isUndefined() && !value.isNull(); }
/// NaN unless it is a number.
[[nodiscard]] double number_of(const val& value);
[[nodiscard]] std::string text_of(const val& value);
/// These throw InputError, naming the field.
[[nodiscard]] int integer_of(const val& value, std::string_view field);
[[nodiscard]] Vec3 vector_of(const val& value, std::string_view field);

/// An Error, for JavaScript to throw.
[[nodiscard]] val failure_of(const std::exception& error);

template <auto function>
struct Guarded;

/// An exception that left the module would not give its stack back, so errors are returned.
template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Guarded<function> {
  static val call(Arguments... arguments) {
    try {
      if constexpr (std::is_void_v<Result>) {
        function(arguments...);
        return val::undefined();
      } else {
        return val(function(arguments...));
      }
    } catch (const std::exception& error) {
      return failure_of(error);
    }
  }
};

template <auto function>
void offer(const char* name) {
  emscripten::function(name, &Guarded<function>::call);
}

/// Calls a function of web/src/host.ts.
template <class... Arguments>
val ask_host(const char* name, const Arguments&... arguments) {
  return val::module_property("host").call<val>(name, arguments...);
}

}  // namespace welkin::web
