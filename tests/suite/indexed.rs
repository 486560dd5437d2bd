//! Gather, scatter and constraints, against the naive reference.

use devblas::{Blas, Buffer, Constraint, Constraints, DataType, IndexMap, Layout, Matrix, Op, Points, ViewMut, c64};
use rand::prelude::*;

use crate::support::dense::{Dense, NAN};
use crate::support::trial::{ALL_TYPES, Block, Trial, trials};
use crate::support::{decode, encode, stream, unit_roundoff};

/// The layout, the op that puts points in rows, and the numbers of points and vectors.
fn arrangement(trial: &mut Trial) -> (Points, Op, usize, usize) {
    trial.batch = 1;
    let (points, op) = trial.pick(&[(Points::Rows, Op::N), (Points::Columns, Op::T)]);
    let (count, vectors) = trial.pick(&[(1, 1), (9, 0), (30, 8), (77, 5), (20, 300), (2500, 12), (700, 1), (4200, 3)]);
    (points, op, count, vectors)
}

fn block(trial: &mut Trial, op: Op, points: usize, vectors: usize) -> Block {
    trial.made(|trial| trial.dense(points, vectors).op(op))
}

/// Adds `weight` times one row of `from` to one row of `to`.
fn add_row(to: &mut Dense, target: usize, weight: f64, from: &Dense, source: usize) {
    (0..to.cols).for_each(|j| to.values[target + j * to.rows] += weight * from[(source, j)]);
}

#[test]
fn gather_scatter_and_scatter_add() {
    trials(96, |trial| {
        let ((points, op, count, vectors), repeats) = (arrangement(trial), trial.pick(&[true, false]));
        let mut indices: Vec<u32> = (0..count as u32).collect();
        // Runs of consecutive points move as vectors.
        let mut runs: Vec<_> = indices.chunks(trial.pick(&[1, 1, 3, 8, 15, 40])).collect();
        runs.shuffle(&mut trial.random);
        indices = runs.concat();
        indices.truncate(trial.pick(&[0, count / 2, count, count]));
        if repeats && trial.pick(&[true, false]) {
            indices = indices.repeat(2);
        } else if repeats {
            indices = (0..2 * count).map(|_| trial.random.random_range(0..count as u32)).collect();
        }
        let (blas, entries, own) = (trial.blas.clone(), indices.len(), trial.data_type);
        let map = IndexMap::new(blas.stream(), &indices, count).unwrap();
        let (factors, x) = (trial.block_of(own.real(), entries, 1), block(trial, op, count, vectors));
        let r = trial.pick(&[None, Some(factors.view())]);
        let weight = |k: usize| -0.5 * r.map_or(1.0, |_| factors.stored(0)[(k, 0)].re);
        trial.data_type = trial.pick(&ALL_TYPES[4 * usize::from(own.is_complex())..][..4]);
        let (z, x_before) = (block(trial, op, entries, vectors), x.at(0).op(op));

        blas.gather(points, &map, -0.5, r, x.view(), z.view_mut()).unwrap();
        let gathered = Dense::from_fn(entries, vectors, |k, j| weight(k) * x_before[(indices[k] as usize, j)]);
        z.expect(trial.tolerance(0), |_| gathered.op(op));

        let (z_now, mut expected) = (z.read()[0].op(op), x_before.clone());
        for (k, &point) in indices.iter().enumerate() {
            if !repeats {
                add_row(&mut expected, point as usize, -1.0, &x_before, point as usize);
            }
            add_row(&mut expected, point as usize, weight(k), &z_now, k);
        }
        match repeats {
            true => blas.scatter_add(points, &map, -0.5, r, z.view(), x.view_mut()).unwrap(),
            false => blas.scatter(points, &map, -0.5, r, z.view(), x.view_mut()).unwrap(),
        }
        x.expect(32.0 * unit_roundoff(own), |_| expected.op(op));
    });
}

