//! Links the program at a fixed address on Linux.
//!
//! The loader otherwise patches some 17,000 addresses at every start, which is a fifth of the time
//! that a small puzzle takes. The stack, the heap and the libraries are still placed at random.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key: &str| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("OS") == "linux"
        && target("ENV") == "gnu"
        && !target("FEATURE").contains("crt-static")
    {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
