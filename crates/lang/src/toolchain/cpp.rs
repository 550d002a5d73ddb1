//! C++, where it differs from C.

use super::c::{C, DIALECT};
use super::checks::Checks;
use super::{Dialect, Recipe, Toolchain, Tools};
use crate::source::Grammar;

/// C++23, as GCC from 11 and Clang from 13 spell it.
pub const NEWEST_STANDARD: &str = "-std=gnu++2b";

pub const CPP: Toolchain = Toolchain {
    name: "C++",
    id: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    tools: Tools { commands: &["g++", "clang++", "c++"], zig: Some("c++"), ..C.tools },
    flags: "-O2 -std=gnu++17 -w -DONLINE_JUDGE -DBOJ",
    grammar: Grammar::Cpp,
    empty_program: "#include <iostream>\nint main() { std::cout << 0; }\n",
    file_name: "main.cpp",
    build: Recipe { files: &[("include/bits/stdc++.h", EVERY_HEADER)], ..C.build },
    checks: Some(Checks {
        zero: "={}",
        return_zero: "return {};",
        // Without `-w`, the last two are needed to accept the same programs.
        extra_flags: "-D_GLIBCXX_ASSERTIONS -fpermissive -Wno-narrowing",
        watches_returns: true,
    }),
    dialect: Some(Dialect { grammar: Grammar::Cpp, ..DIALECT }),
    ..C
};

macro_rules! includes {
    ($($header:ident)*) => { concat!($("#include <", stringify!($header), ">\n"),*) };
}

/// Only GCC's library has `bits/stdc++.h`. Ours is searched last.
const EVERY_HEADER: &str = includes!(
    algorithm any array bitset cassert cctype cfloat chrono cinttypes climits cmath complex cstdarg
    cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream functional iomanip
    iostream iterator limits list map memory numeric optional queue random regex set sstream stack
    stdexcept string string_view tuple type_traits unordered_map unordered_set utility valarray
    variant vector
);
