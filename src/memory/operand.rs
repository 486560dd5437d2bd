//! A view with its element type and mutability erased, and the checks that every routine shares.

use std::fmt::Display;

use super::overlap::Region;
use super::{Access, Allocation, Layout};
use crate::backend::{self, Location};
use crate::error::require;
use crate::{DataType, Op, Result, Stream};

/// Who keeps an operand's memory alive, and so who orders the work on it.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    /// A buffer, which tracks its own pending work.
    Allocation(&'a Allocation),
    /// A borrow of host memory. The operation finishes before the call returns.
    Host,
    /// The caller, who passed a raw pointer and orders the work.
    Caller,
}

/// How stored elements are read. Unlike [`Op`], it is closed under composition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Orientation {
    pub transposed: bool,
    pub conjugated: bool,
}

impl Orientation {
    /// This orientation followed by `op`.
    pub(crate) fn then(self, op: Op) -> Self {
        Self { transposed: self.transposed ^ (op != Op::N), conjugated: self.conjugated ^ (op == Op::C) }
    }

    /// Drops a conjugation that would do nothing.
    pub(crate) fn for_data(self, data_type: DataType) -> Self {
        Self { conjugated: self.conjugated && data_type.is_complex(), ..self }
    }

    /// Takes stored (rows, columns) to logical ones, and back.
    pub(crate) fn apply<T>(self, (rows, cols): (T, T)) -> (T, T) {
        if self.transposed { (cols, rows) } else { (rows, cols) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Operand<'a> {
    pub address: usize,
    pub data_type: DataType,
    /// As stored, before the orientation.
    pub layout: Layout,
    pub orientation: Orientation,
    pub owner: Owner<'a>,
}

impl<'a> Operand<'a> {
    pub(crate) fn new(address: usize, data_type: DataType, layout: Layout, owner: Owner<'a>) -> Self {
        Self { address, data_type, layout, orientation: Orientation::default(), owner }
    }

    /// Rows and columns after the orientation.
    pub(crate) fn shape(&self) -> (usize, usize) {
        self.orientation.apply((self.layout.rows, self.layout.cols))
    }

    pub(crate) fn read(&self) -> (Owner<'a>, Access) {
        (self.owner, Access::Read)
    }

    pub(crate) fn written(&self) -> (Owner<'a>, Access) {
        (self.owner, Access::Write)
    }

    /// The bytes of an operand that has passed [`Self::check_memory`].
    #[inline(always)]
    pub(crate) fn region(&self) -> Region {
        Region::new(self.address, self.layout, self.data_type.size())
    }

    /// Whose memory it is, or `None` if every device can use it.
    #[inline]
    pub(crate) fn location(&self) -> Option<Location> {
        match self.owner {
            _ if self.layout.is_empty() => None,
            Owner::Allocation(allocation) => allocation.reach(),
            Owner::Host => Some(Location::Host),
            Owner::Caller => backend::locate(self.address),
        }
    }

    /// Checks the layout alone, which is all that matters of an operand that will not be touched.
    #[inline]
    pub(crate) fn check_layout(&self, name: impl Display) -> Result<usize> {
        self.layout.extent(name, self.data_type.size())
    }

    /// Checks the layout and the address.
    #[inline(always)]
    pub(crate) fn check_memory(&self, name: impl Display + Copy) -> Result<()> {
        let Self { address, data_type, layout, .. } = *self;
        let bytes = self.check_layout(name)? * data_type.size();
        if bytes > 0 {
            require!(address != 0, "{name} is a null pointer");
            require!(
                address & (data_type.alignment() - 1) == 0,
                "{name} is at {address:#x}, but {data_type} needs {}-byte alignment",
                data_type.alignment()
            );
            require!(
                address.saturating_add(bytes) <= isize::MAX as usize,
                "the extent of {name} overflows: it is {layout}, at {address:#x}"
            );
        }
        Ok(())
    }

    /// Checks that `stream` can compute on the operand.
    #[inline(always)]
    pub(crate) fn check(&self, name: impl Display + Copy, stream: &Stream) -> Result<()> {
        self.check_memory(name)?;
        let device = stream.device().location();
        let location = match self.owner {
            Owner::Caller if !self.layout.is_empty() => backend::locate_expecting(self.address, device),
            _ => self.location(),
        };
        let location = location.unwrap_or(device);
        require!(location == device, "{name} is in the memory of {location}, but the stream is on {device}");
        Ok(())
    }

    /// Checks that no element of a checked output is written twice.
    #[inline]
    pub(crate) fn check_members_disjoint(&self, name: impl Display) -> Result<()> {
        require!(!self.region().overlaps_itself(), "the members of {name} overlap each other: it is {}", self.layout);
        Ok(())
    }

    /// Checks that a checked output shares no byte with a checked input.
    #[inline(always)]
    pub(crate) fn check_apart_from(&self, name: impl Display, input: &Self, input_name: impl Display) -> Result<()> {
        require!(
            !self.region().overlaps(&input.region()),
            "{name} ({}, at {:#x}) overlaps {input_name} ({}, at {:#x}); an output must not alias an input",
            self.layout,
            self.address,
            input.layout,
            input.address
        );
        Ok(())
    }
}
