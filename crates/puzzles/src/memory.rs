//! Hints that make large tables cheaper on Linux, where page faults can cost as much as a search.
//! Elsewhere, and without the `memory-hints` feature, they do nothing.

/// Maps all the pages of a table in one call, just before it is written from end to end.
pub fn will_fill<T>(table: &[T]) {
    will_grow_into(table);
    #[cfg(all(target_os = "linux", feature = "memory-hints"))]
    advise(table, 4 << 10, 8, libc::MADV_POPULATE_WRITE);
}

/// Asks for 2 MB pages for room that may be used. They also spare the address cache.
pub fn will_grow_into<T>(table: &[T]) {
    #[cfg(all(target_os = "linux", feature = "memory-hints"))]
    advise(table, 2 << 20, 1, libc::MADV_HUGEPAGE);
    #[cfg(not(all(target_os = "linux", feature = "memory-hints")))]
    let _ = table;
}

/// Gives `advice` on the whole pages inside `table`, if they are enough to pay for the call.
#[cfg(all(target_os = "linux", feature = "memory-hints"))]
fn advise<T>(table: &[T], page: usize, least_pages: usize, advice: libc::c_int) {
    let range = table.as_ptr_range();
    let start = range.start.addr().next_multiple_of(page);
    let length = (range.end.addr() / page * page).saturating_sub(start);
    if length >= least_pages * page {
        let start = range.start.with_addr(start).cast_mut().cast();
        // SAFETY: the range lies inside `table`, and neither kind of advice changes its contents.
        // A kernel that does not know the advice refuses it, which does no harm.
        unsafe { libc::madvise(start, length, advice) };
    }
}

/// Makes glibc give each large freed table back to the system. By default it keeps more and more
/// of them, and the process would outgrow a memory limit that its search has kept.
pub fn return_freed_tables() {
    #[cfg(all(target_os = "linux", target_env = "gnu", feature = "memory-hints"))]
    // SAFETY: this only sets a threshold, under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
