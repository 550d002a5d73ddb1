//! The code that records a program's small integers, and the places of its marbles, in each language.

/// Python's runtime can trace a script from outside, so this needs no statements.
pub const PYTHON: &str = include_str!("tracer.py");

/// The statements with which a program records its variables. `@` stands for the line, and `#` for
/// a mark or a name.
pub struct Tracer {
    pub runtime: &'static str,
    /// What opens a function's body, and what closes it.
    pub call: [&'static str; 2],
    /// Begins a snapshot with a mark.
    pub snapshot: &'static str,
    /// Adds a variable to the snapshot.
    pub see: &'static str,
    /// Takes a snapshot of the item that has just been put into a queue.
    pub last: &'static str,
}

pub const C: Tracer = Tracer {
    runtime: include_str!("tracer.h"),
    call: ["TILTILE_ENTER;", ""],
    snapshot: "tiltile_snapshot(@,'#');",
    see: "TILTILE_SEE(#);",
    last: "TILTILE_LAST(@,#);",
};

pub const JAVA: Tracer = Tracer {
    runtime: include_str!("TiltileTracer.java"),
    call: ["TiltileTracer.depth++;try{", "}finally{TiltileTracer.depth--;}"],
    snapshot: "TiltileTracer.snapshot(@,'#');",
    see: "TiltileTracer.see(\"#\",#);",
    last: "TiltileTracer.last(@,\"#\",#);",
};

pub const JAVASCRIPT: Tracer = Tracer {
    runtime: include_str!("tracer.cjs"),
    call: ["tiltile_tracer.depth++;try{", "}finally{tiltile_tracer.depth--;}"],
    snapshot: "tiltile_tracer.snapshot(@,'#');",
    see: "tiltile_tracer.see('#',()=>#);",
    last: "tiltile_tracer.last(@,'#',#);",
};