#[test]
fn a_gather_larger_than_the_cache() {
    // The odd sizes give the stores every alignment.
    large_gather(200_003, 43, 15);
    // Whole vectors go past the cache in both layouts.
    large_gather(200_000, 48, 8);
}

fn large_gather(count: usize, vectors: usize, run: usize) {
    let stream = stream();
    let indices: Vec<_> = (0..count).collect::<Vec<_>>().rchunks(run).flatten().copied().collect();
    let map = IndexMap::new(&stream, &indices, count).unwrap();
    let values: Vec<_> = (0..count * vectors).map(|index| index as f32).collect();
    for points in [Points::Rows, Points::Columns] {
        let (rows, cols) = points.arrange((count, vectors));
        let x = Matrix::from_slice(&stream, rows, cols, &values).unwrap();
        let mut z = Matrix::<f32>::zeros(&stream, rows, cols).unwrap();
        Blas::new(&stream).gather(points, &map, 2.0, None, x.view(), z.view_mut()).unwrap();
        for (index, found) in z.to_vec(&stream).unwrap().into_iter().enumerate() {
            let (entry, vector) = points.arrange((index % rows, index / rows));
            let (i, j) = points.arrange((indices[entry], vector));
            assert_eq!(found, 2.0 * values[i + j * rows]);
        }
    }
}

#[test]
fn a_large_scatter_add_with_repeats() {
    let (stream, count, vectors) = (stream(), 100_003, 43);
    let map = IndexMap::new(&stream, &Vec::from_iter((0..2 * count).map(|entry| entry % count)), count).unwrap();
    let values = Vec::from_iter((0..2 * count * vectors).map(|index| c64::new((index % 100_000) as f64, 0.5)));
    let z = Matrix::from_slice(&stream, 2 * count, vectors, &values).unwrap();
    let mut y = Matrix::from_slice(&stream, count, vectors, &vec![c64::ONE; count * vectors]).unwrap();
    Blas::new(&stream).scatter_add(Points::Rows, &map, 1.0, None, z.view(), y.view_mut()).unwrap();
    for (index, found) in y.to_vec(&stream).unwrap().into_iter().enumerate() {
        let first = index % count + index / count * 2 * count;
        assert_eq!(found, 1.0 + values[first] + values[first + count]);
    }
}

#[test]
fn a_gather_rounds_to_sixteen_bits_once() {
    // Each is just above or below a tie of f16 or of bf16, or is at an end of their ranges.
    let ties = [-11, -8, -25, -134].map(|exponent: i32| f64::from(exponent > -20) + f64::from(exponent).exp2());
    let near = ties.into_iter().flat_map(|tie| [tie, tie * (1.0 + 1e-12), -tie * (1.0 - 1e-12)]);
    let values = Vec::from_iter(near.chain([65_519.9, 65_520.0, 3.4e38, 1e300, 1e-300, -0.0, f64::NAN]).map(c64::from));
    trials(1, |trial| {
        for data_type in [DataType::F16, DataType::Bf16] {
            let (stream, count) = (trial.blas.stream(), values.len());
            let x = Matrix::from_slice(stream, count, 1, &Vec::from_iter(values.iter().map(|value| value.re))).unwrap();
            let z = Buffer::<u8>::zeros(stream, 2 * count).unwrap();
            // SAFETY: the buffer has that many halves, and only this stream uses it.
            let output = unsafe { ViewMut::from_raw(z.as_ptr().cast_mut().cast(), data_type, Layout::new(count, 1)) };
            let map = IndexMap::new(stream, &[0], 1).unwrap();
            trial.blas.gather(Points::Columns, &map, 1.0, None, x.view(), output).unwrap();
            let [found, expected] =
                [z.to_vec(stream).unwrap(), encode(data_type, &values)].map(|bytes| decode(data_type, &bytes));
            assert_eq!(format!("{found:?}"), format!("{expected:?}"));
        }
    });
}

