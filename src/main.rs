//! The `tiltile` program.

fn main() -> std::process::ExitCode {
    tiltile::run_command_line()
}
