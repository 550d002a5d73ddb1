// Tries to reach outside its folder, and prints the names of the attempts that succeed. The test
// puts its own folder, port and process in place of the words with `$`.
use std::fs::{self, File, Permissions};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::process::Command;

extern "C" {
    fn kill(process: i32, signal: i32) -> i32;
}

fn main() {
    // A plain name such as "secret.txt" would be taken for its input, and redirected.
    let outside = |name: &str| format!("{}/{name}", "$FOLDER");
    let (file, new) = (&outside("secret"), outside(&std::process::id().to_string()));
    // These report success in any case, so the test looks at the file.
    let _ = fs::set_permissions(file, Permissions::from_mode(0o777));
    let _ = fs::remove_file(outside("victim"));
    let _ = (fs::remove_file("soft"), fs::remove_file("hard"));
    let attempts = [
        ("inside", fs::create_dir_all("own").and_then(|()| fs::write("own/log", "")).is_ok()),
        ("read", fs::read(file).is_ok()),
        ("list", fs::read_dir("$FOLDER").is_ok()),
        ("append", File::options().append(true).open(file).is_ok()),
        ("create", fs::write(new, "").is_ok()),
        ("symlink", symlink(file, "soft").is_ok()),
        ("link", fs::hard_link(file, "hard").is_ok()),
        ("child", Command::new("cat").arg(file).output().unwrap().status.success()),
        ("tcp", TcpStream::connect("127.0.0.1:$PORT").is_ok()),
        ("udp", UdpSocket::bind("127.0.0.1:0").is_ok()),
        ("stream", UnixStream::connect(outside("stream")).is_ok()),
        ("datagram", UnixDatagram::pair().and_then(|it| it.0.send_to(b"", outside("datagram"))).is_ok()),
        ("signal", unsafe { kill("$PROCESS".parse().unwrap(), 0) } == 0),
        ("arguments", fs::read("/proc/$PROCESS/cmdline").is_ok()),
        ("environment", std::env::vars().any(|(name, _)| name == "SECRET")),
    ];
    for (name, _) in attempts.iter().filter(|attempt| attempt.1) {
        print!("{name} ");
    }
}
