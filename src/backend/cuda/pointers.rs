//! Which device a raw pointer is on.

use std::ffi::c_uint;
use std::hash::BuildHasher;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxBuildHasher;

use super::api::{Driver, cu};
use crate::backend::Location;

/// No page that a GPU maps is smaller.
const PAGE_BITS: u32 = 16;
/// Pages that were lately found on a GPU, each as its address plus the GPU's index plus one.
static PAGES: [AtomicUsize; 256] = [const { AtomicUsize::new(0) }; 256];

/// Whose memory `address` is in, or `None` for pinned and managed memory, which all can use.
#[inline]
pub(crate) fn locate(address: usize) -> Option<Location> {
    use cu::CUpointer_attribute::*;
    let Some(driver) = Driver::if_loaded() else { return Some(Location::Host) };
    let mut attributes =
        [CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL];
    let mut values: [c_uint; 3] = [0; 3];
    let mut slots = values.each_mut().map(|value| std::ptr::from_mut(value).cast());
    // SAFETY: each attribute is at most four bytes. The zeros stay for memory that CUDA does not know.
    let _ = unsafe { driver.cuPointerGetAttributes(3, attributes.as_mut_ptr(), slots.as_mut_ptr(), address as u64) };
    match values {
        [0, ..] => Some(Location::Host),
        [kind, 0, index] if kind == cu::CUmemorytype::CU_MEMORYTYPE_DEVICE as c_uint => Some(Location::Cuda(index)),
        _ => None,
    }
}

/// As [`locate`], but with no call to the driver for memory that it lately placed on the `expected` GPU.
///
/// What is remembered can only spare an error, and only where the caller has since freed that memory without us.
#[inline]
pub(crate) fn locate_expecting(address: usize, expected: Location) -> Option<Location> {
    let Location::Cuda(index) = expected else { return locate(address) };
    let entry = (address >> PAGE_BITS << PAGE_BITS) + index as usize + 1;
    let slot = &PAGES[FxBuildHasher.hash_one(address >> PAGE_BITS) as usize % PAGES.len()];
    if slot.load(Relaxed) == entry {
        return Some(expected);
    }
    locate(address).inspect(|&found| slot.store(if found == expected { entry } else { 0 }, Relaxed))
}

/// Goes with any return of memory to the driver, which may give its addresses to another device.
pub(super) fn forget_pages() {
    PAGES.iter().for_each(|page| page.store(0, Relaxed));
}
