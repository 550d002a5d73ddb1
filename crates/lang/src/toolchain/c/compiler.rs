//! How each compiler of C and C++ is told to accept what the online judge's GCC does.

use std::ffi::OsString;
use std::path::Path;

use super::studio::ELSEWHERE;
use crate::toolchain::{BuildContext, EXECUTABLE, Invocation, Locator, stack_flag};

pub const PRELUDE: &str = "prelude.h";
/// GCC and Clang answer with lines such as `programs: =/opt/gcc/bin:/usr/bin`.
pub const LOCATOR: Locator = Locator {
    arguments: &["-print-search-dirs"],
    paths_in: |line| {
        let list = line.split_once(": =").map_or("", |(_, list)| list);
        list.split(if cfg!(windows) { ';' } else { ':' }).map(Into::into).collect()
    },
};
/// What GCC before 14 only warned of in C.
const OLD_C: [&str; 5] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-error=return-type",
];
/// What GCC and its library accept in C++17, and Clang and libc++ do only when asked.
const OLD_CPP: [&str; 7] = [
    "-Wno-register",
    "-Wno-c++11-narrowing",
    "-Wno-reserved-user-defined-literal",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_BINDERS",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_RANDOM_SHUFFLE",
    "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION",
];
/// Unasked, Zig drops assertions when it optimises, and stops at undefined behaviour when it does not.
const PLAIN_ZIG: [&str; 3] =
    ["-UNDEBUG", "-fno-sanitize=undefined", "-Wno-nullability-completeness"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Compiler {
    #[default]
    Gcc,
    Clang,
    /// Clang with libraries of its own, which it builds when they are first needed.
    Zig,
    /// `cl`, and `clang-cl`.
    VisualStudio,
}

impl Compiler {
    /// Recognises a compiler whose name is enough. The others are told apart by their version,
    /// since `g++` is Clang on macOS.
    pub fn by_name(program: &Path) -> Option<Self> {
        match program.file_stem()?.to_str()?.to_ascii_lowercase().as_str() {
            "zig" | "python-zig" => Some(Self::Zig),
            name if name == "cl" || name.starts_with("clang-cl") => Some(Self::VisualStudio),
            _ => None,
        }
    }

    pub fn by_version(version: &str) -> Self {
        if version.contains("clang") { Self::Clang } else { Self::Gcc }
    }
}

pub fn compile(context: &BuildContext) -> Invocation {
    let is_c = context.file_name.ends_with(".c");
    let lenient_flags: &[&str] = match context.compiler {
        Compiler::VisualStudio => return compile_as_cl(context),
        Compiler::Gcc if is_c => &["-fpermissive"],
        Compiler::Gcc => &[],
        Compiler::Clang | Compiler::Zig if is_c => &OLD_C,
        Compiler::Clang | Compiler::Zig => &OLD_CPP,
    };
    // On Windows the first libstdc++ on the PATH is often another program's.
    let libraries = if cfg!(windows) { "-static" } else { "-lm" };
    // Told that there is no other file, GCC skips the unused functions, which halves testlib's time.
    let is_whole =
        context.has_large_header && context.units.is_empty() && context.compiler == Compiler::Gcc;
    (context.tool.clone().with(lenient_flags))
        .with(is_whole.then_some("-fwhole-program"))
        .with(PLAIN_ZIG.into_iter().filter(|_| context.compiler == Compiler::Zig))
        .with(&context.flags)
        .with(["-include", PRELUDE].into_iter().filter(|_| context.has_prelude))
        .with(["-idirafter", "include", "-idirafter", ELSEWHERE, &context.file_name])
        .with(&context.units)
        .with(["-o", EXECUTABLE, libraries])
        .with(stack_flag(""))
}

fn compile_as_cl(context: &BuildContext) -> Invocation {
    let translate_flag = |flag: &OsString| match flag.to_str() {
        Some("-std=gnu++17") => Some("-std:c++17".into()),
        Some(crate::toolchain::cpp::NEWEST_STANDARD) => Some("-std:c++latest".into()),
        Some("-std=gnu99") => None,
        Some("-O0") => Some("-Od".into()),
        _ => Some(flag.clone()),
    };
    // The header makes `and` and `or` operators, as they are for GCC.
    let usual_flags = ["-nologo", "-EHsc", "-utf-8", "-bigobj", "-FIiso646.h", "-Iinclude"];
    (context.tool.clone().with(usual_flags))
        .with(context.flags.iter().filter_map(translate_flag))
        .with(context.has_prelude.then(|| format!("-FI{PRELUDE}")))
        .with([&context.file_name])
        .with(&context.units)
        .with([format!("-Fe{EXECUTABLE}")])
}
