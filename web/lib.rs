//! Passes bytes between the page's worker and [`Playground`].
//!
//! The worker calls [`reserve`], writes UTF-8 there, and calls [`load`] or [`ask`]. The buffer stays
//! Rust's own throughout, so no pointer is ever taken from JavaScript.

use std::cell::RefCell;

use tiltile_playground::Playground;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Both only read `length` bytes of this module's memory, before they return.
    safe fn progress(text: *const u8, length: usize);
    safe fn reply(json: *const u8, length: usize);
}

thread_local! {
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static PLAYGROUND: RefCell<Playground> = RefCell::default();
}

/// Makes room for the next text or request, and says where.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    INBOX.set(vec![0; length]);
    INBOX.with_borrow_mut(Vec::as_mut_ptr)
}

/// Takes what was written as the puzzle text.
#[unsafe(no_mangle)]
pub extern "C" fn load() {
    PLAYGROUND.with_borrow_mut(|playground| playground.load(INBOX.take()));
}

/// Takes what was written as a request, and calls `reply` once.
#[unsafe(no_mangle)]
pub extern "C" fn ask() {
    let report = |text: &str| progress(text.as_ptr(), text.len());
    let json = PLAYGROUND.with_borrow_mut(|playground| playground.respond(&INBOX.take(), &report));
    reply(json.as_ptr(), json.len());
}
