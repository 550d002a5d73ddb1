//! Ctrl-C. It ends the program at once, except while some work has asked to wind down by itself.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Exit;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static GUARDS: AtomicUsize = AtomicUsize::new(0);

/// While one of these lives, Ctrl-C and requests to terminate only set its flag.
pub struct InterruptGuard(());

/// Installs the handler with which Ctrl-C ends the program with [`Exit::Interrupted`], unless
/// an [`InterruptGuard`] is alive.
pub fn install() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // Without a handler Ctrl-C still ends the program, only less tidily.
        let _ = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            if GUARDS.load(Ordering::SeqCst) == 0 {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
    });
}

pub fn is_requested() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

impl InterruptGuard {
    pub fn start() -> Self {
        GUARDS.fetch_add(1, Ordering::SeqCst);
        install();
        Self(())
    }

    pub fn flag(&self) -> &'static AtomicBool {
        &INTERRUPTED
    }
}

impl Drop for InterruptGuard {
    fn drop(&mut self) {
        GUARDS.fetch_sub(1, Ordering::SeqCst);
    }
}
