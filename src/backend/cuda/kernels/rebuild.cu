// Turns planes of int32 products into a block of C, by the Chinese remainder theorem. With MAGNITUDES, the one plane is a
// lower bound on |A| |B|, and the kernel finds the element whose rounding errors are largest beside it.
//
// A block takes 32 rows by 8 columns.

struct Modulus {
  int value, inverse;  // 2^32 / value
  // For the real and the imaginary part: what a residue adds to x / P, as a multiple of 2^-38 and the rest.
  double fractions[2][2];
};

struct Work {
  Batch batch;
  const int *planes;
  i64 pitch, plane_length;
  const Norms *norms[2];
  u64 *worst;
  double limit, product[2];  // P, the product of the moduli, as a sum of two
  int moduli, mirrored;      // whether each second plane is left out, because it is the transpose of the first
  u32 row_tiles;
  Modulus table[16];
};

// Exact, and faster than a conversion.
double widened(int number) { return __hiloint2double(0x43300000, number ^ 0x80000000) - 0x1.000008p52; }

extern "C" __global__ void __launch_bounds__(256) rebuild(const __grid_constant__ Work work) {
  await_earlier_kernels();
  const Product &product = work.batch.product;
  i64 i = blockIdx.x % work.row_tiles * 32 + threadIdx.x % 32, j = blockIdx.x / work.row_tiles * 8 + threadIdx.x / 32;
  if (i >= product.m || j >= product.n || (i - j) * work.batch.triangle < 0) return;
  const int *first = work.planes + i + j * work.pitch;
  Norms a = work.norms[0][i], b = work.norms[1][j];

  if (MAGNITUDES) {
    double errors = sqrt(a.squares) * b.magnitudes + a.magnitudes * sqrt(b.squares);
    double ratio = !a.in_range() || !b.in_range() ? 0x1p1000 : errors == 0 ? 0 : errors * a.magnitude_scale() * b.magnitude_scale() / *first;
    // Doubles that are not negative are ordered as their bits are.
    if (u64 bits = __double_as_longlong(ratio); bits > *(volatile u64 *)work.worst) atomicMax(work.worst, bits);
    return;
  }
  const int *second = work.mirrored ? work.planes + j + i * work.pitch : first + work.plane_length;
  int sums[16][PARTS];
#pragma unroll
  for (int index = 0; index < 16; index++)
    for (int half = 0; half < PARTS; half++)
      sums[index][half] = index < work.moduli ? __ldg((half ? second : first) + index * PARTS * work.plane_length) : 0;

  // The high sums are exact, so dropping their whole part loses nothing.
  double high[PARTS] = {}, low[PARTS] = {};
#pragma unroll
  for (int index = 0; index < 16; index++) {
    const Modulus &modulus = work.table[index];
    int residues[2] = {};
    for (int half = 0; half < PARTS; half++) residues[half] = sums[index][half] - __mulhi(sums[index][half], modulus.inverse) * modulus.value;
    for (int part = 0; part < PARTS; part++) {
      double residue = widened(residues[0] + (part ? -residues[1] : residues[1]));
      high[part] += residue * modulus.fractions[part][0], low[part] += residue * modulus.fractions[part][1];
    }
  }
  Sum values[PARTS];
  double unscale = power_of_two(-a.exponent(work.limit) - b.exponent(work.limit));
  for (int part = 0; part < PARTS; part++) {
    double fraction = high[part] - rint(high[part]);
    values[part] = fma(fraction, work.product[0], fma(fraction, work.product[1], low[part] * work.product[0])) * unscale;
  }
  u64 address = product.addresses[2] + (i + j * product.leading_dimensions[2]) * Stored<OUTPUT>::BYTES;
  work.batch.store<sizeof(Output)>(address, values, work.batch.reads_output());
}
