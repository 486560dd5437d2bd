//! What the operating system says of this machine.

use std::fs;

use crate::error::error;
use crate::{MemoryInfo, Result};

/// The value after `key` and a colon, in one of Linux's tables.
fn lookup(table: &str, key: &str) -> Option<String> {
    let text = fs::read_to_string(table).ok()?;
    let (_, value) = text.lines().filter_map(|line| line.split_once(':')).find(|(name, _)| name.trim() == key)?;
    Some(value.trim().into())
}

pub(super) fn processor_name() -> String {
    lookup("/proc/cpuinfo", "model name").unwrap_or(std::env::consts::ARCH.into())
}

pub(super) fn memory_info() -> Result<MemoryInfo> {
    let bytes = |key| {
        (lookup("/proc/meminfo", key).and_then(|value| value.strip_suffix(" kB")?.parse::<usize>().ok()))
            .map(|kibibytes| kibibytes * 1024)
            .ok_or_else(|| error!(Unsupported, "this system has no {key} in /proc/meminfo"))
    };
    Ok(MemoryInfo { free: bytes("MemAvailable")?, total: bytes("MemTotal")? })
}

/// Asks Linux to back the whole huge pages of an allocation with such. A loop that writes much memory otherwise
/// waits for the page tables every 4 KiB. A refusal does no harm.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
pub(super) fn prefer_huge_pages(address: usize, bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: std::ffi::c_int = 14;
        unsafe extern "C" {
            fn madvise(address: *mut u8, bytes: usize, advice: std::ffi::c_int) -> std::ffi::c_int;
        }
        if bytes >= 2 * HUGE_PAGE {
            let (start, end) = (address.next_multiple_of(HUGE_PAGE), (address + bytes) / HUGE_PAGE * HUGE_PAGE);
            // SAFETY: the advice changes no memory's contents.
            unsafe { madvise(super::pointer(start), end - start, MADV_HUGEPAGE) };
        }
    }
}
