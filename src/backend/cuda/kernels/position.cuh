// Positions in a box of DIMENSIONS dimensions, which threads take in the order of memory.

struct Box {
  u64 count;
  u64 sizes[2];        // of the two inner dimensions
  u64 reciprocals[2];  // (2^64 - 1) / size
};

struct Position {
  u64 at[3];

  Position() = default;
  Position(const Box &box, u64 index) : at{index, 0, 0} {
#pragma unroll
    for (int inner = 0; inner + 1 < DIMENSIONS; inner++) {
      // The estimate of the quotient is at most one too small.
      at[inner + 1] = __umul64hi(at[inner], box.reciprocals[inner]);
      at[inner] -= at[inner + 1] * box.sizes[inner];
      if (at[inner] >= box.sizes[inner]) at[inner] -= box.sizes[inner], at[inner + 1]++;
    }
  }
};
