// SIMD numbers for the generic formulas. Highway includes this file once for each instruction set.
#if defined(WELKIN_CPU_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WELKIN_CPU_PACK_INL
#undef WELKIN_CPU_PACK_INL
#else
#define WELKIN_CPU_PACK_INL
#endif

#include <hwy/contrib/math/fast_math-inl.h>
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "core/generic.hpp"

// A formula has no instruction set of its own, so Pack's operators can be inlined only once the formula is
// inside a kernel. Flattening the kernel does both.
#define WELKIN_KERNEL HWY_FLATTEN

// The function that HWY_EXPORT made for a Target. A build for one instruction set has a table of one.
#define WELKIN_FOR_TARGET(function, target) \
  HWY_DISPATCH_TABLE(function)[std::size(HWY_DISPATCH_TABLE(function)) > 1 ? (target).index : 0]

#define WELKIN_LANEWISE(Result, signature, expression)      \
  friend HWY_ATTR Result signature {                        \
    Result result;                                          \
    for (int k = 0; k < K; ++k) result.v[k] = (expression); \
    return result;                                          \
  }

HWY_BEFORE_NAMESPACE();
namespace welkin::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D, int K>
struct PackMask {
  std::array<hn::Mask<D>, K> v;

  WELKIN_LANEWISE(PackMask, operator&&(const PackMask & a, const PackMask & b), hn::And(a.v[k], b.v[k]))
  WELKIN_LANEWISE(PackMask, operator||(const PackMask & a, const PackMask & b), hn::Or(a.v[k], b.v[k]))
  WELKIN_LANEWISE(PackMask, operator!(const PackMask & a), hn::Not(a.v[k]))

  friend HWY_ATTR bool any(const PackMask& a)
    requires(K == 1)
  {
    return !hn::AllFalse(D(), a.v[0]);
  }
};

/// K vectors of floats that act as one number.
template <class D, int K>
struct Pack {
  using Mask = PackMask<D, K>;
  static constexpr int kWidth = HWY_MAX_LANES_D(D);
  static constexpr int kLanes = K * kWidth;

  std::array<hn::Vec<D>, K> v;

  Pack() = default;

  template <class T>
    requires std::is_arithmetic_v<T>
  Pack(T value) {  // NOLINT(google-explicit-constructor): formulas mix packs and plain numbers.
    for (int k = 0; k < K; ++k) v[k] = hn::Set(D(), static_cast<float>(value));
  }

  Pack(const Float8& values)  // NOLINT(google-explicit-constructor): likewise.
    requires(kLanes == 8)
      : Pack(load(values.data())) {}

  static Pack load(const float* from) {
    Pack result;
    for (int k = 0; k < K; ++k) result.v[k] = hn::LoadU(D(), from + k * kWidth);
    return result;
  }

  /// `first`, `first + 1`, ...
  static Pack counting(int first) {
    Pack result;
    for (int k = 0; k < K; ++k) result.v[k] = hn::Iota(D(), first + k * kWidth);
    return result;
  }

  void store(float* to) const {
    for (int k = 0; k < K; ++k) hn::StoreU(v[k], D(), to + k * kWidth);
  }

  void store(Float8& to) const
    requires(kLanes == 8)
  {
    store(to.data());
  }

  /// Rounds towards zero.
  void store(std::int32_t* to) const {
    const hn::RebindToSigned<D> ints;
    for (int k = 0; k < K; ++k) hn::StoreU(hn::ConvertInRangeTo(ints, v[k]), ints, to + k * kWidth);
  }

  [[nodiscard]] float sum() const {
    hn::Vec<D> total = v[0];
    for (int k = 1; k < K; ++k) total = hn::Add(total, v[k]);
    return hn::ReduceSum(D(), total);
  }

  Pack& operator+=(const Pack& other) { return *this = *this + other; }
  Pack& operator*=(const Pack& other) { return *this = *this * other; }

  WELKIN_LANEWISE(Pack, operator+(const Pack & a, const Pack & b), hn::Add(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, operator-(const Pack & a, const Pack & b), hn::Sub(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, operator*(const Pack & a, const Pack & b), hn::Mul(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, operator/(const Pack & a, const Pack & b), hn::Div(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, operator-(const Pack & a), hn::Neg(a.v[k]))
  WELKIN_LANEWISE(Mask, operator<(const Pack & a, const Pack & b), hn::Lt(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Mask, operator>(const Pack & a, const Pack & b), hn::Gt(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Mask, operator==(const Pack & a, const Pack & b), hn::Eq(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, min(const Pack& a, const Pack& b), hn::Min(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, max(const Pack& a, const Pack& b), hn::Max(a.v[k], b.v[k]))
  WELKIN_LANEWISE(Pack, abs(const Pack& a), hn::Abs(a.v[k]))
  WELKIN_LANEWISE(Pack, floor(const Pack& a), hn::Floor(a.v[k]))
  WELKIN_LANEWISE(Pack, sqrt(const Pack& a), hn::Sqrt(a.v[k]))
  /// Within 7e-6, for arguments from -87 to 88.
  WELKIN_LANEWISE(Pack, exp(const Pack& a), hn::FastExp<false>(D(), a.v[k]))
  WELKIN_LANEWISE(Pack, log(const Pack& a), hn::Log(D(), a.v[k]))
  WELKIN_LANEWISE(Pack, sin(const Pack& a), hn::Sin(D(), a.v[k]))
  WELKIN_LANEWISE(Pack, cos(const Pack& a), hn::Cos(D(), a.v[k]))
  WELKIN_LANEWISE(Pack, asin(const Pack& a), hn::Asin(D(), a.v[k]))
  WELKIN_LANEWISE(Pack, select(const Pack& if_false, const Pack& if_true, const Mask& condition),
                  hn::IfThenElse(condition.v[k], if_true.v[k], if_false.v[k]))
};

/// One lane for each pixel, column or cell.
using Lanes = Pack<hn::ScalableTag<float>, 1>;

/// One lane for each spectral band.
using Bands = Pack<hn::CappedTag<float, 8>, 8 / HWY_MIN(8, Lanes::kWidth)>;

/// A band broadcasts from memory for nothing, and from a register for two shuffles.
inline Float8 in_memory(const Bands& bands) {
  Float8 values;
  bands.store(values);
  HWY_FENCE;
  return values;
}

}  // namespace welkin::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
