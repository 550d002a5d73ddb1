//! Writes a drawing to an SVG or PNG file.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use resvg::{tiny_skia, usvg};
use tiltile_i18n::{Language, byte_size, printable_path, say, system_error};
use tiltile_puzzles::draw::svg::Drawing;
use tiltile_puzzles::search::Search;

use crate::cli::fonts::typeset;
use crate::cli::output::{OutputFile, Work, check_output};
use crate::cli::progress::StatusLine;
use crate::cli::{Exit, Failure};

/// A PNG has two pixels a unit, for sharp slides, unless it would then have more than this.
const MAX_PIXELS: f32 = 8e6;
/// Four bytes, the encoder's copy of them, and the file.
const BYTES_PER_PIXEL: u64 = 9;
/// The parsed tree, and the outlines of its strokes.
const BYTES_PER_SVG_BYTE: u64 = 24;

#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    is_png: bool,
}

impl Target {
    /// Returns the target, or `None` unless the name ends in `.svg` or `.png`.
    pub fn new(name: &str) -> Option<Self> {
        let path = PathBuf::from(name);
        let extension = path.extension()?.to_ascii_lowercase();
        (extension == "svg" || extension == "png")
            .then(|| Self { path, is_png: extension == "png" })
    }

    pub fn name(&self) -> String {
        printable_path(&self.path)
    }

    /// Refuses an input or an unwritable file before the search. Whether another file may be
    /// replaced is known only once the picture is drawn, since the two may be identical.
    pub fn check(&self, input: Option<&Path>, language: Language) -> Result<(), Failure> {
        check_output(&self.path, input.as_slice()).map_err(|error| self.failure(&error, language))
    }

    /// Gives up rather than pass the memory limit of `search`.
    pub fn save(
        &self,
        input: Option<&Path>,
        draw: impl FnOnce() -> Drawing,
        search: &Search,
        language: Language,
    ) -> Result<(), Failure> {
        self.afford(0, search, language)?;
        let bytes = with_status(language, || {
            let svg = draw().to_svg();
            if self.is_png { self.png(&svg, search, language) } else { Ok(svg.into_bytes()) }
        })?;
        let output = OutputFile::new(&self.path, Work::of_inputs("explain", input.as_slice()));
        output.write(&bytes).map_err(|error| self.failure(&error, language))
    }

    fn png(&self, svg: &str, search: &Search, language: Language) -> Result<Vec<u8>, Failure> {
        let tree_bytes = BYTES_PER_SVG_BYTE * svg.len() as u64;
        let afford = |bytes| {
            let advice = || say!(language, explain::svg_is_lighter);
            self.afford(bytes, search, language).map_err(|failure| failure.with_note(advice()))
        };
        afford(tree_bytes)?;
        let tree = typeset(svg).map_err(|error| self.failure(&error, language))?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = (MAX_PIXELS / (width * height)).sqrt().min(2.0);
        let [across, down] = [width, height].map(|side| (side * scale).ceil() as u32);
        afford(tree_bytes + BYTES_PER_PIXEL * u64::from(across) * u64::from(down))?;
        render(&tree, scale, [across, down]).map_err(|error| self.failure(&error, language))
    }

    fn afford(&self, bytes: u64, search: &Search, language: Language) -> Result<(), Failure> {
        if bytes < search.room() {
            return Ok(());
        }
        let (name, limit) = (self.name(), byte_size(search.max_memory));
        let message = say!(language, explain::picture_over_memory, name, limit);
        Err(Failure::new(Exit::GaveUp, message).with_note(say!(language, cli::raise_memory)))
    }

    fn failure(&self, error: &io::Error, language: Language) -> Failure {
        let (name, why) = (self.name(), system_error(error, language));
        Failure::bad_input(say!(language, explain::cannot_save, name, why))
    }
}

/// Keeps a spinner turning while `work` runs.
fn with_status<T>(language: Language, work: impl FnOnce() -> T) -> T {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let _without_spinner = std::thread::Builder::new().spawn_scoped(scope, move || {
            let status = StatusLine::new();
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                status.show(|| say!(language, explain::drawing));
            }
        });
        let _working = working;
        work()
    })
}

fn render(tree: &usvg::Tree, scale: f32, [across, down]: [u32; 2]) -> io::Result<Vec<u8>> {
    let mut pixels = tiny_skia::Pixmap::new(across, down).ok_or(io::ErrorKind::OutOfMemory)?;
    resvg::render(tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(io::Error::other)
}
