//! Borrowed batches of matrices.

use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};

use super::{Layout, Operand, Owner};
use crate::error::{error, require};
use crate::{DataType, Element, Error, Op, Result, Untyped};

/// A batch of matrices to read, possibly transposed or conjugated. One matrix is a batch of one.
pub struct View<'a, T>(pub(crate) Operand<'a>, PhantomData<&'a T>);

/// A batch of column-major matrices to write.
///
/// ```
/// # use devblas::{Blas, Device, Matrix};
/// # let stream = Device::open("cpu")?.default_stream();
/// let (a, mut c) = (Matrix::<f64>::zeros(&stream, 2, 2)?, Matrix::<f64>::zeros(&stream, 2, 2)?);
/// let (input, mut output) = (a.view(), c.view_mut());
/// Blas::new(&stream).gemm(1.0, input, input, 0.0, output.view_mut())?;
/// stream.fill(1.0, output)?;
/// drop(a);
/// # Ok::<(), devblas::Error>(())
/// ```
///
/// An output cannot also be an input,
///
/// ```compile_fail,E0502
/// # use devblas::{Blas, Device, Matrix};
/// # let stream = Device::open("cpu")?.default_stream();
/// let mut a = Matrix::<f64>::zeros(&stream, 2, 2)?;
/// Blas::new(&stream).gemm(1.0, a.view(), a.view(), 0.0, a.view_mut())?;
/// # Ok::<(), devblas::Error>(())
/// ```
///
/// or be held twice,
///
/// ```compile_fail,E0499
/// # use devblas::{Device, Matrix};
/// # let stream = Device::open("cpu")?.default_stream();
/// let mut a = Matrix::<f64>::zeros(&stream, 2, 2)?;
/// let (one, other) = (a.view_mut(), a.view_mut());
/// stream.copy(one.view(), other)?;
/// # Ok::<(), devblas::Error>(())
/// ```
///
/// and no view outlives its memory.
///
/// ```compile_fail,E0505
/// # use devblas::{Device, Matrix};
/// # let stream = Device::open("cpu")?.default_stream();
/// let mut a = Matrix::<f64>::zeros(&stream, 2, 2)?;
/// let output = a.view_mut();
/// drop(a);
/// stream.fill(1.0, output)?;
/// # Ok::<(), devblas::Error>(())
/// ```
pub struct ViewMut<'a, T>(pub(crate) Operand<'a>, PhantomData<&'a mut T>);

impl<T> Copy for View<'_, T> {}

impl<T> Clone for View<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a> Operand<'a> {
    /// `layout` placed at `offset` in an array of `length` elements, if it fits.
    pub(crate) fn within<T: Element>(
        (address, length): (usize, usize),
        offset: usize,
        layout: Layout,
        owner: Owner<'a>,
    ) -> Result<Self> {
        let needed = layout.extent("the view", size_of::<T>())?.saturating_add(offset);
        require!(
            needed <= length,
            "the view ({layout}, at offset {offset}) needs {needed} elements, but there are {length}"
        );
        Ok(Self::new(address + offset * size_of::<T>(), T::DATA_TYPE, layout, owner))
    }

    /// The given rows, columns and members, counted after the orientation.
    fn select(
        self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
        members: impl RangeBounds<usize>,
    ) -> Result<Self> {
        let (row_count, col_count) = self.shape();
        let logical = (resolve(rows, row_count, "rows")?, resolve(cols, col_count, "columns")?);
        let (rows, cols) = self.orientation.apply(logical);
        let members = resolve(members, self.layout.batch, "batch members")?;
        let layout = Layout { rows: rows.len(), cols: cols.len(), batch: members.len(), ..self.layout };
        self.check_layout("the view")?;
        let offset = match layout.is_empty() {
            true => 0,
            false => rows.start + cols.start * layout.leading_dimension + members.start * layout.stride,
        };
        Ok(Self { address: self.address.wrapping_add(offset * self.data_type.size()), layout, ..self })
    }
}

