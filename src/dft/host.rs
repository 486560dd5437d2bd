//! Host lists as large as a mesh. Where `Vec` would end the process for want of memory, these give an error.

use crate::Result;
use crate::error::error;

fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    let (length, size) = (list.len().saturating_add(more), size_of::<T>());
    list.try_reserve(more)
        .map_err(|_| error!(OutOfMemory, "the host has no room for {length} elements of {size} bytes"))
}

pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<()> {
    reserve(list, 1).map(|()| list.push(item))
}

pub(super) fn extend<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Result<()> {
    let mut items = items.into_iter();
    reserve(list, items.size_hint().0)?;
    items.try_for_each(|item| push(list, item))
}

pub(super) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    extend(&mut list, items).map(|()| list)
}

pub(super) fn filled<T: Clone>(item: T, length: usize) -> Result<Vec<T>> {
    collect(std::iter::repeat_n(item, length))
}
