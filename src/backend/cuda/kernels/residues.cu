// Scales lines to integers, and writes a plane of int8 residues for each modulus, or two for complex data.
// With MAGNITUDES it writes one plane, of magnitudes rounded down.
//
// A block takes 32 lines by 128 values of k, and pads with zeros. A thread takes every eighth value and stores its
// sixteen together. That reorders k, but in A and B alike.

struct Modulus {
  float value, inverse;
  // For x and for s x, where s s = -1: what each byte of x + 2^63 is worth, and then what the 2^63 is.
  u32 weights[2][2];
  int offsets[2];
};

struct Work {
  Lines lines;
  signed char *planes;
  i64 pitch, plane_bytes;
  double limit;
  int moduli;
  u32 depth_tiles;
  Modulus table[16];
};

// Small integers added to this float appear in its low bits.
constexpr float SHIFTER = 0x1.8p23f;

// A number that is congruent to the part's integer, and below 2^19.
int congruent(u64 biased, const Modulus &modulus, int part) {
  int sum;
  asm("dp4a.u32.s32 %0, %1, %2, %3;" : "=r"(sum) : "r"(u32(biased)), "r"(modulus.weights[part][0]), "r"(modulus.offsets[part]));
  asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(u32(biased >> 32)), "r"(modulus.weights[part][1]));
  return sum;
}

// The residue nearest zero, in the low byte.
u32 reduce(int number, const Modulus &modulus) {
  float shifted = __int_as_float(number + __float_as_int(SHIFTER));
  float quotient = __fmaf_rn(shifted - SHIFTER, modulus.inverse, SHIFTER) - SHIFTER;
  return __float_as_uint(__fmaf_rn(quotient, -modulus.value, shifted));
}

template <class Byte> void store_sixteen(signed char *place, Byte byte) {
  Chunk<u32, 4> words;
#pragma unroll
  for (int at = 0; at < 16; at += 4)
    words.values[at / 4] = __byte_perm(__byte_perm(byte(at), byte(at + 1), 0x40), __byte_perm(byte(at + 2), byte(at + 3), 0x40), 0x5410);
  *(Chunk<u32, 4> *)place = words;
}

extern "C" __global__ void __launch_bounds__(256, 2) residues(const __grid_constant__ Work work) {
  await_earlier_kernels();
  int share = (DEEP ? threadIdx.x : threadIdx.x / 8) % 8, near = DEEP ? threadIdx.x / 8 : threadIdx.x % 8 + threadIdx.x / 64 * 8;
  int line = blockIdx.x / work.depth_tiles * 32 + near, start = blockIdx.x % work.depth_tiles * 128;
  Chunk<Input, PARTS, sizeof(Input)> elements[16];
#pragma unroll
  for (int at = 0; at < 16; at++) elements[at] = work.lines.at(line, start + share + 8 * at);
  Norms norms = line < work.lines.count ? work.lines.norms[line] : Norms{};
  signed char *place = work.planes + line * work.pitch + start + 16 * share;

  if (MAGNITUDES) {
    // The larger part is no more than the modulus.
    double scale = norms.magnitude_scale();
    return store_sixteen(place, [&](int at) {
      return min(__double2uint_rz(fmax(fabs(elements[at].values[0]), fabs(elements[at].values[PARTS - 1])) * scale), 127u);
    });
  }
  double scale = power_of_two(norms.exponent(work.limit));
  u64 integers[16][PARTS];
#pragma unroll
  for (int at = 0; at < 16; at++)
    for (int part = 0; part < PARTS; part++)
      integers[at][part] = u64(__double2ll_rn(elements[at].values[part] * (part && work.lines.conjugated ? -scale : scale))) ^ 1ull << 63;
#pragma unroll 1
  for (int index = 0; index < work.moduli; index++) {
    const Modulus &modulus = work.table[index];
    int terms[16][2] = {};
#pragma unroll
    for (int at = 0; at < 16; at++)
      for (int part = 0; part < PARTS; part++) terms[at][part] = congruent(integers[at][part], modulus, part);
    // a + bi becomes a + s b and a - s b, which multiply separately.
#pragma unroll
    for (int half = 0; half < PARTS; half++, place += work.plane_bytes)
      store_sixteen(place, [&](int at) { return reduce(terms[at][0] + (half ? -terms[at][1] : terms[at][1]), modulus); });
  }
}
