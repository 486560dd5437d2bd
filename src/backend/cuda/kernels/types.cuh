// What every kernel uses: the element types, and its first statement. NVRTC has no headers to rely on, so the 16-bit types
// are built on PTX.

using u32 = unsigned;
using u64 = unsigned long long;
using i64 = long long;

// On Hopper a kernel is started while the one before it ends. It must not touch global memory until this returns.
void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

template <class T> T &in_global(u64 address) { return *(T *)__cvta_global_to_generic(address); }

template <bool CONDITION, class Then, class Else> struct Choose { using Type = Then; };
template <class Then, class Else> struct Choose<false, Then, Else> { using Type = Else; };
template <bool CONDITION, class Then, class Else> using If = typename Choose<CONDITION, Then, Else>::Type;

struct f16 {
  unsigned short bits;
  f16() = default;
  explicit f16(float value) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); }
  explicit f16(double value) { asm("cvt.rn.f16.f64 %0, %1;" : "=h"(bits) : "d"(value)); }
  operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
};

struct bf16 {
  unsigned short bits;
  bf16() = default;
  explicit bf16(float value) {
#if __CUDA_ARCH__ >= 800
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#else
    u32 wide = __float_as_uint(value);
    bits = value != value ? 0x7fff : (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
#endif
  }
  // Rounding to odd first makes the two roundings act as one.
  explicit bf16(double value)
      : bf16(__uint_as_float(__float_as_uint(__double2float_rz(value)) | (__double2float_rz(value) != value))) {}
  operator float() const { return __uint_as_float(u32(bits) << 16); }
};

// `DataType` in Rust is precision + 4 * complex. An element is PARTS values of `Real`.
template <int TYPE> struct Stored {
  using Real = If<TYPE % 4 == 0, double, If<TYPE % 4 == 1, float, If<TYPE % 4 == 2, f16, bf16>>>;
  static constexpr int PARTS = 1 + TYPE / 4;
  static constexpr int BYTES = PARTS * sizeof(Real);
};
