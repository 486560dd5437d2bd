// A batch of products C = alpha op(A) op(B) + beta C, in any of its forms. Arrays are in the order A, B, C.

using Input = Stored<INPUT>::Real;
using Output = Stored<OUTPUT>::Real;
constexpr int PARTS = Stored<INPUT>::PARTS;
// The precision that alpha and beta are applied in.
using Sum = If<sizeof(Output) == 8, double, float>;

// Values that move as one access of WIDTH bytes, or as several where they are wider than that.
template <class Real, int COUNT, int WIDTH = COUNT * sizeof(Real)> struct alignas(WIDTH < 16 ? WIDTH : 16) Chunk {
  Real values[COUNT];
};

// Division of numbers below 2^31 by a constant that the host has prepared.
struct Divisor {
  u32 value, multiplier, shift;

  // Divides `number`, and returns the remainder.
  u32 take(u32 &number) const {
    u32 quotient = (__umulhi(number, multiplier) + number) >> shift, remainder = number - quotient * value;
    number = quotient;
    return remainder;
  }
};

struct Product {
  i64 m, n, k;
  u64 addresses[3];
  i64 leading_dimensions[3];
};

struct Batch {
  Product product;  // for a plan, the largest sizes and the arrays that its offsets count into
  i64 strides[3];
  i64 count;
  const Product *table;  // a plan's members, or null
  double alpha[2], beta[2];
  int indirect;  // whether the addresses are those of arrays of addresses
  int transposed[2], conjugated[2];
  int triangle;  // 1 for the lower, -1 for the upper, 0 for all of C

  template <class Index> Product member(Index index) const {
    Product member = product;
    if (table) member = table[index], member.k = min(member.k, product.k);
#pragma unroll
    for (int operand = 0; operand < 3; operand++) {
      int bytes = operand < 2 ? Stored<INPUT>::BYTES : Stored<OUTPUT>::BYTES;
      u64 offset = table ? member.addresses[operand] : index * strides[operand];
      member.addresses[operand] = product.addresses[operand] + offset * bytes;
      // With k = 0 the inputs' arrays need not exist.
      if (indirect && (operand == 2 || product.k > 0))
        member.addresses[operand] = __ldg((const u64 *)product.addresses[operand] + index);
    }
    return member;
  }

  bool reads_output() const { return beta[0] != 0 || beta[1] != 0; }

  // alpha * sums for one chunk of C, plus beta * chunk if `accumulate`.
  template <class Values, int COUNT> Values result(const Sum (&sums)[COUNT], Values chunk, bool accumulate) const {
#pragma unroll
    for (int at = 0; at < COUNT; at += PARTS) {
      Sum value[PARTS] = {};
      add_product(value, alpha, sums[at], sums[at + PARTS - 1]);
      if (accumulate) add_product(value, beta, chunk.values[at], chunk.values[at + PARTS - 1]);
#pragma unroll
      for (int part = 0; part < PARTS; part++) chunk.values[at + part] = Output(value[part]);
    }
    return chunk;
  }

  // Stores the result in one chunk of C, which it reads only if `accumulate`.
  template <int WIDTH, int COUNT> void store(u64 address, const Sum (&sums)[COUNT], bool accumulate) const {
    Chunk<Output, COUNT, WIDTH> old = {}, &place = in_global<decltype(old)>(address);
    if (accumulate) old = place;
    place = result(sums, old, accumulate);
  }

  // A real factor scales the parts separately, so that an infinity in one does not spoil the other.
  static void add_product(Sum (&value)[PARTS], const double (&factor)[2], Sum re, Sum im) {
    value[0] += Sum(factor[0]) * re;
    if constexpr (PARTS == 2) {
      value[1] += Sum(factor[0]) * im;
      if (factor[1] != 0) value[0] -= Sum(factor[1]) * im, value[1] += Sum(factor[1]) * re;
    }
  }
};
