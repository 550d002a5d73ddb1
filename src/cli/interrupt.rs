//! Ctrl-C. It ends the program at once, except while some work has asked to wind down by itself.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::Exit;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static WATCHERS: AtomicUsize = AtomicUsize::new(0);

/// While one of these lives, Ctrl-C and requests to terminate only set its flag.
pub struct Watch(());

/// Installs the handler with which Ctrl-C ends the program with [`Exit::Interrupted`], unless
/// something watches for it.
pub fn install() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        // Without a handler Ctrl-C still ends the program, only less tidily.
        let _ = ctrlc::set_handler(|| {
            INTERRUPTED.store(true, Ordering::SeqCst);
            if WATCHERS.load(Ordering::SeqCst) == 0 {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
    });
}

pub fn has_come() -> bool {
    INTERRUPTED.load(Ordering::SeqCst)
}

impl Watch {
    pub fn start() -> Self {
        WATCHERS.fetch_add(1, Ordering::SeqCst);
        install();
        Self(())
    }

    pub fn flag(&self) -> &'static AtomicBool {
        &INTERRUPTED
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        WATCHERS.fetch_sub(1, Ordering::SeqCst);
    }
}
