// Linear blends of the view's tables for a run of pixels. Highway includes this file once for each
// instruction set.

#include "cpu/pack-inl.hpp"
#include "cpu/view_tables.hpp"

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

using Ints = hn::ScalableTag<std::int32_t>;

/// Neighbouring entries of a table, with their weights.
template <int kCount>
struct Footprint {
  Lanes first;
  std::array<int, kCount> offsets;
  std::array<Lanes, kCount> weights;

  /// With one more axis, whose entries are `stride` apart.
  [[nodiscard]] Footprint<2 * kCount> across(const realtime::LinearTaps<Lanes>& taps, int stride) const {
    Footprint<2 * kCount> result;
    result.first = first + taps.first * stride;
    for (int i = 0; i < kCount; ++i) {
      result.offsets[i] = offsets[i];
      result.offsets[kCount + i] = offsets[i] + stride;
      result.weights[kCount + i] = weights[i] * taps.fraction;
      result.weights[i] = weights[i] - result.weights[kCount + i];
    }
    return result;
  }
};

inline Footprint<2> along(const realtime::LinearTaps<Lanes>& taps, int stride) {
  return Footprint<1>{0, {0}, {1}}.across(taps, stride);
}

inline std::array<float, 1> values_of(float value) { return {value}; }
inline std::array<float, 4> values_of(const Float4& texel) { return {texel.x, texel.y, texel.z, texel.w}; }
inline std::array<float, 3> values_of(const realtime::Slice& slice) {
  return {slice.depth_root.x, slice.depth_root.y, slice.depth_root.z};
}
inline std::array<float, 3> values_of(const realtime::RowEnd& end) {
  return {end.depth.x, end.depth.y, end.depth.z};
}
inline std::array<float, 9> values_of(const realtime::GroundLight& light) {
  const auto& [sky, beam, seen] = light;
  return {sky.x, sky.y, sky.z, beam.x, beam.y, beam.z, seen.x, seen.y, seen.z};
}

/// Pixels side by side nearly always share their entries. So this takes one lane's, serves every lane that
/// has the same, and repeats, which is several times faster than gathering.
template <class Entry, int kCount>
auto filter(const std::vector<Entry>& table, const Footprint<kCount>& footprint) {
  constexpr std::size_t kChannels = std::tuple_size_v<decltype(values_of(table[0]))>;
  const Ints ints;
  // A NaN must not become an address.
  const int last = static_cast<int>(table.size()) - 1 - footprint.offsets.back();
  const auto firsts =
      hn::Clamp(hn::ConvertTo(ints, footprint.first.v[0]), hn::Zero(ints), hn::Set(ints, last));
  std::array<std::int32_t, Lanes::kLanes> lanes;
  hn::StoreU(firsts, ints, lanes.data());

  std::array<Lanes, kChannels> result{};
  auto pending = hn::FirstN(ints, Lanes::kLanes);
  for (int first = lanes[0];; first = lanes[hn::FindKnownFirstTrue(ints, pending)]) {
    const auto same = hn::Eq(firsts, hn::Set(ints, first));
    HWY_UNROLL(9)
    for (std::size_t channel = 0; channel < kChannels; ++channel) {
      Lanes sum = footprint.weights[0] * values_of(table[first])[channel];
      HWY_UNROLL(8)
      for (int i = 1; i < kCount; ++i) {
        sum += footprint.weights[i] * values_of(table[first + footprint.offsets[i]])[channel];
      }
      result[channel] = select(result[channel], sum, {hn::RebindMask(hn::ScalableTag<float>(), same)});
    }
    pending = hn::AndNot(same, pending);
    if (hn::AllFalse(ints, pending)) return result;
  }
}

inline Lanes picked(const Lanes& numbers, hn::Vec<Ints> offsets) {
  Lanes result;
  result.v[0] = hn::TableLookupLanes(numbers.v[0], hn::IndicesFromVec(hn::ScalableTag<float>(), offsets));
  return result;
}

/// Picks among as many numbers as there are lanes.
inline Lanes lanes_from(const float* numbers, hn::Vec<Ints> offsets) {
  return picked(Lanes::load(numbers), offsets);
}

/// `filter` for a table of numbers. Those that a run needs mostly fit into one vector.
inline Lanes blend(const std::vector<float>& table, const realtime::LinearTaps<Lanes>& taps) {
  const hn::RebindToUnsigned<Ints> words;
  const auto firsts = hn::ConvertTo(Ints(), taps.first.v[0]);
  const int last_start = static_cast<int>(table.size()) - 1 - Lanes::kLanes;
  const int start =
      std::min(std::max(hn::GetLane(firsts), Lanes::kLanes / 2) - Lanes::kLanes / 2, last_start);
  const auto offsets = hn::Sub(firsts, hn::Set(Ints(), start));
  if (!hn::AllTrue(words, hn::Lt(hn::BitCast(words, offsets), hn::Set(words, Lanes::kLanes))))
    return filter(table, along(taps, 1))[0];
  return mix(lanes_from(&table[start], offsets), lanes_from(&table[start + 1], offsets), taps.fraction);
}

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
