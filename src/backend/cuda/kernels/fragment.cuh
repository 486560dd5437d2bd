// The tile engine's arithmetic: fragments from shared memory, and their products on the tensor cores.
//
// The instruction multiplies 16 lines by 8 lines. Columns of op(B) take the side of 16 and rows of op(A) the side of
// 8, so m, which is a DFT code's block size, is padded least, and a lane's sums are neighbours in C.
// Full-precision data, f32 too, goes through the f64 units. Reduced 32-bit data and complex 16-bit data go through tf32.

constexpr bool ON_F64 = sizeof(Input) >= 4 && !REDUCED, ON_HALVES = BYTES == 2;
using Word = If<ON_F64, double, u32>;
using Accumulator = If<ON_F64, double, float>;
constexpr int STEP = ON_HALVES ? 16 : 8;  // values of k in one instruction

// In c64, one load gives both parts in neighbouring registers. To leave them there, a b is summed as Re a b + Im a (i b):
// the instruction's halves of k are the parts of a, and its halves of 16 lines are those of the sum. That loads more of
// B, so it pays only where a warp has many rows.
#define PAIRED (INPUT == 4 && WARP_M >= 24)

Word to_word(Input value) {
  if constexpr (ON_F64) return value;
  u32 word = __float_as_uint(value);
  if (sizeof(Input) == 4) asm("cvt.rn.tf32.f32 %0, %1;" : "=r"(word) : "f"(float(value)));
  return word;
}

double negated(double word, u32 does) { return __hiloint2double(__double2hiint(word) ^ does << 31, __double2loint(word)); }
u32 negated(u32 word, u32 does) { return word ^ does << 31; }

// 8 * GROUPS lines by STEP values of k, spread over a warp.
template <int GROUPS> struct Fragment {
  // A paired fragment of B has two more parts: those of i B.
  Word words[PAIRED ? 2 * GROUPS : PARTS][2 * GROUPS];

  // Where this lane reads, from the fragment's corner.
  template <class Panel> static int lane_offset() {
    int lane = threadIdx.x % 32;
    if (!ON_HALVES) return Panel::offset(lane / 4, lane % 4);
    int square = lane / 8 % (2 * GROUPS);
    return Panel::offset(square % GROUPS * 8, square / GROUPS * 8) + lane % 8 * Panel::PITCH;
  }

  template <class Panel> void load(const char *place) {
    if constexpr (ON_HALVES) {
      u32 address = __cvta_generic_to_shared(place), *word = (u32 *)words[0];
#define LOAD_SQUARES(TRANSPOSE)                                                                     \
  if constexpr (GROUPS == 1)                                                                        \
    asm volatile("ldmatrix.sync.aligned.m8n8.x2" TRANSPOSE ".shared.b16 {%0, %1}, [%2];"            \
                 : "=r"(word[0]), "=r"(word[1]) : "r"(address) : "memory");                         \
  else                                                                                              \
    asm volatile("ldmatrix.sync.aligned.m8n8.x4" TRANSPOSE ".shared.b16 {%0, %1, %2, %3}, [%4];"    \
                 : "=r"(word[0]), "=r"(word[1]), "=r"(word[2]), "=r"(word[3]) : "r"(address) : "memory");
      if constexpr (Panel::IS_DEEP) {
        LOAD_SQUARES("")
      } else {
        LOAD_SQUARES(".trans")
      }
    } else {
#pragma unroll
      for (int index = 0; index < 2 * GROUPS; index++) {
        const char *address = place + Panel::offset(index % GROUPS * 8, index / GROUPS * 4);
        auto element = *(const Chunk<Input, PARTS> *)address;
#pragma unroll
        for (int part = 0; part < PARTS; part++) words[part][index] = to_word(element.values[part]);
        if constexpr (PAIRED && GROUPS == 2) {
          // Loaded again, or the compiler would copy them into place before every use.
          auto parts = (const volatile Word *)address;
          if (CONJUGATED_B) words[0][index] = parts[0], words[1][index] = negated(parts[1], true);
          words[2][index] = negated(parts[1], CONJUGATED_A == CONJUGATED_B), words[3][index] = negated(parts[0], CONJUGATED_A);
        }
      }
    }
  }
};

void multiply_add(double (&sums)[4], const double (&b)[4], double a0, double a1) {
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
      : "d"(b[0]), "d"(b[1]), "d"(b[2]), "d"(b[3]), "d"(a0), "d"(a1));
}

void multiply_add(float (&sums)[4], const u32 (&b)[4], u32 a0, u32 a1) {
#define MULTIPLY_ADD(SHAPE, TYPE)                                                                                   \
  asm("mma.sync.aligned." SHAPE ".row.col.f32." TYPE "." TYPE ".f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, " \
      "{%0, %1, %2, %3};"                                                                                           \
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])                                                  \
      : "r"(b[0]), "r"(b[1]), "r"(b[2]), "r"(b[3]), "r"(a0), "r"(a1));
  if constexpr (!ON_HALVES) {
    MULTIPLY_ADD("m16n8k8", "tf32")
  } else if constexpr (INPUT == 2) {
    MULTIPLY_ADD("m16n8k16", "f16")
  } else {
    MULTIPLY_ADD("m16n8k16", "bf16")
  }
}

// sums += a b, as one real product or four, with each conjugation a change of sign on the smaller fragment.
// The LEFT or the RIGHT eight columns may be unwanted, which saves instructions where they are paired.
template <bool LEFT = true, bool RIGHT = true> void multiply_add(Accumulator (&sums)[PARTS][4], const Fragment<1> &a, const Fragment<2> &b) {
#if PAIRED
#pragma unroll
  for (int index = 0; index < 4; index++) {
    if (!(index % 2 ? RIGHT : LEFT)) continue;
    double *re = sums[0] + index % 2 * 2, *im = sums[1] + index % 2 * 2, both[] = {re[0], re[1], im[0], im[1]};
    multiply_add(both, {b.words[0][index], b.words[1][index], b.words[2][index], b.words[3][index]}, a.words[0][index / 2], a.words[1][index / 2]);
    re[0] = both[0], re[1] = both[1], im[0] = both[2], im[1] = both[3];
  }
#else
#pragma unroll
  for (int b_part = 0; b_part < PARTS; b_part++)
#pragma unroll
    for (int a_part = 0; a_part < PARTS; a_part++) {
      bool negative = (a_part && b_part) ^ (a_part && CONJUGATED_A) ^ (b_part && CONJUGATED_B);
      const Word(&word)[2] = a.words[a_part];
      multiply_add(sums[a_part ^ b_part], b.words[b_part], negated(word[0], negative), negated(word[1], negative));
    }
#endif
}
