//! Making glibc's allocator return freed pages to the system. With any other allocator this does nothing.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "these are the signatures in malloc.h, and both calls take the allocator's lock")]
unsafe extern "C" {
    safe fn mallopt(option: std::ffi::c_int, value: std::ffi::c_int) -> std::ffi::c_int;
    safe fn malloc_trim(spare_bytes: usize) -> std::ffi::c_int;
}

/// Each thread would get a heap of its own, whose free end trimming passes over. Call it before starting any.
pub fn share_among_threads() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        const M_ARENA_MAX: std::ffi::c_int = -8;
        mallopt(M_ARENA_MAX, 1);
    }
}

/// Unless it is asked, glibc keeps every freed page that lies below one in use.
pub fn trim() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    malloc_trim(0);
}

/// glibc keeps a few freed blocks of each small size for the thread that freed them, and trimming passes over them.
/// They lie scattered and each pins a page. Only a thread's end releases its cache, so this takes the blocks out and
/// has a short-lived thread free them.
pub fn empty_thread_cache() {
    // The cache holds seven, but refills itself while the heap has holes of that size.
    const BLOCKS_OF_A_SIZE: usize = 32;
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        let cached_sizes = (24..=1032).step_by(16);
        let blocks: Vec<Vec<u8>> =
            cached_sizes.flat_map(|size| [size; BLOCKS_OF_A_SIZE]).map(Vec::with_capacity).collect();
        // Without a thread the blocks return to the cache, which does no harm.
        if let Ok(thread) = std::thread::Builder::new().spawn(|| drop(blocks)) {
            let _ = thread.join();
        }
    }
}