#[test]
fn a_zero_alpha_reads_no_input() {
    trials(24, |trial| {
        let ((points, op, count, vectors), blas) = (arrangement(trial), trial.blas.clone());
        let map = IndexMap::new(blas.stream(), &Vec::from_iter((0..count).step_by(2)), count).unwrap();
        let [x, z] =
            [count, map.entries()].map(|rows| trial.made(|_| Dense::from_fn(rows, vectors, |_, _| NAN).op(op)));
        let (gathered, y) = (block(trial, op, map.entries(), vectors), block(trial, op, count, vectors));
        trial.data_type = trial.data_type.real();
        let r = trial.made(|_| Dense::from_fn(map.entries(), 1, |_, _| NAN));

        blas.gather(points, &map, 0.0, Some(r.view()), x.view(), gathered.view_mut()).unwrap();
        gathered.expect(0.0, |_| gathered.at(0).times(0.0));
        blas.scatter_add(points, &map, 0.0, Some(r.view()), z.view(), y.view_mut()).unwrap();
        y.expect_unchanged();
        blas.scatter(points, &map, 0.0, Some(r.view()), z.view(), y.view_mut()).unwrap();
        y.expect(0.0, |_| y.at(0).op(op).map(|i, _, value| value * (i % 2) as f64).op(op));
    });
}

#[test]
fn scatter_add_sums_in_the_order_of_the_map() {
    trials(1, |trial| {
        trial.batch = 1;
        let (entries, blas) = (60_000, trial.blas.clone());
        let map = IndexMap::new(blas.stream(), &Vec::from_iter((0..entries as i64).map(|k| k % 3)), 3).unwrap();
        let z = trial.block(entries, 4);
        for _ in 0..3 {
            let y = trial.block(3, 4);
            blas.scatter_add(Points::Rows, &map, 1.0, None, z.view(), y.view_mut()).unwrap();
            let mut expected = y.at(0);
            (0..entries).for_each(|k| add_row(&mut expected, k % 3, 1.0, z.stored(0), k));
            y.expect(0.0, |_| expected.clone());
        }
    });
}

#[test]
fn constraints_and_their_transpose() {
    trials(32, |trial| {
        let (points, op, count, vectors) = arrangement(trial);
        let (random, free) = (&mut trial.random, count - count / 3);
        let mut constraint = |point| Constraint {
            point,
            offset: random.random(),
            terms: (0..random.random_range(0..5)).map(|_| (random.random_range(0..free), random.random())).collect(),
        };
        let mut list: Vec<_> = (free..count).rev().map(&mut constraint).collect();
        if trial.pick(&[true, false]) {
            // Runs of points follow runs of sources, until an offset or a weight changes.
            list.reverse();
            for (index, own) in list.iter_mut().enumerate() {
                own.offset = (index / 21) as f64 % 4.0 / 4.0;
                own.terms = vec![(index, 0.5), (free - count / 3 + index, (index / 13 % 3) as f64 / 4.0)];
            }
        }
        let constraints = Constraints::new(trial.blas.stream(), &list, count).unwrap();

        let (x, y) = (block(trial, op, count, vectors), block(trial, op, count, vectors));
        trial.blas.distribute(points, &constraints, x.view_mut()).unwrap();
        trial.blas.condense(points, &constraints, y.view_mut()).unwrap();
        let (x_before, y_before) = (x.at(0).op(op), y.at(0).op(op));
        let offset = |i: usize| list[i.abs_diff(list[0].point)].offset;
        let mut distributed = x_before.map(|i, _, value| if i < free { value } else { offset(i).into() });
        let mut condensed = y_before.map(|i, _, value| value * f64::from(i < free));
        for Constraint { point, terms, .. } in &list {
            for &(source, weight) in terms {
                add_row(&mut distributed, *point, weight, &x_before, source);
                add_row(&mut condensed, source, weight, &y_before, *point);
            }
        }
        x.expect(trial.tolerance(4), |_| distributed.op(op));
        y.expect(trial.tolerance(4), |_| condensed.op(op));
    });
}
