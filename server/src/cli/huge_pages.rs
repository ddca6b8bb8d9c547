//! Whether the allocator takes huge pages. They make a large realm a twelfth faster, and add over
//! 20 MB to a small one, so only a command that keeps the processor busy is worth them.

pub fn allow(is_allowed: bool) {
    mimalloc::option_set_enabled(mimalloc::sys::mi_option_allow_thp, is_allowed);
    // The allocator asked for them before `main`. Failing here costs only memory or speed.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(!is_allowed);
}
