//! Offsets past 32 bits. Each routine must give what it gives on the same data close together.

use devblas::Diagonal::NonUnit;
use devblas::Triangle::{Lower, Upper};
use devblas::{Blas, Buffer, DataType, IndexMap, Layout, Points, Result, Untyped, View, ViewMut};

use crate::support::stream;

/// The data is three stretches of this many elements.
const LENGTH: usize = 48;

/// Makes a view at an offset.
type Views<'a> = dyn Fn(usize, Layout) -> ViewMut<'a, Untyped> + 'a;

/// Runs a routine on stretches that are close, and on ones whose last is 2³¹ elements from the first.
/// It is given the step between them.
fn compare<'a>(blas: &Blas, memory: &'a Buffer<f32>, name: &str, routine: &dyn Fn(&Views<'a>, usize) -> Result<()>) {
    let at = move |offset: usize, layout| {
        // SAFETY: every layout lies within the stretches, and one stream does all the work.
        unsafe { ViewMut::from_raw(memory.as_ptr().add(offset).cast_mut().cast(), DataType::F32, layout) }
    };
    // Each matrix below has a dominant diagonal, whether it lies across the stretches or within one.
    let element = |index: usize| {
        let (stretch, offset) = (index / LENGTH, index % LENGTH % 16);
        (index as f32).sin()
            + if offset == stretch || offset >= 4 && offset % 4 == 0 { 3.0 + index as f32 / 16.0 } else { 0.0 }
    };
    let (given, dense) = (Vec::from_iter((0..3 * LENGTH).map(element)), Layout::new(LENGTH, 3));
    let [close, far] = [LENGTH, (memory.len() - LENGTH) / 2].map(|step| {
        let (stretches, mut found) = (dense.with_leading_dimension(step), vec![0f32; 3 * LENGTH]);
        blas.stream().copy(View::from_slice(&given, dense).unwrap().untyped(), at(0, stretches)).unwrap();
        routine(&at, step).unwrap_or_else(|error| panic!("{name}, with a step of {step}: {error}"));
        blas.stream().copy(at(0, stretches).view(), ViewMut::from_slice(&mut found, dense).unwrap().untyped()).unwrap();
        found
    });
    assert!(close != given, "{name} wrote nothing");
    let agree = close.iter().zip(&far).all(|(close, far)| (close - far).abs() <= 1e-5 * (1.0 + close.abs()));
    assert!(agree, "{name} gives {far:?}, not {close:?}");
}

#[test]
fn reductions_gathers_transposes_and_solvers() {
    let blas = &Blas::new(&stream());
    // SAFETY: only the stretches are read. The CPU never touches the rest of the 8 GiB.
    let memory = &unsafe { Buffer::<f32>::uninitialized(blas.stream(), 2 * ((1 << 30) + 8) + LENGTH) }.unwrap();
    let map = &IndexMap::new(blas.stream(), &[2, 0, 1], 3).unwrap();
    for is_batch in [false, true] {
        // A and B are 3 x 3, and each has a column or a member in every stretch. So has W.
        macro_rules! check {
            (|$a:ident, $b:ident, $w:ident| $call:expr) => {
                compare(blas, memory, &format!("{} (batch: {is_batch})", stringify!($call)), &|at, step| {
                    let (first, square, column) = match is_batch {
                        true => (4, Layout::new(3, 3).strided(3, step), Layout::new(3, 1).strided(3, step)),
                        false => (0, Layout::new(3, 3).with_leading_dimension(step), Layout::new(3, 1)),
                    };
                    let ($a, $b, $w) = (at(first, square), at(16 + first, square), at(32, column));
                    $call
                })
            };
        }
        check!(|a, b, w| blas.dot(a.view(), b.view(), w));
        check!(|a, b, w| blas.dotc(a.view().transpose(), b.view().transpose(), w));
        check!(|a, _b, w| blas.nrm2(a.view(), w));
        check!(|a, b, _w| blas.nrm2(a.view(), b.block(..1, ..)?));
        check!(|a, b, _w| blas.asum(a.view(), b.block(..1, ..)?));
        check!(|a, _b, w| blas.amax(a.view(), w));
        check!(|a, _b, w| blas.density(a.view().block(..1, ..)?, a.view(), a.view(), w));
        check!(|a, b, _w| blas.geam(2.0, a.view(), 0.5, b));
        check!(|a, b, _w| blas.geam(2.0, a.view().transpose(), 0.5, b));
        check!(|a, _b, _w| blas.potrf(Lower, a));
        check!(|a, _b, _w| blas.potrf(Upper, a));
        check!(|a, b, _w| blas.potrs(Lower, a.view(), b));
        check!(|a, _b, _w| blas.trtri(Upper, NonUnit, a));
        check!(|a, b, _w| blas.gesv(a, b));
        check!(|a, _b, _w| blas.inverse(a));
        check!(|a, b, _w| blas.qr(a, b));
        check!(|a, _b, w| blas.heevd(Upper, a, w));
        check!(|a, b, w| blas.hegvd(Lower, a, b, w));
        for points in [Points::Rows, Points::Columns].into_iter().filter(|_| !is_batch) {
            check!(|a, b, _w| blas.gather(points, map, 2.0, None, a.view(), b));
            check!(|a, b, _w| blas.scatter(points, map, 2.0, None, a.view(), b));
            check!(|a, b, _w| blas.scatter_add(points, map, 2.0, None, a.view(), b));
        }
    }
}
