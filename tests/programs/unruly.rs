// Misbehaves as its first argument says. With `PIDS` in the environment, each of its processes
// leaves its number in that folder.
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, exit};
use std::time::Duration;
use std::{env, fs, io, path::Path, thread};

fn main() {
    let arguments: Vec<_> = env::args().collect();
    let pids = env::var("PIDS").unwrap_or_default();
    if !pids.is_empty() {
        fs::write(Path::new(&pids).join(std::process::id().to_string()), "").unwrap();
    }
    let start = |how: &str| Command::new(&arguments[0]).arg(how).spawn().unwrap();
    let count = || fs::read_dir(&pids).unwrap().count();
    let leave_child = || {
        let before = count();
        start("detach");
        while count() <= before {
            thread::yield_now();
        }
        thread::sleep(Duration::from_millis(60));
    };
    match arguments.get(1).map_or("spin", String::as_str) {
        "spin" => loop {
            black_box(());
        },
        "sleep" => thread::sleep(Duration::from_secs(300)),
        "flood" => while io::stdout().write_all(&[b'7'; 8192]).is_ok() {},
        "flood-errors" => while io::stderr().write_all(&[b'7'; 8192]).is_ok() {},
        "hoard" => (0..4000).for_each(|_| drop(black_box(vec![1u8; 1 << 20].leak()))),
        "child-hoards" => drop(start("hoard").wait()),
        "garbage" => io::stdout().write_all(b"\xff\xfe\x00\x1b[2J").unwrap(),
        "silent" => {}
        "one" => println!("1"),
        "exit" => exit(7),
        "abort" => std::process::abort(),
        "orphan" => leave_child(),
        "orphan-and-sleep" => {
            leave_child();
            thread::sleep(Duration::from_secs(300));
        }
        "detach" => {
            #[cfg(unix)]
            {
                extern "C" {
                    fn setsid() -> i32;
                }
                unsafe { setsid() };
            }
            thread::sleep(Duration::from_secs(300));
        }
        // The rest hand over to the command in their other arguments.
        how => {
            if how == "slow-once" && fs::create_dir(Path::new(&pids).join("once")).is_ok() {
                thread::sleep(Duration::from_secs(300));
            }
            exit(Command::new(&arguments[2]).status().unwrap().code().unwrap());
        }
    }
}
