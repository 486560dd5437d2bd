//! Gather, scatter and scatter-add.

use std::fmt::Display;

use super::table::{HostLists, Table, point};
use super::{Motion, Points, check_block};
use crate::error::{error, require, routine};
use crate::memory::Operand;
use crate::{Blas, DataType, Result, Stream, Untyped, View, ViewMut};

/// A list of grid points, checked once and kept on a device. Points may repeat.
#[derive(Debug)]
pub struct IndexMap {
    gathering: Table,
    scattering: Table,
    points: usize,
}

impl IndexMap {
    /// A map whose entry k is `indices[k]`, one of `points` points counted from 0.
    pub fn new<I: Copy + TryInto<usize> + Display>(stream: &Stream, indices: &[I], points: usize) -> Result<Self> {
        routine("index_map", || {
            let checked =
                indices.iter().enumerate().map(|(entry, &index)| point(index, points, format_args!("entry {entry}")));
            let lists = HostLists { sources: checked.collect::<Result<_>>()?, ..HostLists::default() };
            Ok(Self { gathering: lists.upload(stream)?, scattering: lists.transposed().upload(stream)?, points })
        })
    }

    /// The number of entries.
    pub fn entries(&self) -> usize {
        self.gathering.lists.count
    }

    /// The number of points that the entries choose from.
    pub fn points(&self) -> usize {
        self.points
    }
}

impl Blas {
    /// Z\[k\] ← α r\[k\] X\[map\[k\]\], for every vector.
    ///
    /// X and Z may have any precisions, and are both real or both complex. r is a contiguous vector
    /// of f64 or f32. With α = 0, neither X nor r is read.
    pub fn gather<X, Z>(
        &self,
        points: Points,
        map: &IndexMap,
        alpha: f64,
        r: Option<View<'_, Untyped>>,
        x: View<'_, X>,
        z: ViewMut<'_, Z>,
    ) -> Result<()> {
        let motion = Motion { alpha, factors: r.map(|r| r.0), ..Motion::new(&map.gathering, points) };
        routine("gather", || self.apply_map(map, motion, [("X", x.0), ("Z", z.0)]))
    }

    /// Y\[map\[k\]\] ← α r\[k\] Z\[k\], with types as in [`Self::gather`]. No point may repeat.
    pub fn scatter<Z, Y>(
        &self,
        points: Points,
        map: &IndexMap,
        alpha: f64,
        r: Option<View<'_, Untyped>>,
        z: View<'_, Z>,
        y: ViewMut<'_, Y>,
    ) -> Result<()> {
        routine("scatter", || {
            let (entries, distinct) = (map.entries(), map.scattering.lists.count);
            require!(entries == distinct, "the map's {entries} entries name only {distinct} points; use scatter_add");
            self.apply_map(map, map.scatter(points, alpha, r), [("Z", z.0), ("Y", y.0)])
        })
    }

    /// Y\[map\[k\]\] += α r\[k\] Z\[k\], in the order of k, so each run gives the same bits.
    pub fn scatter_add<Z, Y>(
        &self,
        points: Points,
        map: &IndexMap,
        alpha: f64,
        r: Option<View<'_, Untyped>>,
        z: View<'_, Z>,
        y: ViewMut<'_, Y>,
    ) -> Result<()> {
        let motion = Motion { accumulates: true, ..map.scatter(points, alpha, r) };
        routine("scatter_add", || self.apply_map(map, motion, [("Z", z.0), ("Y", y.0)]))
    }

    fn apply_map(&self, map: &IndexMap, motion: Motion<'_>, blocks: [(&'static str, Operand<'_>); 2]) -> Result<()> {
        let [(from_name, from), (to_name, to)] = blocks;
        let (sources, targets) =
            if motion.scales_sources { (map.entries(), map.points) } else { (map.points, map.entries()) };
        let read = check_block(from_name, &from, motion.points, sources)?;
        let written = check_block(to_name, &to, motion.points, targets)?;
        require!(read == written, "{from_name} has {read} vectors but {to_name} has {written}");
        if from.data_type.is_complex() != to.data_type.is_complex() {
            let (from, to) = (from.data_type, to.data_type);
            return Err(error!(
                Unsupported,
                "{from_name} is {from} but {to_name} is {to}; both must be real, or both complex"
            ));
        }
        if let Some(r) = motion.factors {
            r.check_type("r", if r.data_type == DataType::F32 { DataType::F32 } else { DataType::F64 })?;
            r.column("r")?.check_shape("r", (map.entries(), 1))?;
            require!(r.layout.cols <= 1 || r.layout.leading_dimension == 1, "r is {}; it must be contiguous", r.layout);
        }
        let inputs = [(from_name, &from), ("r", motion.factors.as_ref().unwrap_or(&from))];
        self.check_operands(
            &[(to_name, &to)],
            &inputs[..1 + usize::from(motion.factors.is_some())],
            motion.alpha != 0.0,
        )?;
        // SAFETY: checked above, and the map was checked when it was made.
        unsafe { self.move_points(motion, from, to) }
    }
}

impl IndexMap {
    fn scatter<'a>(&'a self, points: Points, alpha: f64, r: Option<View<'a, Untyped>>) -> Motion<'a> {
        Motion { alpha, factors: r.map(|r| r.0), scales_sources: true, ..Motion::new(&self.scattering, points) }
    }
}
