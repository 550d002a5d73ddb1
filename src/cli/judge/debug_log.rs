//! The judge's debug log, which `TILTILE_LOG=debug` writes to standard error.

use std::io::Write;
use std::time::Instant;

/// Starts the log. Each line has the seconds since now.
pub fn start() {
    let began = Instant::now();
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("TILTILE_LOG", "off"))
        .format(move |line, record| {
            writeln!(line, "[{:5.1} s] {}", began.elapsed().as_secs_f64(), record.args())
        })
        .init();
}
