//! The eigenvalues of D + ρ z zᵀ, which are the roots of f(λ) = 1/ρ + Σ zⱼ² / (dⱼ − λ).

use crate::backend::cpu::simd::vectorised;

/// Independent sums, so that the compiler uses vectors.
const LANES: usize = 8;
/// Rational steps take about five, and halving the bracket's logarithm about sixty.
const MOST_STEPS: usize = 200;

/// λ, as a distance from the nearer pole. That keeps each dⱼ − λ accurate.
#[derive(Clone, Copy, Default)]
pub(super) struct Root {
    pole: f64,
    distance: f64,
}

impl Root {
    pub(super) fn value(self) -> f64 {
        self.pole + self.distance
    }

    /// d − λ
    #[inline(always)]
    pub(super) fn below(self, d: f64) -> f64 {
        (d - self.pole) - self.distance
    }

    /// Σ z² / (d − λ), and its derivative.
    fn sums(self, poles: &[f64], z: &[f64]) -> [f64; 2] {
        let mut lanes = [[0.0; LANES]; 2];
        vectorised(
            &mut lanes,
            #[inline(always)]
            |[values, slopes]| {
                let mut add = |poles: &[f64], z: &[f64]| {
                    for (lane, (&d, z)) in poles.iter().zip(z).enumerate() {
                        let quotient = z / self.below(d);
                        values[lane] += z * quotient;
                        slopes[lane] += quotient * quotient;
                    }
                };
                let ((poles, last_poles), (z, last_z)) = (poles.as_chunks::<LANES>(), z.as_chunks::<LANES>());
                poles.iter().zip(z).for_each(|(poles, z)| add(poles, z));
                add(last_poles, last_z);
            },
        );
        lanes.map(|lanes| lanes.iter().sum())
    }

    /// The root just above pole `index`. The poles ascend, ρ > 0, no z is zero, and |z| ≤ 1.
    pub(super) fn find(poles: &[f64], z: &[f64], rho: f64, index: usize, epsilon: f64) -> Option<Self> {
        let (next, (lower, upper), (z_lower, z_upper)) =
            (poles.get(index + 1), poles.split_at(index + 1), z.split_at(index + 1));
        // The last root is within ρ of its pole.
        let gap = next.map_or(2.0 * rho, |next| next - poles[index]);
        let (mut root, mut low, mut high) = (Self { pole: poles[index], distance: gap / 2.0 }, 0.0, gap);
        for step in 0..MOST_STEPS {
            let ([left, left_slope], [right, right_slope]) = (root.sums(lower, z_lower), root.sums(upper, z_upper));
            let f = rho.recip() + left + right;
            let noise = 2.0 / rho + 8.0 * (right - left) + root.distance.abs() * (left_slope + right_slope);
            if f.abs() <= epsilon * noise {
                return Some(root);
            }
            if let Some(&pole) = next.filter(|_| step == 0 && f < 0.0) {
                (root, high) = (Self { pole, distance: -gap / 2.0 }, 0.0);
            }
            *if f < 0.0 { &mut low } else { &mut high } = root.distance;

            // Each side's sum is modelled by its nearest pole and a constant, with the same value and slope.
            let near = root.below(poles[index]);
            let change = match next.map(|&next| root.below(next)) {
                None => near * f / (f - near * left_slope),
                Some(far) => {
                    let a = (near + far) * f - near * far * (left_slope + right_slope);
                    let (b, c) = (near * far * f, f - near * left_slope - far * right_slope);
                    let radical = (a * a - 4.0 * b * c).abs().sqrt();
                    if a <= 0.0 { (a - radical) / (2.0 * c) } else { 2.0 * b / (a + radical) }
                }
            };
            root.distance = match root.distance + change {
                distance if low < distance && distance < high => distance,
                _ if low == 0.0 || high == 0.0 => (low + high) / 1024.0,
                _ => (low * high).sqrt().copysign(high),
            };
            if high - low <= 4.0 * f64::EPSILON * root.distance.abs() {
                return Some(root);
            }
        }
        None
    }
}