fn resolve(range: impl RangeBounds<usize>, count: usize, what: &str) -> Result<Range<usize>> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&end) => end.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => count,
    };
    require!(start <= end && end <= count, "the view has {count} {what}, so it has no {what} {start}..{end}");
    Ok(start..end)
}

/// What both kinds of view have.
macro_rules! shared_methods {
    ($view:ident) => {
        impl<'a, T> $view<'a, T> {
            pub(crate) fn new(operand: Operand<'a>) -> Self {
                Self(operand, PhantomData)
            }

            /// Rows in each matrix, after any transpose.
            pub fn rows(&self) -> usize {
                self.0.shape().0
            }

            /// Columns in each matrix, after any transpose.
            pub fn cols(&self) -> usize {
                self.0.shape().1
            }

            /// How the elements are stored, before any transpose.
            pub fn layout(&self) -> Layout {
                self.0.layout
            }

            /// The element type.
            pub fn data_type(&self) -> DataType {
                self.0.data_type
            }

            /// The address of the first element. Work done through it is the caller's to order.
            pub fn as_ptr(&self) -> *const c_void {
                std::ptr::with_exposed_provenance(self.0.address)
            }

            /// The same block of every matrix.
            pub fn block(self, rows: impl RangeBounds<usize>, cols: impl RangeBounds<usize>) -> Result<Self> {
                self.0.select(rows, cols, ..).map(Self::new)
            }

            /// Some of the batch's members.
            pub fn members(self, members: impl RangeBounds<usize>) -> Result<Self> {
                self.0.select(.., .., members).map(Self::new)
            }

            /// One member of the batch.
            pub fn member(self, index: usize) -> Result<Self> {
                self.members(index..=index)
            }

            /// The same view, with its element type known only at run time.
            pub fn untyped(self) -> $view<'a, Untyped> {
                $view::new(self.0)
            }
        }

        impl<T> fmt::Debug for $view<'_, T> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{} of {}, {}", stringify!($view), self.0.data_type, self.0.layout)
            }
        }
    };
}

shared_methods!(View);
shared_methods!(ViewMut);

impl<'a, T: Element> View<'a, T> {
    /// Borrows host memory. The CPU works on it in place, and a call that is given it finishes
    /// before it returns.
    pub fn from_slice(slice: &'a [T], layout: Layout) -> Result<Self> {
        Operand::within::<T>((slice.as_ptr().expose_provenance(), slice.len()), 0, layout, Owner::Host).map(Self::new)
    }
}

impl<'a, T: Element> ViewMut<'a, T> {
    /// Borrows host memory, as [`View::from_slice`] does.
    pub fn from_slice(slice: &'a mut [T], layout: Layout) -> Result<Self> {
        let array = (slice.as_mut_ptr().expose_provenance(), slice.len());
        Operand::within::<T>(array, 0, layout, Owner::Host).map(Self::new)
    }
}

impl View<'_, Untyped> {
    /// Views the caller's own memory. The routine that takes it checks the layout and the pointer.
    ///
    /// # Safety
    /// The elements that a routine reads must stay valid, and nothing else may write them, until
    /// its work has finished on the stream. The library does not order work on raw pointers.
    #[inline]
    pub unsafe fn from_raw(pointer: *const c_void, data_type: DataType, layout: Layout) -> Self {
        Self::new(Operand::new(pointer.expose_provenance(), data_type, layout, Owner::Caller))
    }
}

impl ViewMut<'_, Untyped> {
    /// Views the caller's own memory, as [`View::from_raw`] does.
    ///
    /// # Safety
    /// As for [`View::from_raw`]. The elements must also be writable, and nothing else may read them.
    #[inline]
    pub unsafe fn from_raw(pointer: *mut c_void, data_type: DataType, layout: Layout) -> Self {
        Self::new(Operand::new(pointer.expose_provenance(), data_type, layout, Owner::Caller))
    }
}

impl<T> View<'_, T> {
    /// The view after `op`. Nothing is copied.
    #[must_use]
    pub fn op(self, op: Op) -> Self {
        Self::new(Operand { orientation: self.0.orientation.then(op), ..self.0 })
    }

    /// Aᵀ
    #[must_use]
    pub fn transpose(self) -> Self {
        self.op(Op::T)
    }

    /// Aᴴ
    #[must_use]
    pub fn adjoint(self) -> Self {
        self.op(Op::C)
    }
}

impl<T> ViewMut<'_, T> {
    /// Reads the same elements.
    pub fn view(&self) -> View<'_, T> {
        View::new(self.0)
    }

    /// Lends the view to one call, and keeps it for the next.
    pub fn view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut::new(self.0)
    }

    /// The address of the first element. Work done through it is the caller's to order.
    pub fn as_mut_ptr(&mut self) -> *mut c_void {
        self.as_ptr().cast_mut()
    }

    /// The rows before `row`, and the rest.
    pub fn split_at_row(self, row: usize) -> Result<(Self, Self)> {
        self.split(self.0.select(..row, .., ..)?, self.0.select(row.., .., ..)?)
    }

    /// The columns before `col`, and the rest.
    pub fn split_at_col(self, col: usize) -> Result<(Self, Self)> {
        self.split(self.0.select(.., ..col, ..)?, self.0.select(.., col.., ..)?)
    }

    /// The batch members before `member`, and the rest.
    pub fn split_at_member(self, member: usize) -> Result<(Self, Self)> {
        self.split(self.0.select(.., .., ..member)?, self.0.select(.., .., member..)?)
    }
}

impl<'a, T> ViewMut<'a, T> {
    fn split(&self, first: Operand<'a>, second: Operand<'a>) -> Result<(Self, Self)> {
        // Parts of a view that repeats an element could both write it.
        self.0.check_memory("the view")?;
        self.0.check_members_disjoint("the view")?;
        Ok((Self::new(first), Self::new(second)))
    }
}

/// The layout of a matrix with these strides, if it is column-major.
fn column_major((rows, cols): (usize, usize), (row_stride, col_stride): (isize, isize)) -> Option<Layout> {
    let layout = Layout::new(rows, cols);
    let leading_dimension = if cols <= 1 || rows == 0 { rows } else { usize::try_from(col_stride).ok()? };
    ((row_stride == 1 || rows <= 1 || cols == 0) && leading_dimension >= rows)
        .then_some(layout.with_leading_dimension(leading_dimension))
}

impl<'a, T: Element> TryFrom<faer::MatRef<'a, T>> for View<'a, T> {
    type Error = Error;

    /// Borrows a column-major or row-major faer matrix, as [`View::from_slice`] does a slice.
    fn try_from(matrix: faer::MatRef<'a, T>) -> Result<Self> {
        let (row_stride, col_stride) = (matrix.row_stride(), matrix.col_stride());
        let view =
            |layout| Self::new(Operand::new(matrix.as_ptr().expose_provenance(), T::DATA_TYPE, layout, Owner::Host));
        (column_major(matrix.shape(), (row_stride, col_stride)).map(view))
            .or_else(|| Some(view(column_major(matrix.transpose().shape(), (col_stride, row_stride))?).transpose()))
            .ok_or_else(|| {
                error!(
                    Unsupported,
                    "the faer view has row stride {row_stride} and column stride {col_stride}; it must be column-major or row-major"
                )
            })
    }
}

impl<'a, T: Element> TryFrom<faer::MatMut<'a, T>> for ViewMut<'a, T> {
    type Error = Error;

    /// Borrows a column-major faer matrix, as [`ViewMut::from_slice`] does a slice.
    fn try_from(matrix: faer::MatMut<'a, T>) -> Result<Self> {
        let (row_stride, col_stride) = (matrix.row_stride(), matrix.col_stride());
        let layout = column_major(matrix.shape(), (row_stride, col_stride)).ok_or_else(|| {
            error!(
                Unsupported,
                "the faer view has row stride {row_stride} and column stride {col_stride}; an output must be column-major"
            )
        })?;
        Ok(Self::new(Operand::new(matrix.as_ptr_mut().expose_provenance(), T::DATA_TYPE, layout, Owner::Host)))
    }
}
